package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.internal.ForwardingTool;
import io.github.ompsim.internal.runtime.ompt.Attachment;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.Tool;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Counts the events of a run that go to a Java tool. */
final class Reception {
    private final Map<String, Long> counts = new ConcurrentHashMap<>();
    private @Nullable Attachment attachment;

    /** What to attach in the tool's place. */
    Tool around(Tool tool) {
        return new ForwardingTool(tool) {
            @Override
            public boolean initialize(Ompt ompt) {
                attachment = (Attachment) ompt;
                return super.initialize(ompt);
            }
        };
    }

    /** The tool may hear of it in either form. */
    void event(Callback<?> callback) {
        count(callback);
        Callback<?> older = callback.counterpart();
        if (older != null) count(older);
    }

    private void count(Callback<?> callback) {
        if (attachment != null && attachment.listener(callback) != null) counts.merge(callback.name(), 1L, Long::sum);
    }

    Map<String, Long> counts() {
        return Map.copyOf(counts);
    }
}
