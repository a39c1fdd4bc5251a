package io.github.ompsim.traces;

import static java.util.Objects.requireNonNullElse;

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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the line of one callback holds.
 *
 * @param fields in the order in which they are written, without the code pointer and the instance of a dispatch
 * @param required a bit, by ordinal, for each field that a file must have
 * @param names the values of its enumerated field, other than the endpoint
 */
record Schema(Callback<?> callback, List<Field> fields, long required, Map<String, Constant> names) {
    static final Map<String, Constant> ENDPOINTS = byName(Endpoint.values());
    static final Map<String, Constant> DEPENDENCE_TYPES = byName(DependenceType.values());

    private static final String DATA_OP = "target host_op op src src_device dest dest_device bytes";
    private static final Map<String, Schema> ALL = new HashMap<>();

    // A question mark follows a field that nothing depends on, which a file may leave out.
    static {
        define("thread_begin", "type", ThreadType.values());
        define("thread_end flush", "");
        define("control_tool", "command? modifier?");
        define("parallel_begin", "parallel task requested flags");
        define("parallel_end", "parallel task flags");
        define("implicit_task", "endpoint parallel task actual index flags?");
        define("work", "endpoint type parallel task count", WorkType.values());
        define("dispatch", "kind parallel task", DispatchKind.values());
        define("masked", "endpoint parallel task");
        define("sync_region sync_region_wait reduction", "endpoint kind parallel task", SyncKind.values());
        define("mutex_acquire lock_init", "kind hint? impl? wait_id", MutexKind.values());
        define("mutex_acquired mutex_released lock_destroy", "kind wait_id", MutexKind.values());
        define("nest_lock", "endpoint wait_id");
        define("task_create", "task new_task flags has_dependences");
        define("task_schedule", "prior_task status next_task", TaskStatus.values());
        define("dependences", "task deps");
        define("task_dependence", "src_task sink_task");
        define("cancel", "task flags");
        define("error", "severity message?", Severity.values());
        define("idle", "endpoint");
        define("device_initialize", "device type?");
        define("device_finalize", "device");
        define("device_load device_unload", "device module");
        define("target", "endpoint kind device task target", TargetKind.values());
        define("target_emi", "endpoint kind device task target_task target", TargetKind.values());
        define("target_data_op", DATA_OP, DataOp.values());
        define("target_data_op_emi", "endpoint target_task? " + DATA_OP, DataOp.values());
        define("target_submit", "target host_op requested_teams?");
        define("target_submit_emi", "endpoint target host_op requested_teams?");
        define("target_map target_map_emi", "target items");

        String record = "device start_time target ";
        define("buffer_request buffer_complete", "device? count? owned?");
        define("buffer_target", record + "endpoint kind task", TargetKind.values());
        define("buffer_target_data_op", "device start_time end_time " + DATA_OP, DataOp.values());
        define("buffer_target_submit", record + "end_time host_op requested_teams granted_teams");
        define("buffer_target_map", record + "items");
    }

    static @Nullable Schema of(String callback) {
        return ALL.get(callback);
    }

    private static void define(String callbacks, String keys, Constant... constants) {
        List<Field> fields = new ArrayList<>();
        long required = 0;
        for (String key : keys.split(" ")) {
            if (key.isEmpty()) continue;
            Field field = Field.valueOf(key.replace("?", "").toUpperCase(Locale.ROOT));
            fields.add(field);
            if (!key.endsWith("?")) required |= field.bit();
        }
        Map<String, Constant> names = byName(constants);
        for (String name : callbacks.split(" ")) {
            Callback<?> callback = Callback.named(name.replace("buffer_", ""));
            ALL.put(
                    name,
                    new Schema(requireNonNullElse(callback, Callback.DEVICE_INITIALIZE), fields, required, names));
        }
    }

    private static Map<String, Constant> byName(Constant[] constants) {
        Map<String, Constant> names = new HashMap<>();
        for (Constant constant : constants) names.put(constant.traceName(), constant);
        return names;
    }
}
