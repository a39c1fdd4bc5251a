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
        EXIT,
        STACK,
        CLOCKS,
        SIGNAL,
        INVOKE,
        WRITE,
        READ,
        FORGET,
        OUTPUT,
        ASK,
        TRUST
    }

    /** What {@code ASK} asks. */
    enum Question {
        NOTHING,
        STACK_BASE,
        SYMBOLS
    }

    /** The kinds of reply. Another reply follows all but the first. */
    enum ReplyKind {
        RETURNED,
        /** The tool has called {@code ompt_finalize_tool}. */
        WANTS_FINALIZE,
        SETS_TIMER,
        /** The tool has registered too late. The value is how many bytes of records the host has taken. */
        LATE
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
        EXITING("its exit handlers"),
        HANDLING("a timer's handler"),
        INVOKED("a call from the program"),
        ACCESSED("memory that the program uses");

        final String text;

        Stage(String text) {
            this.text = text;
        }
    }

    static final int MAX_ARGUMENTS = 11;
    static final int MAX_REALS = 8;
    static final int TIMER_BYTES = 5 * Long.BYTES;

    /** Above every callback's number. */
    static final int CALLBACKS = 40;

    /**
     * What the host answers to a record for which the simulator waits.
     *
     * @param registered a bit for each callback number
     */
    record Reply(ReplyKind kind, long value, long registered) {}
}
