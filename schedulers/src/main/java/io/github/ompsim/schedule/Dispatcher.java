package io.github.ompsim.schedule;

/** Hands out the iterations of one run of a loop, each exactly once. Requests arrive in order of simulated time. */
@FunctionalInterface
public interface Dispatcher {
    /** The families of schedule that OMPT tells apart in a loop's work type. */
    enum Kind {
        STATIC,
        DYNAMIC,
        GUIDED,
        OTHER
    }

    /**
     * Gives a thread its next chunk, which is never empty. A thread that is refused leaves the loop.
     *
     * @param out the thread's own chunk, to be {@linkplain Chunk#set set}; until then it holds the previous one
     * @return whether there was a chunk
     */
    boolean next(int thread, Chunk out);

    /** The kind that really runs, which is not the one asked for when a schedule falls back to another. */
    default Kind kind() {
        return Kind.OTHER;
    }
}
