package io.github.ompsim.traces;

import static io.github.ompsim.ompt.Endpoint.BEGIN;
import static io.github.ompsim.ompt.Endpoint.END;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CancelFlags;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.DependenceType;
import io.github.ompsim.ompt.Device;
import io.github.ompsim.ompt.DispatchInstance;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.Frame;
import io.github.ompsim.ompt.MapFlags;
import io.github.ompsim.ompt.MapItem;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.ompt.SetResult;
import io.github.ompsim.ompt.Severity;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TargetKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.ompt.ThreadType;
import io.github.ompsim.ompt.WorkType;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Plays a runtime to the probe. The expected lines follow the native probe's format strings. */
class ProbeTest {
    private static final CodePointer CODE = new CodePointer(0x40ab, "a.c", 7, 1, "main");

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Map<Object, Object> functions = new HashMap<>();
    private final Data parallel = new Data();
    private final Data task = new Data();
    private Data thread = new Data();
    private SetResult idleAnswer = SetResult.NEVER;
    private Probe probe;

    @Test
    void theHeaderListsAnswersByCallbackNumber() {
        start(Set.of(Callback.FLUSH, Callback.TARGET_MAP_EMI), true);
        probe.finish();
        String names = "thread_begin thread_end parallel_begin parallel_end task_create task_schedule implicit_task"
                + " control_tool device_initialize device_finalize device_load device_unload sync_region_wait"
                + " mutex_released dependences task_dependence work masked sync_region lock_init lock_destroy"
                + " mutex_acquire mutex_acquired nest_lock cancel reduction dispatch target_emi target_data_op_emi"
                + " target_submit_emi error";
        assertThat(bytes.toString(UTF_8)).isEqualTo("""
                {"format":"ompsim-trace","version":1,"omp_version":202111,"runtime":"fake","registered":{%s}}
                {"time":5,"thread":0,"callback":"finalize"}
                """.formatted(
                        names.replaceAll("\\w+", "\"$0\":\"always\"").replace(' ', ',')));
    }

    @Test
    void regionsAndLoops() {
        start(Set.of(), true);
        on(Callback.THREAD_BEGIN).call(ThreadType.INITIAL, thread);
        on(Callback.IMPLICIT_TASK).call(BEGIN, parallel, task, 1, 1, TaskFlags.INITIAL);
        Data inner = new Data();
        on(Callback.PARALLEL_BEGIN)
                .call(task, new Frame(), inner, 2, ParallelFlags.TEAM | ParallelFlags.INVOKER_RUNTIME, CODE);
        Data initial = thread;
        thread = new Data();
        on(Callback.WORK).call(WorkType.LOOP_GUIDED, BEGIN, inner, task, -1, CODE);
        DispatchInstance instance = new DispatchInstance();
        instance.start = 3;
        instance.iterations = 4;
        instance.section = CODE;
        on(Callback.DISPATCH).call(inner, task, DispatchKind.WS_LOOP_CHUNK, instance);
        on(Callback.DISPATCH).call(inner, task, DispatchKind.ITERATION, instance);
        on(Callback.DISPATCH).call(inner, task, DispatchKind.SECTION, instance);
        on(Callback.SYNC_REGION_WAIT).call(SyncKind.BARRIER_IMPLICIT_PARALLEL, END, null, task, null);
        on(Callback.THREAD_END).call(thread);
        thread = initial;
        on(Callback.MASKED).call(BEGIN, inner, task, null);
        on(Callback.PARALLEL_END).call(inner, task, ParallelFlags.LEAGUE, null);
        assertEvents("""
                "thread":0,"callback":"thread_begin","type":"initial"
                "thread":0,"callback":"implicit_task","endpoint":"begin","parallel":1,"task":1,"actual":1,"index":1,"flags":["initial"]
                "thread":0,"callback":"parallel_begin","parallel":2,"task":1,"requested":2,"flags":["invoker_runtime","team"],"codeptr":"0x40ab","line":7
                "thread":1,"callback":"work","endpoint":"begin","type":"loop_guided","parallel":2,"task":1,"count":18446744073709551615,"codeptr":"0x40ab","line":7
                "thread":1,"callback":"dispatch","kind":"ws_loop_chunk","parallel":2,"task":1,"start":3,"iterations":4
                "thread":1,"callback":"dispatch","kind":"iteration","parallel":2,"task":1,"iteration":3
                "thread":1,"callback":"dispatch","kind":"section","parallel":2,"task":1,"codeptr":"0x40ab","line":7
                "thread":1,"callback":"sync_region_wait","endpoint":"end","kind":"barrier_implicit_parallel","parallel":null,"task":1,"codeptr":"0x0"
                "thread":1,"callback":"thread_end"
                "thread":0,"callback":"masked","endpoint":"begin","parallel":2,"task":1,"codeptr":"0x0"
                "thread":0,"callback":"parallel_end","parallel":2,"task":1,"flags":["league"],"codeptr":"0x0"
                """);
    }

    @Test
    void tasksMutexesAndTheRest() {
        idleAnswer = SetResult.ALWAYS;
        start(Set.of(), true);
        Data child = new Data();
        on(Callback.TASK_CREATE)
                .call(
                        task,
                        new Frame(),
                        child,
                        TaskFlags.EXPLICIT | TaskFlags.UNDEFERRED | TaskFlags.MERGED,
                        true,
                        null);
        on(Callback.DEPENDENCES)
                .call(
                        child,
                        List.of(new Dependence(16, DependenceType.IN), new Dependence(32, DependenceType.INOUTSET)));
        on(Callback.TASK_DEPENDENCE).call(task, child);
        on(Callback.TASK_SCHEDULE).call(child, TaskStatus.LATE_FULFILL, null);
        on(Callback.LOCK_INIT).call(MutexKind.NEST_LOCK, 2, 1, 255, null);
        on(Callback.MUTEX_RELEASED).call(MutexKind.CRITICAL, 255, null);
        on(Callback.NEST_LOCK).call(END, 255, null);
        on(Callback.FLUSH).call(thread, null);
        on(Callback.CANCEL).call(child, CancelFlags.LOOP | CancelFlags.DISCARDED_TASK, null);
        assertThat(on(Callback.CONTROL_TOOL).call(3, 1, 0, null)).isZero();
        on(Callback.ERROR).call(Severity.FATAL, "a \"b\"\n", null);
        on(Callback.IDLE).call(BEGIN);
        assertEvents("""
                "thread":0,"callback":"task_create","task":0,"new_task":1,"flags":["explicit","undeferred","merged"],"has_dependences":true,"codeptr":"0x0"
                "thread":0,"callback":"dependences","task":1,"deps":[{"variable":"0x10","type":"in"},{"variable":"0x20","type":"inoutset"}]
                "thread":0,"callback":"task_dependence","src_task":0,"sink_task":1
                "thread":0,"callback":"task_schedule","prior_task":1,"status":"late_fulfill","next_task":null
                "thread":0,"callback":"lock_init","kind":"nest_lock","hint":2,"impl":1,"wait_id":"0xff","codeptr":"0x0"
                "thread":0,"callback":"mutex_released","kind":"critical","wait_id":"0xff","codeptr":"0x0"
                "thread":0,"callback":"nest_lock","endpoint":"end","wait_id":"0xff","codeptr":"0x0"
                "thread":0,"callback":"flush","codeptr":"0x0"
                "thread":0,"callback":"cancel","task":1,"flags":["loop","discarded_task"],"codeptr":"0x0"
                "thread":0,"callback":"control_tool","command":3,"modifier":1,"codeptr":"0x0"
                "thread":0,"callback":"error","severity":"fatal","message":"a \\"b\\"\\n","codeptr":"0x0"
                "thread":0,"callback":"idle","endpoint":"begin"
                """);
        assertThat(bytes.toString(UTF_8)).contains("\"error\":\"always\",\"idle\":\"always\"}}");
    }

    @Test
    void emiCallbacksPickTheirOwnIds() {
        start(Set.of(), true);
        Data target = new Data();
        Data copy = new Data();
        on(Callback.THREAD_BEGIN).call(ThreadType.OTHER, thread);
        on(Callback.DEVICE_INITIALIZE).call(0, "gpu", null, null);
        on(Callback.DEVICE_LOAD).call(0, null, 0, 0, 0, 0, 0, 9);
        on(Callback.TARGET_EMI).call(TargetKind.ENTER_DATA_NOWAIT, BEGIN, 0, task, null, target, null);
        on(Callback.TARGET_DATA_OP_EMI).call(BEGIN, null, target, copy, DataOp.ALLOC, 16, 4, 0, 0, 80, null);
        on(Callback.TARGET_DATA_OP_EMI).call(END, null, target, copy, DataOp.ALLOC, 16, 4, 32, 0, 80, null);
        on(Callback.TARGET_MAP_EMI).call(target, List.of(new MapItem(16, 32, 80, MapFlags.TO | MapFlags.SHARED)), null);
        on(Callback.TARGET_SUBMIT_EMI).call(BEGIN, target, new Data(), 8);
        on(Callback.DEVICE_UNLOAD).call(0, 9);
        on(Callback.DEVICE_FINALIZE).call(0);
        assertEvents("""
                "thread":0,"callback":"thread_begin","type":"other"
                "thread":0,"callback":"device_initialize","device":0,"type":"gpu"
                "thread":0,"callback":"device_load","device":0,"module":9
                "thread":0,"callback":"target_emi","endpoint":"begin","kind":"enter_data_nowait","device":0,"task":0,"target_task":null,"target":1,"codeptr":"0x0"
                "thread":0,"callback":"target_data_op_emi","endpoint":"begin","target_task":null,"target":1,"host_op":1,"op":"alloc","src":"0x10","src_device":4,"dest":"0x0","dest_device":0,"bytes":80,"codeptr":"0x0"
                "thread":0,"callback":"target_data_op_emi","endpoint":"end","target_task":null,"target":1,"host_op":1,"op":"alloc","src":"0x10","src_device":4,"dest":"0x20","dest_device":0,"bytes":80,"codeptr":"0x0"
                "thread":0,"callback":"target_map_emi","target":1,"items":[{"host":"0x10","device":"0x20","bytes":80,"flags":["to","shared"]}],"codeptr":"0x0"
                "thread":0,"callback":"target_submit_emi","endpoint":"begin","target":1,"host_op":2,"requested_teams":8
                "thread":0,"callback":"device_unload","device":0,"module":9
                "thread":0,"callback":"device_finalize","device":0
                """);
    }

    @Test
    void theOlderTargetCallbacksReplaceTheEmiOnes() {
        start(Set.of(), false);
        assertThat(functions).doesNotContainKeys(Callback.TARGET_EMI, Callback.TARGET_MAP_EMI);
        on(Callback.TARGET).call(TargetKind.TARGET, BEGIN, 1, task, 6, null);
        on(Callback.TARGET_DATA_OP).call(6, 7, DataOp.DELETE, 32, 1, 0, -1, 0, null);
        on(Callback.TARGET_MAP).call(6, List.of(), null);
        on(Callback.TARGET_SUBMIT).call(6, 8, 0);
        assertEvents("""
                "thread":0,"callback":"target","endpoint":"begin","kind":"target","device":1,"task":0,"target":6,"codeptr":"0x0"
                "thread":0,"callback":"target_data_op","target":6,"host_op":7,"op":"delete","src":"0x20","src_device":1,"dest":"0x0","dest_device":-1,"bytes":0,"codeptr":"0x0"
                "thread":0,"callback":"target_map","target":6,"items":[],"codeptr":"0x0"
                "thread":0,"callback":"target_submit","target":6,"host_op":8,"requested_teams":0
                """);
    }

    @Test
    void linesSurviveTheBuffersEdge() {
        start(Set.of(), true);
        StringBuilder expected = new StringBuilder();
        for (int length : new int[] {1, 65_000, 300, 200_000, 65_400, 65_410, 65_420}) {
            String message = "é".repeat(length / 2);
            on(Callback.ERROR).call(Severity.WARNING, message, null);
            expected.append("""
                    "thread":0,"callback":"error","severity":"warning","message":"%s","codeptr":"0x0"
                    """.formatted(message));
        }
        assertEvents(expected.toString());
    }

    @Test
    void aDeviceIsTracedOnlyForASinkThatTakesBuffers() {
        List<String> asked = new ArrayList<>();
        Device device = (Device) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Device.class}, (self, method, args) -> {
                    asked.add(method.getName());
                    return null;
                });
        start(event -> {}, Set.of(), true);
        on(Callback.DEVICE_INITIALIZE).call(0, "gpu", device, "");
        assertThat(asked).isEmpty();
        start(Set.of(), true);
        on(Callback.DEVICE_INITIALIZE).call(0, "gpu", device, "");
        assertThat(asked).containsExactly("tracing");
    }

    @Test
    void everyFieldHasABitInAnEvent() {
        assertThat(Field.values().length).isLessThanOrEqualTo(Long.SIZE);
    }

    private void start(Set<Callback<?>> skipped, boolean emi) {
        start(new TraceWriter(bytes, true), skipped, emi);
    }

    private void start(TraceSink sink, Set<Callback<?>> skipped, boolean emi) {
        probe = new Probe(sink, skipped, emi);
        probe.start(202111, "fake");
        probe.initialize((Ompt) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Ompt.class},
                (self, method, args) -> switch (method.getName()) {
                    case "time" -> 5L;
                    case "threadData" -> thread;
                    case "set" -> {
                        functions.put(args[0], args[1]);
                        yield args[0] == Callback.IDLE ? idleAnswer : SetResult.ALWAYS;
                    }
                    default -> throw new UnsupportedOperationException(method.getName());
                }));
    }

    @SuppressWarnings("unchecked")
    private <F> F on(Callback<F> callback) {
        return (F) functions.get(callback);
    }

    private void assertEvents(String expected) {
        probe.finish();
        List<String> lines = bytes.toString(UTF_8).lines().toList();
        assertThat(lines.subList(1, lines.size() - 1))
                .isEqualTo(expected.lines()
                        .map(line -> "{\"time\":5," + line + "}")
                        .toList());
    }
}
