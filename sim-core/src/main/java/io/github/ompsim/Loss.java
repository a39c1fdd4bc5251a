package io.github.ompsim;

import java.util.Optional;

/** Time that a run lost for one reason at one place. Losses may overlap, so they need not add up. */
public interface Loss {
    Kind kind();

    /** The construct, the access or the line of serial code. */
    Position position();

    /** About how much sooner the run would end without it: what a team's threads lose is divided among them. */
    long timeNs();

    /** The array or variable that caused it, or the list item of a needless copy. Empty if there is none. */
    String variable();

    /** What a needless copy moved, and otherwise 0. */
    long bytes();

    /** Present if the loss is a needless copy. */
    default Optional<Copy> copy() {
        return Optional.empty();
    }

    /** The needless copies of one list item in one direction. */
    interface Copy {
        /** False for a copy back to the host. */
        boolean toDevice();

        /** The {@code map} clause to paste, or empty if no clause would do. */
        String clause();

        /** What to try: only the clause, if it replaces the item's own, and otherwise where and on what condition. */
        String remedy();
    }

    /** Why time was lost. More reasons may be added. */
    enum Kind {
        /** Threads wait at the barrier after a loop for those with more work. */
        LOOP_IMBALANCE,
        /** The same after any other code. */
        IMBALANCE,
        /** Threads wait for, and pay for, their chunks. */
        DISPATCH,
        /** The initial thread runs this line alone. */
        SERIAL,
        /** One thread runs this {@code single} construct while its team waits. */
        SINGLE,
        /** Threads wait for, and pay for, a lock or a {@code critical} or {@code ordered} region. */
        CONTENTION,
        /** Starting and joining a team. */
        FORK,
        /** The cost of a barrier itself, after the last thread has arrived. */
        BARRIER,
        /** Creating tasks, and waiting for their creation. */
        TASK_OVERHEAD,
        /** Threads wait because no task is ready. */
        TASK_SHORTAGE,
        /** Threads slow each other down by sharing the memory bandwidth. */
        BANDWIDTH,
        /** A kernel has too few teams or threads to fill the GPU, or to hide its latency. */
        UNDERFILLED_GPU,
        /** Data is copied to or from a GPU though it cannot have changed since its last copy. */
        REPEATED_COPY,
        /** Threads write to different elements of one cache line. */
        FALSE_SHARING,
        /** Threads fetch data from one another's caches, because another thread had it last. */
        LOST_AFFINITY,
        /** Data lies in the memory of another NUMA domain. */
        REMOTE_MEMORY,
        /** Accesses wait for caches and memory, because they are scattered, far apart, or depend on one another. */
        LATENCY,
        /** Threads take turns at the cache line of an atomic variable. */
        ATOMIC,
        /** Threads combine their private copies of a reduction's variables. */
        REDUCTION,
        /** Neighbouring threads of a kernel access elements that lie on different lines. */
        UNCOALESCED,
        /** The threads of a warp take different branches, or leave a loop at different times. */
        DIVERGENCE,
        /** A GPU waits while kernels are launched. */
        LAUNCH,
        /** Under {@code unified_shared_memory}, an array's pages migrate, or kernels reach them over the link. */
        SHARED_PAGES,
        /** Data is copied to a GPU and no kernel reads it, or copied back and overwritten before the host reads it. */
        UNREAD_COPY,
        /** Data is copied back from a GPU, and no kernel has written it. */
        UNWRITTEN_COPY,
        /** Data is copied to or from a GPU, and no kernel uses it. */
        UNUSED_COPY,
        /** The part of a fork or a barrier that wakes sleeping threads. */
        WAKE;

        /** The cause that such a loss is a part of on the host. In a kernel, any loss is a part of {@link Cause#KERNELS}. */
        public Cause cause() {
            return switch (this) {
                case SERIAL, SINGLE -> Cause.SERIAL;
                case LOOP_IMBALANCE, IMBALANCE -> Cause.IMBALANCE;
                case FORK, BARRIER, WAKE -> Cause.FORKS_AND_BARRIERS;
                case DISPATCH -> Cause.DISPATCH;
                case TASK_OVERHEAD, TASK_SHORTAGE -> Cause.TASKS;
                case CONTENTION, ATOMIC, REDUCTION -> Cause.LOCKS;
                case BANDWIDTH, REMOTE_MEMORY -> Cause.BANDWIDTH;
                case LATENCY -> Cause.LATENCY;
                case FALSE_SHARING, LOST_AFFINITY -> Cause.SHARING;
                case UNDERFILLED_GPU, UNCOALESCED, DIVERGENCE -> Cause.KERNELS;
                case LAUNCH -> Cause.LAUNCHES;
                case SHARED_PAGES, REPEATED_COPY, UNREAD_COPY, UNWRITTEN_COPY, UNUSED_COPY -> Cause.COPIES;
            };
        }
    }
}
