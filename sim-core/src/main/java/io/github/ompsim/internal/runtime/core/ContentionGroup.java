package io.github.ompsim.internal.runtime.core;

/** An initial thread and the threads that descend from it: the whole program, or one team of a league. */
public final class ContentionGroup {
    public final int teamNumber;
    public final int teams;
    public int busyThreads = 1;

    /** Whether its league asked for several teams, even if a limit has left it one. */
    public boolean oneOfSeveral;

    /** The threads that LLVM counts in it, and its limit for those that have gone on to work for another group. */
    public int countedThreads = 1;

    public int threadLimit;

    /** The last {@code distribute} of its league that it met. */
    public Workshare lastDistribute;

    public ContentionGroup(int teamNumber, int teams, Workshare start) {
        this.teamNumber = teamNumber;
        this.teams = teams;
        lastDistribute = start;
    }

    /** A group that is in no league. */
    public static ContentionGroup alone() {
        return new ContentionGroup(0, 1, Workshare.start());
    }
}
