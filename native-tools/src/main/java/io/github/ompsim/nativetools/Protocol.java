package io.github.ompsim.nativetools;

/** What passes between the simulator and the host. {@code protocol.h} has the same numbers, and each record's fields. */
final class Protocol {
    private Protocol() {}

    /** The types of record. */
    enum RecordType {
        START,
        PLACE,
        SLOT,
        RETIRE,
        FRAME,
        REGION,
        TASK,
        THREAD,
        DEVICE,
        CALL,
        TRACE,
        RELEASE,
        ACQUIRE,
        EXIT_HANDLERS,
        FINALIZE,
        EXIT
    }

    /** How a callback's argument travels. */
    enum ArgumentKind {
        VALUE,
        SLOT,
        FRAME,
        BYTES,
        LASTING_BYTES,
        DEVICE,
        LOOKUP,
        DEVICE_LOOKUP
    }

    /** Where the tool can be running besides a callback. These are numbered on from {@link #CALLBACKS}. */
    enum Stage {
        BUFFER_REQUEST("buffer_request"),
        BUFFER_COMPLETE("buffer_complete"),
        LOADING("its constructors"),
        STARTING("ompt_start_tool"),
        INITIALIZING("initialize"),
        THREAD_EXITING("its thread-local destructors"),
        FINALIZING("finalize"),
        EXITING("its exit handlers");

        final String text;

        Stage(String text) {
            this.text = text;
        }
    }

    /** Above every callback's number. */
    static final int CALLBACKS = 40;

    /**
     * What the host answers to a record for which the simulator waits.
     *
     * @param wantsFinalize the tool has called {@code ompt_finalize_tool}, and another reply follows
     * @param registered a bit for each callback number
     */
    record Reply(boolean wantsFinalize, long value, long registered) {}
}
