package io.github.ompsim.ompt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class StandardNumbersTest {
    private static final Path LLVM_HEADER = Path.of("/usr/lib/llvm-22/lib/clang/22/include/omp-tools.h");

    @Test
    void everyNumberIsTheOneInLlvmsHeader() throws IOException, IllegalAccessException {
        assumeTrue(Files.exists(LLVM_HEADER), "libomp-22-dev is not installed");
        Map<String, Integer> header = new HashMap<>();
        Pattern.compile("ompt_(\\w+)(?:\\s+DEPRECATED_\\d+)?\\s*=\\s*(0x\\p{XDigit}+|\\d+)")
                .matcher(Files.readString(LLVM_HEADER))
                .results()
                .forEach(match ->
                        header.put(match.group(1), Long.decode(match.group(2)).intValue()));

        Map<String, Integer> ours = new HashMap<>();
        for (Callback<?> callback : Callback.values()) {
            if (callback != Callback.IDLE) ours.put("callback_" + callback.name(), callback.number());
        }
        put(ours, "set_", SetResult.values());
        put(ours, "thread_", ThreadType.values());
        put(ours, "scope_", Endpoint.values());
        put(ours, "work_", WorkType.values());
        put(ours, "dispatch_", DispatchKind.values());
        put(ours, "sync_region_", SyncKind.values());
        put(ours, "mutex_", MutexKind.values());
        put(ours, "task_", TaskStatus.values());
        put(ours, "dependence_type_", DependenceType.values());
        put(ours, "target_", TargetKind.values());
        put(ours, "target_data_", DataOp.values());
        put(ours, "", Severity.values());
        put(ours, "state_", State.values());
        put(ours, "parallel_", ParallelFlags.class);
        put(ours, "task_", TaskFlags.class);
        put(ours, "cancel_", CancelFlags.class);
        // The two names that do not follow their enumeration's prefix.
        ours.put("target", ours.remove("target_target"));
        ours.put("taskwait_complete", ours.remove("task_taskwait_complete"));

        // LLVM 22 lacks the task flags and the data operations that OpenMP 6.0 adds.
        header.putAll(Map.of("task_importing", 0x02000000, "task_exporting", 0x04000000));
        header.putAll(Map.of("target_data_transfer", 7, "target_data_memset", 8, "target_data_transfer_rect", 9));
        header.putAll(Map.of(
                "target_data_transfer_async",
                23,
                "target_data_memset_async",
                24,
                "target_data_transfer_rect_async",
                25));

        assertThat(header).containsAllEntriesOf(ours);
    }

    @Test
    void callbacksAreFoundByOrdinalAndByName() {
        for (Callback<?> callback : Callback.values()) {
            assertThat(Callback.values().get(callback.ordinal())).isSameAs(callback);
            assertThat(Callback.named(callback.name())).isSameAs(callback);
        }
        assertThat(Callback.named("finalize")).isNull();
    }

    @Test
    void onlyTargetCallbacksHaveTwoForms() {
        for (Callback<?> callback : Callback.values()) {
            String name = callback.name();
            String other = callback.emi() ? name.replace("_emi", "") : name + "_emi";
            assertThat(callback.counterpart()).as(name).isSameAs(Callback.named(other));
        }
        assertThat(Callback.values().stream().filter(Callback::emi).map(Callback::number))
                .isEqualTo(List.of(33, 34, 35, 36));
    }

    private static void put(Map<String, Integer> numbers, String prefix, Constant[] constants) {
        for (Constant constant : constants) numbers.put(prefix + constant.traceName(), constant.number());
    }

    private static void put(Map<String, Integer> numbers, String prefix, Class<?> flags) throws IllegalAccessException {
        for (Field flag : flags.getFields()) {
            numbers.put(prefix + flag.getName().toLowerCase(Locale.ROOT), flag.getInt(null));
        }
    }
}
