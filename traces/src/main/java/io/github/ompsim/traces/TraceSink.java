package io.github.ompsim.traces;

/** Consumes a trace as it is made or read. */
public interface TraceSink {
    /** A reader says on which line of its file the next call's data stands. A probe does not. */
    default void line(long number) {}

    /** Comes before every event. */
    default void begin(TraceHeader header) {}

    /** The event lasts only for this call. */
    void event(Event event);

    /** The runtime has finalised the tool. A trace that is cut short never gets here. */
    default void end(long time, int thread) {}

    /** A sink that takes the lines about devices' trace buffers too. For no other does a probe trace a device. */
    interface WithBuffers extends TraceSink {
        /**
         * The name begins with {@code buffer_}. The event's callback is the type of a record, or {@code device_initialize}
         * for the request and the completion of a buffer.
         */
        void buffer(String name, Event event);
    }
}
