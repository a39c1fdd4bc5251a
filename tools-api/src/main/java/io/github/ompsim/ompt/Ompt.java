package io.github.ompsim.ompt;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The runtime's entry points, as one tool sees them. Each tool has its own registrations and {@link Data} slots.
 * "This thread" is the simulated thread on which the current callback happens.
 */
public interface Ompt {
    /** Registers a callback, or with null removes it, and says how faithfully it will be delivered. */
    <F> SetResult set(Callback<F> callback, @Nullable F function);

    /** What is registered for a callback, or null. */
    <F> @Nullable F get(Callback<F> callback);

    /** The device number of the host. */
    int initialDevice();

    /** The simulated time of the current callback, rounded to nanoseconds. */
    long time();

    /** This thread's slot. */
    Data threadData();

    /** What this thread is doing. */
    State state();

    /** The mutex for which this thread waits, or 0. */
    long waitId();

    /** The region that many levels out from the innermost, which is level 0, or null if there is none. */
    @Nullable
    ParallelInfo parallelInfo(int level);

    /** The ancestor that many levels up from the current task, which is level 0, or null if there is none. */
    @Nullable
    TaskInfo taskInfo(int level);

    /** The blocks that hold the current task's private data. */
    List<MemoryBlock> taskMemory();

    /** The target region that this thread is in, or null. */
    @Nullable
    TargetInfo targetInfo();

    /** The number of processors on the host. */
    int numProcs();

    /** The processor on which this thread runs. */
    int procId();

    /** The number of devices, without the host. */
    int numDevices();

    /** The length of the place list. */
    int numPlaces();

    /** The processors of a place: none if there is no such place. */
    List<Integer> placeProcIds(int place);

    /** The place to which this thread is bound, or -1. */
    int placeNum();

    /** The places in the partition of the innermost implicit task. */
    List<Integer> partitionPlaceNums();

    /** A number, never 0, that this tool does not get again in this run. */
    long uniqueId();

    /** Delivers the events of the program's exit, calls {@link Tool#finish()} and detaches. Not inside a region. */
    void finalizeTool();

    /** The states that {@link #state()} can return. */
    List<State> states();

    /** What the {@code impl} argument of a mutex callback can mean. */
    List<MutexImpl> mutexImpls();

    /** A parallel region and the size of its team. */
    record ParallelInfo(Data parallel, int teamSize) {}

    /**
     * A task and the region to which it binds.
     *
     * @param flags bits of {@link TaskFlags}
     * @param parallel null only where LLVM gives a pointer that is not valid
     * @param threadNum the number, in that region's team, of the thread that runs it
     */
    record TaskInfo(
            int flags, Data task, Frame frame, @Nullable Data parallel, int threadNum) {}

    /** A range of host memory. */
    record MemoryBlock(long address, long bytes) {}

    /**
     * A target region.
     *
     * @param hostOpId the operation in progress, or 0
     */
    record TargetInfo(int device, long targetId, long hostOpId) {}

    /** A way in which the runtime implements mutexes. */
    record MutexImpl(int number, String name) {}
}
