package io.github.ompsim;

/** Hears of what makes a simulation slow or large, while it runs. */
@FunctionalInterface
public interface Progress {
    /**
     * A loop whose end depends on what its inner loops find begins an iteration, counted from 1. {@link
     * Program#withTrips} spares the computing.
     */
    void iteration(Position loop, long number);

    /** The program has been compiled, which may take a large one many seconds, and begins to run. */
    default void started() {}

    /**
     * The run has taken another million steps, and is now here.
     *
     * @param obstacle why {@link Simulation#sample} cannot shorten this code, or "" if it can
     */
    default void computing(Position place, String obstacle) {}

    /** The run has had a few hundred more events, a few thousand more chunks, or another kernel. */
    default void scheduling() {}

    /** This array has begun to be computed. It and the others will need so many bytes once they are full, which is past the limit. */
    default void outgrowing(Position array, long bytes, long limit) {}
}
