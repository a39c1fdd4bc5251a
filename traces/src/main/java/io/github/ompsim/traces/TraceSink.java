package io.github.ompsim.traces;

/** Consumes a trace as it is made or read. */
public interface TraceSink {
    /** A reader says on which line of its file the next call's data stands. A probe does not. */
    default void line(long number) {}

    /** Comes before every event. */
    default void begin(TraceHeader header) {}

    /** The event lasts only for this call. */
    void event(Event event);

    /**
     * A line about a device's trace buffers, whose name begins with {@code buffer_}. The event's callback is the type of
     * a record, or {@code device_initialize} for the request and the completion of a buffer.
     */
    default void buffer(String name, Event event) {}

    /** The runtime has finalised the tool. A trace that is cut short never gets here. */
    default void end(long time, int thread) {}
}
