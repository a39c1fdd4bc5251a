package io.github.ompsim.device.internal;

/** How long each team of a kernel runs. Teams are asked for in rising order, each at most once. */
@FunctionalInterface
public interface TeamTimes {
    long picos(long team);

    /**
     * How many teams, starting with the one just asked for, take that same time. The others are then not asked for, and
     * their whole waves are placed at once.
     */
    default long alike(long team) {
        return 1;
    }
}
