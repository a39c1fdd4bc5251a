package io.github.ompsim.experiments.internal.overhead;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.SetResult;
import io.github.ompsim.ompt.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Wraps what a tool registers. Its inquiries pass straight through, since a proxy would add to their time. */
abstract class InterceptedOmpt implements Ompt {
    private final Ompt ompt;
    private final Map<Callback<?>, Object> own = new HashMap<>();

    InterceptedOmpt(Ompt ompt) {
        this.ompt = ompt;
    }

    abstract <F> F wrap(Callback<F> callback, F function);

    @Override
    public <F> SetResult set(Callback<F> callback, @Nullable F function) {
        if (function == null) return ompt.set(callback, null);
        own.put(callback, function);
        return ompt.set(callback, wrap(callback, function));
    }

    @Override
    @SuppressWarnings("unchecked") // set stores only an F under a Callback<F>.
    public <F> @Nullable F get(Callback<F> callback) {
        return ompt.get(callback) == null ? null : (F) own.get(callback);
    }

    @Override
    public int initialDevice() {
        return ompt.initialDevice();
    }

    @Override
    public long time() {
        return ompt.time();
    }

    @Override
    public Data threadData() {
        return ompt.threadData();
    }

    @Override
    public State state() {
        return ompt.state();
    }

    @Override
    public long waitId() {
        return ompt.waitId();
    }

    @Override
    public @Nullable ParallelInfo parallelInfo(int level) {
        return ompt.parallelInfo(level);
    }

    @Override
    public @Nullable TaskInfo taskInfo(int level) {
        return ompt.taskInfo(level);
    }

    @Override
    public List<MemoryBlock> taskMemory() {
        return ompt.taskMemory();
    }

    @Override
    public @Nullable TargetInfo targetInfo() {
        return ompt.targetInfo();
    }

    @Override
    public int numProcs() {
        return ompt.numProcs();
    }

    @Override
    public int procId() {
        return ompt.procId();
    }

    @Override
    public int numDevices() {
        return ompt.numDevices();
    }

    @Override
    public int numPlaces() {
        return ompt.numPlaces();
    }

    @Override
    public List<Integer> placeProcIds(int place) {
        return ompt.placeProcIds(place);
    }

    @Override
    public int placeNum() {
        return ompt.placeNum();
    }

    @Override
    public List<Integer> partitionPlaceNums() {
        return ompt.partitionPlaceNums();
    }

    @Override
    public long uniqueId() {
        return ompt.uniqueId();
    }

    @Override
    public void finalizeTool() {
        ompt.finalizeTool();
    }

    @Override
    public List<State> states() {
        return ompt.states();
    }

    @Override
    public List<MutexImpl> mutexImpls() {
        return ompt.mutexImpls();
    }
}
