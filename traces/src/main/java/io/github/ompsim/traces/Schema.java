package io.github.ompsim.traces;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.DependenceType;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.ompt.Severity;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TargetKind;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.ompt.ThreadType;
import io.github.ompsim.ompt.WorkType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the line of one callback must hold.
 *
 * @param required a bit for each field, by ordinal; those that nothing depends on, such as {@code codeptr}, may be left out
 * @param names the values of its enumerated field, other than the endpoint
 */
record Schema(Callback<?> callback, long required, Map<String, Constant> names) {
    static final Map<String, Constant> ENDPOINTS = byName(Endpoint.values());
    static final Map<String, Constant> DEPENDENCE_TYPES = byName(DependenceType.values());

    private static final String DATA_OP = "target host_op op src src_device dest dest_device bytes";
    private static final Map<String, Schema> ALL = new HashMap<>();

    static {
        define("thread_begin", "type", ThreadType.values());
        define("thread_end flush control_tool", "");
        define("parallel_begin", "parallel task requested flags");
        define("parallel_end", "parallel task flags");
        define("implicit_task", "endpoint parallel task actual index");
        define("work", "endpoint type parallel task count", WorkType.values());
        define("dispatch", "kind parallel task", DispatchKind.values());
        define("masked", "endpoint parallel task");
        define("sync_region sync_region_wait reduction", "endpoint kind parallel task", SyncKind.values());
        define(
                "mutex_acquire mutex_acquired mutex_released lock_init lock_destroy",
                "kind wait_id",
                MutexKind.values());
        define("nest_lock", "endpoint wait_id");
        define("task_create", "task new_task flags has_dependences");
        define("task_schedule", "prior_task status next_task", TaskStatus.values());
        define("dependences", "task deps");
        define("task_dependence", "src_task sink_task");
        define("cancel", "task flags");
        define("error", "severity", Severity.values());
        define("idle", "endpoint");
        define("device_initialize device_finalize", "device");
        define("device_load device_unload", "device module");
        define("target", "endpoint kind device task target", TargetKind.values());
        define("target_emi", "endpoint kind device task target_task target", TargetKind.values());
        define("target_data_op", DATA_OP, DataOp.values());
        define("target_data_op_emi", "endpoint " + DATA_OP, DataOp.values());
        define("target_submit", "target host_op");
        define("target_submit_emi", "endpoint target host_op");
        define("target_map target_map_emi", "target items");
    }

    static @Nullable Schema of(String callback) {
        return ALL.get(callback);
    }

    private static void define(String callbacks, String fields, Constant... constants) {
        long required = 0;
        for (String key : fields.split(" ")) {
            if (!key.isEmpty())
                required |= Field.valueOf(key.toUpperCase(Locale.ROOT)).bit();
        }
        List<String> names = List.of(callbacks.split(" "));
        for (Callback<?> callback : Callback.values()) {
            if (names.contains(callback.name()))
                ALL.put(callback.name(), new Schema(callback, required, byName(constants)));
        }
    }

    private static Map<String, Constant> byName(Constant[] constants) {
        return Arrays.stream(constants).collect(Collectors.toMap(Constant::traceName, constant -> constant));
    }
}
