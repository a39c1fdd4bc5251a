package io.github.ompsim.internal.runtime.ompt;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ToolFailure;
import io.github.ompsim.internal.InternalFailure;
import io.github.ompsim.internal.UsersCode;
import io.github.ompsim.internal.runtime.core.Figures;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.core.Slots;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.settings.Places;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Callbacks;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.DispatchInstance;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.SetResult;
import io.github.ompsim.ompt.State;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.ompt.internal.Introspection;
import io.github.ompsim.ompt.internal.NativeCode;
import io.github.ompsim.ompt.internal.Observer;
import io.github.ompsim.ompt.internal.ObserverException;
import io.github.ompsim.ompt.internal.ToolMisuse;
import io.github.ompsim.profile.Quirk;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One tool's view of the runtime: its registrations, and its answers to inquiries. */
public final class Attachment implements Ompt {
    static final int MUTEX_IMPL = 1;

    final Tool tool;

    /** Whether its callbacks take simulated time and its faults are findings. */
    final boolean underStudy;

    public final @Nullable NativeCode nativeCode;

    Callbacks.@Nullable Dispatch dispatch;

    /** The next tool that has a {@code dispatch}. */
    @Nullable
    Attachment nextToHearDispatch;

    private final Tools tools;
    private final int index;
    private final @Nullable Object[] registered = new Object[Callback.values().size()];
    private final Map<Integer, Tracing> tracings = new HashMap<>();
    private boolean active;
    private boolean called;
    private long uniqueIds;

    Attachment(Tools tools, Tool tool, int index, boolean underStudy) {
        this.tools = tools;
        this.tool = tool;
        nativeCode = tool instanceof NativeCode code ? code : null;
        this.index = index;
        this.underStudy = underStudy;
    }

    void start(Introspection introspection) {
        active = true;
        guard("initialize", () -> {
            if (tool instanceof Observer observer) observer.attached(introspection);
            if (tool.start(tools.profile.ompVersion(), "ompsim " + tools.profile.name()) && tool.initialize(this))
                return;
            detach();
            tools.remarks.warn("the tool " + this + " declined to start");
        });
    }

    void finish() {
        if (!active) return;
        if (underStudy && !called) tools.remarks.warn("the tool " + this + " never got a callback");
        detach();
        guard("finalize", tool::finish);
    }

    void stop() {
        if (underStudy) finalizeTool();
    }

    private void detach() {
        active = false;
        dispatch = null;
        Arrays.fill(registered, null);
        tracings.clear();
        tools.registrationsChanged();
    }

    boolean isActive() {
        return active;
    }

    public void guard(String where, Runnable call) {
        try {
            call.run();
        } catch (Throwable e) {
            throw failure(where, e);
        }
    }

    RuntimeException failure(String where, Throwable cause) {
        // A proxy, such as the one that times a tool, wraps checked exceptions.
        if (cause instanceof UndeclaredThrowableException wrapper && wrapper.getCause() != null)
            return failure(where, wrapper.getCause());
        if (cause instanceof ObserverException reported) {
            String message = String.valueOf(reported.getMessage());
            return reported.isBadInput()
                    ? new BadInputException(message)
                    : new ToolFailure(message, reported.getCause());
        }
        InternalFailure.throwIfOurs(cause);
        // An observer that stands for a tool reports that tool's failures as above, so anything else is its own.
        boolean isOurs = !underStudy || tool instanceof Observer;
        boolean explained = cause instanceof ToolFailure || cause instanceof BadInputException || isOurs;
        if (explained && cause instanceof RuntimeException unchecked) return unchecked;
        if (isOurs && cause instanceof OutOfMemoryError full) throw full;
        CodePointer code = thread().place();
        String place = code == null || code.line() == 0 ? "" : " at " + Positions.of(code);
        return new ToolFailure(
                "the tool " + this + " failed in " + where + " on thread " + thread().number + place + ": "
                        + UsersCode.describe(cause),
                cause);
    }

    /** Calls its {@code dispatch}, if it has one. */
    void dispatch(Data parallel, Data task, DispatchKind kind, DispatchInstance instance) {
        Callbacks.Dispatch function = dispatch;
        try {
            if (function != null) function.call(parallel, task, kind, instance);
        } catch (Throwable e) {
            throw failure(Callback.DISPATCH.name(), e);
        }
    }

    /** Notes that it got a callback. Returns 1 if that takes simulated time, and otherwise 0. */
    int delivered() {
        if (nativeCode != null && !nativeCode.wasRegistered()) return 0;
        called = true;
        return underStudy ? 1 : 0;
    }

    /** A sampler needs no callback. */
    public void signalled() {
        called = true;
    }

    public Data data(Slots slots) {
        return slots.of(index);
    }

    public @Nullable Data dataOrNull(@Nullable Slots slots) {
        return slots == null ? null : data(slots);
    }

    void copy(Data from, Data to) {
        if (tool instanceof Observer observer) {
            if (active) guard("an observer's call", () -> observer.copy(from, to));
        } else {
            to.value = from.value;
            to.ptr = from.ptr;
        }
    }

    /** What to call for an event, which is not always what is registered. */
    public <F> @Nullable F listener(Callback<F> callback) {
        if (nativeCode != null && active && get(callback) == null) {
            try {
                nativeCode.passing(callback);
            } catch (Throwable e) {
                throw failure(callback.name(), e);
            }
        }
        F function = get(callback);
        if (function == null || tools.isBypassed(callback)) return null;
        Callback<?> other = callback.counterpart();
        if (other != null && other.emi() && get(other) != null) return null;
        boolean needsDevice = other != null || callback == Callback.DEVICE_LOAD;
        boolean suppressed = needsDevice
                && tools.profile.has(Quirk.TARGET_NEEDS_DEVICE_INITIALIZE)
                && get(Callback.DEVICE_INITIALIZE) == null;
        return suppressed ? null : function;
    }

    public Tracing openTracing(int device) {
        return tracings.computeIfAbsent(device, number -> new Tracing(tools, this, number));
    }

    public @Nullable Tracing tracing(int device) {
        return tracings.get(device);
    }

    @Override
    public <F> SetResult set(Callback<F> callback, @Nullable F function) {
        ToolMisuse.refuseNull(callback, "the callback to set");
        if (!active) return SetResult.ERROR;
        SetResult answer = tools.profile.answer(callback);
        if (answer == SetResult.NEVER) return answer;
        Callback<?> other = callback.counterpart();
        if (function != null
                && other != null
                && get(other) != null
                && !tools.profile.has(Quirk.BOTH_TARGET_FORMS_ACCEPTED)) {
            return SetResult.ERROR;
        }
        registered[callback.ordinal()] = function;
        dispatch = get(Callback.DISPATCH);
        tools.registrationsChanged();
        return answer;
    }

    @Override
    @SuppressWarnings("unchecked") // set stores only an F under a Callback<F>.
    public <F> @Nullable F get(Callback<F> callback) {
        ToolMisuse.refuseNull(callback, "the callback to get");
        return (F) registered[callback.ordinal()];
    }

    @Override
    public int initialDevice() {
        return tools.profile.has(Quirk.DEVICE_COUNT_WRONG) ? 0 : numDevices();
    }

    @Override
    public int numDevices() {
        return tools.profile.has(Quirk.DEVICE_COUNT_WRONG) ? 1 : tools.environment.gpus.size();
    }

    @Override
    public long time() {
        return Figures.nanos(thread().time());
    }

    @Override
    public Data threadData() {
        return data(thread().slots);
    }

    @Override
    public State state() {
        return tools.notes.state(thread());
    }

    @Override
    public long waitId() {
        return tools.notes.waitId(thread());
    }

    @Override
    public @Nullable ParallelInfo parallelInfo(int level) {
        Ancestry.Region region = tools.ancestry.region(thread(), level);
        return region == null ? null : new ParallelInfo(data(region.team().region), region.size());
    }

    @Override
    public @Nullable TaskInfo taskInfo(int level) {
        return describe(tools.ancestry.task(thread(), level));
    }

    public @Nullable TaskInfo describe(Ancestry.@Nullable Ancestor found) {
        if (found == null) return null;
        Data region = found.team() == null ? null : data(found.team().region);
        Task task = found.task();
        return new TaskInfo(
                found.flags(), data(tools.moves.shownFor(task)), tools.notes.frame(task), region, found.threadNumber());
    }

    /** The standard lets a runtime keep a task's data to itself. */
    @Override
    public List<MemoryBlock> taskMemory() {
        return List.of();
    }

    @Override
    public @Nullable TargetInfo targetInfo() {
        return thread().task.target;
    }

    @Override
    public int numProcs() {
        return tools.environment.processors;
    }

    @Override
    public int procId() {
        return thread().processor % numProcs();
    }

    @Override
    public int numPlaces() {
        return tools.environment.places.count();
    }

    @Override
    public List<Integer> placeProcIds(int place) {
        return tools.environment.places.processors(place);
    }

    @Override
    public int placeNum() {
        return thread().task instanceof Task.None
                ? -1
                : thread().member().placement.place();
    }

    @Override
    public List<Integer> partitionPlaceNums() {
        if (thread().task instanceof Task.None) return List.of();
        Places.Placement placement = thread().member().placement;
        return IntStream.range(placement.first(), placement.first() + placement.count())
                .boxed()
                .toList();
    }

    @Override
    public long uniqueId() {
        return ++uniqueIds;
    }

    @Override
    public void finalizeTool() {
        if (active) tools.finalizeEarly(this);
    }

    @Override
    public List<State> states() {
        return List.of(State.values());
    }

    @Override
    public List<MutexImpl> mutexImpls() {
        return List.of(new MutexImpl(MUTEX_IMPL, "queuing"));
    }

    private OmpThread thread() {
        return tools.caller();
    }

    @Override
    public String toString() {
        return UsersCode.describe(tool).replaceFirst("@\\p{XDigit}+$", "");
    }
}
