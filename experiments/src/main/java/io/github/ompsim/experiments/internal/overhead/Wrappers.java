package io.github.ompsim.experiments.internal.overhead;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Callbacks.Cancel;
import io.github.ompsim.ompt.Callbacks.ControlTool;
import io.github.ompsim.ompt.Callbacks.Dependences;
import io.github.ompsim.ompt.Callbacks.DeviceFinalize;
import io.github.ompsim.ompt.Callbacks.DeviceInitialize;
import io.github.ompsim.ompt.Callbacks.DeviceLoad;
import io.github.ompsim.ompt.Callbacks.DeviceUnload;
import io.github.ompsim.ompt.Callbacks.Dispatch;
import io.github.ompsim.ompt.Callbacks.ErrorDirective;
import io.github.ompsim.ompt.Callbacks.Flush;
import io.github.ompsim.ompt.Callbacks.Idle;
import io.github.ompsim.ompt.Callbacks.ImplicitTask;
import io.github.ompsim.ompt.Callbacks.Masked;
import io.github.ompsim.ompt.Callbacks.Mutex;
import io.github.ompsim.ompt.Callbacks.MutexAcquire;
import io.github.ompsim.ompt.Callbacks.NestLock;
import io.github.ompsim.ompt.Callbacks.ParallelBegin;
import io.github.ompsim.ompt.Callbacks.ParallelEnd;
import io.github.ompsim.ompt.Callbacks.SyncRegion;
import io.github.ompsim.ompt.Callbacks.Target;
import io.github.ompsim.ompt.Callbacks.TargetDataOp;
import io.github.ompsim.ompt.Callbacks.TargetDataOpEmi;
import io.github.ompsim.ompt.Callbacks.TargetEmi;
import io.github.ompsim.ompt.Callbacks.TargetMap;
import io.github.ompsim.ompt.Callbacks.TargetMapEmi;
import io.github.ompsim.ompt.Callbacks.TargetSubmit;
import io.github.ompsim.ompt.Callbacks.TargetSubmitEmi;
import io.github.ompsim.ompt.Callbacks.TaskCreate;
import io.github.ompsim.ompt.Callbacks.TaskDependence;
import io.github.ompsim.ompt.Callbacks.TaskSchedule;
import io.github.ompsim.ompt.Callbacks.ThreadBegin;
import io.github.ompsim.ompt.Callbacks.ThreadEnd;
import io.github.ompsim.ompt.Callbacks.Work;
import java.util.function.Consumer;

/** Wraps each signature by hand, since reflection or a method handle would cost more than a small callback does. */
final class Wrappers {
    /** Makes a call to a function, and times it against the same call to an empty one. */
    interface Lap {
        <T> void time(T function, T empty, Consumer<T> call);
    }

    private Wrappers() {}

    @SuppressWarnings("unchecked") // Each case has its callback's own interface.
    static <F> F timed(Callback<F> callback, F function, Lap lap) {
        return (F)
                switch (callback.name()) {
                    case "thread_begin" ->
                        (ThreadBegin) (a, b) -> lap.time((ThreadBegin) function, (p, q) -> {}, to -> to.call(a, b));
                    case "thread_end" -> (ThreadEnd) (a) -> lap.time((ThreadEnd) function, (p) -> {}, to -> to.call(a));
                    case "parallel_begin" ->
                        (ParallelBegin) (a, b, c, d, e, f) -> lap.time(
                                (ParallelBegin) function, (p, q, r, s, t, u) -> {}, to -> to.call(a, b, c, d, e, f));
                    case "parallel_end" ->
                        (ParallelEnd) (a, b, c, d) ->
                                lap.time((ParallelEnd) function, (p, q, r, s) -> {}, to -> to.call(a, b, c, d));
                    case "task_create" ->
                        (TaskCreate) (a, b, c, d, e, f) -> lap.time(
                                (TaskCreate) function, (p, q, r, s, t, u) -> {}, to -> to.call(a, b, c, d, e, f));
                    case "task_schedule" ->
                        (TaskSchedule)
                                (a, b, c) -> lap.time((TaskSchedule) function, (p, q, r) -> {}, to -> to.call(a, b, c));
                    case "implicit_task" ->
                        (ImplicitTask) (a, b, c, d, e, f) -> lap.time(
                                (ImplicitTask) function, (p, q, r, s, t, u) -> {}, to -> to.call(a, b, c, d, e, f));
                    case "target" ->
                        (Target) (a, b, c, d, e, f) ->
                                lap.time((Target) function, (p, q, r, s, t, u) -> {}, to -> to.call(a, b, c, d, e, f));
                    case "target_data_op" ->
                        (TargetDataOp) (a, b, c, d, e, f, g, h, i) -> lap.time(
                                (TargetDataOp) function,
                                (p, q, r, s, t, u, v, w, x) -> {},
                                to -> to.call(a, b, c, d, e, f, g, h, i));
                    case "target_submit" ->
                        (TargetSubmit)
                                (a, b, c) -> lap.time((TargetSubmit) function, (p, q, r) -> {}, to -> to.call(a, b, c));
                    case "control_tool" ->
                        (ControlTool) (a, b, c, d) -> {
                            int[] result = {0};
                            lap.time((ControlTool) function, (p, q, r, s) -> 0, to -> result[0] = to.call(a, b, c, d));
                            return result[0];
                        };
                    case "device_initialize" ->
                        (DeviceInitialize) (a, b, c, d) ->
                                lap.time((DeviceInitialize) function, (p, q, r, s) -> {}, to -> to.call(a, b, c, d));
                    case "device_finalize" ->
                        (DeviceFinalize) (a) -> lap.time((DeviceFinalize) function, (p) -> {}, to -> to.call(a));
                    case "device_load" ->
                        (DeviceLoad) (a, b, c, d, e, f, g, h) -> lap.time(
                                (DeviceLoad) function,
                                (p, q, r, s, t, u, v, w) -> {},
                                to -> to.call(a, b, c, d, e, f, g, h));
                    case "device_unload" ->
                        (DeviceUnload) (a, b) -> lap.time((DeviceUnload) function, (p, q) -> {}, to -> to.call(a, b));
                    case "sync_region_wait", "sync_region", "reduction" ->
                        (SyncRegion) (a, b, c, d, e) ->
                                lap.time((SyncRegion) function, (p, q, r, s, t) -> {}, to -> to.call(a, b, c, d, e));
                    case "mutex_released", "lock_destroy", "mutex_acquired" ->
                        (Mutex) (a, b, c) -> lap.time((Mutex) function, (p, q, r) -> {}, to -> to.call(a, b, c));
                    case "dependences" ->
                        (Dependences) (a, b) -> lap.time((Dependences) function, (p, q) -> {}, to -> to.call(a, b));
                    case "task_dependence" ->
                        (TaskDependence)
                                (a, b) -> lap.time((TaskDependence) function, (p, q) -> {}, to -> to.call(a, b));
                    case "work" ->
                        (Work) (a, b, c, d, e, f) ->
                                lap.time((Work) function, (p, q, r, s, t, u) -> {}, to -> to.call(a, b, c, d, e, f));
                    case "masked" ->
                        (Masked) (a, b, c, d) ->
                                lap.time((Masked) function, (p, q, r, s) -> {}, to -> to.call(a, b, c, d));
                    case "target_map" ->
                        (TargetMap)
                                (a, b, c) -> lap.time((TargetMap) function, (p, q, r) -> {}, to -> to.call(a, b, c));
                    case "lock_init", "mutex_acquire" ->
                        (MutexAcquire) (a, b, c, d, e) ->
                                lap.time((MutexAcquire) function, (p, q, r, s, t) -> {}, to -> to.call(a, b, c, d, e));
                    case "nest_lock" ->
                        (NestLock) (a, b, c) -> lap.time((NestLock) function, (p, q, r) -> {}, to -> to.call(a, b, c));
                    case "flush" -> (Flush) (a, b) -> lap.time((Flush) function, (p, q) -> {}, to -> to.call(a, b));
                    case "cancel" ->
                        (Cancel) (a, b, c) -> lap.time((Cancel) function, (p, q, r) -> {}, to -> to.call(a, b, c));
                    case "dispatch" ->
                        (Dispatch) (a, b, c, d) ->
                                lap.time((Dispatch) function, (p, q, r, s) -> {}, to -> to.call(a, b, c, d));
                    case "target_emi" ->
                        (TargetEmi) (a, b, c, d, e, f, g) -> lap.time(
                                (TargetEmi) function, (p, q, r, s, t, u, v) -> {}, to -> to.call(a, b, c, d, e, f, g));
                    case "target_data_op_emi" ->
                        (TargetDataOpEmi) (a, b, c, d, e, f, g, h, i, j, k) -> lap.time(
                                (TargetDataOpEmi) function,
                                (p, q, r, s, t, u, v, w, x, y, z) -> {},
                                to -> to.call(a, b, c, d, e, f, g, h, i, j, k));
                    case "target_submit_emi" ->
                        (TargetSubmitEmi) (a, b, c, d) ->
                                lap.time((TargetSubmitEmi) function, (p, q, r, s) -> {}, to -> to.call(a, b, c, d));
                    case "target_map_emi" ->
                        (TargetMapEmi)
                                (a, b, c) -> lap.time((TargetMapEmi) function, (p, q, r) -> {}, to -> to.call(a, b, c));
                    case "error" ->
                        (ErrorDirective) (a, b, c) ->
                                lap.time((ErrorDirective) function, (p, q, r) -> {}, to -> to.call(a, b, c));
                    case "idle" -> (Idle) (a) -> lap.time((Idle) function, (p) -> {}, to -> to.call(a));
                    default -> throw new AssertionError(callback);
                };
    }
}
