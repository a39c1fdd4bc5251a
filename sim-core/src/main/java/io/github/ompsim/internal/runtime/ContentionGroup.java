package io.github.ompsim.internal.runtime;

/** An initial thread and the threads that descend from it: the whole program, or one team of a league. */
final class ContentionGroup {
    final int teamNumber;
    final int teams;
    int busyThreads = 1;

    /** The last {@code distribute} of its league that it met. */
    Workshare lastDistribute;

    ContentionGroup(int teamNumber, int teams, Workshare start) {
        this.teamNumber = teamNumber;
        this.teams = teams;
        lastDistribute = start;
    }

    /** One that is in no league. */
    static ContentionGroup alone() {
        return new ContentionGroup(0, 1, Workshare.start());
    }
}
