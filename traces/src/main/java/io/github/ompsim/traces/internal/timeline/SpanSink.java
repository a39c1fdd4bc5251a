package io.github.ompsim.traces.internal.timeline;

/** Consumes a timeline as it is made. Times are nanoseconds. */
public interface SpanSink {
    /**
     * A thread ran, or waited. Its spans come in order and do not overlap; while it is idle it has none.
     *
     * @param iterations of the chunk that starts at {@code first}, or 0 if the span is in no chunk
     */
    void thread(int thread, Activity activity, Site site, long start, long end, long first, long iterations);

    /**
     * A GPU copied, or launched or ran a kernel. These may overlap.
     *
     * @param amount bytes or teams; 0 if unknown
     */
    void engine(int device, Activity activity, Site site, long start, long end, long amount);

    /** A thread was given a chunk in a run of a loop, which ends its chunk before. Runs count from 0. */
    default void chunk(int thread, Site site, long run, long time, long first, long iterations) {}

    /** A thread has finished its chunks of a loop, or its task of a taskloop. */
    default void chunksEnded(int thread, Site site, long time) {}
}
