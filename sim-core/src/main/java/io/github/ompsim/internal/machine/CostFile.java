package io.github.ompsim.internal.machine;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.Format;
import io.github.ompsim.ompt.Callback;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.nodes.Node;

/** A table of callback costs, which is read as a machine file is. */
public final class CostFile {
    public static final String KEY = "callback_costs";

    public static final String SIGNALS = "signals";

    public record Table(Map<Callback<?>, Long> picos, long signalPicos, long signalPeriodPicos) {}

    private CostFile() {}

    public static Table read(Path file) {
        Position whole = new Position(file.toString(), 0, 0);
        Node node = YamlDocument.parse(file.toString(), bytes(file, whole));
        Value root = node == null ? null : new Value(file.toString(), "the table of callback costs", node);
        if (root != null) root.peek("version").forEach(version -> version.checkVersion(Format.CALLBACK_COSTS));
        if (root == null || root.peek(KEY).isEmpty()) {
            throw new BadInputException(
                    whole, "no '" + KEY + "' here, so this is not a table from 'ompsim overhead --save'");
        }
        // The JSON summary names its format, and has many other keys.
        if (root.peek("format").isEmpty()) root.entries(List.of("version", KEY, SIGNALS));
        Map<String, Value> entries = root.peek(KEY)
                .get(0)
                .entries(Callback.values().stream().map(Callback::name).toList());
        Map<Callback<?>, Long> picos = new HashMap<>();
        for (Callback<?> callback : Callback.values()) {
            Value value = entries.get(callback.name());
            if (value != null) picos.put(callback, value.amount(Quantity.TIME));
        }
        if (root.peek(SIGNALS).isEmpty()) return new Table(picos, 0, 0);
        Map<String, Value> signals = root.peek(SIGNALS).get(0).entries(List.of("cost", "period"));
        Value cost = signals.get("cost");
        Value period = signals.get("period");
        if (cost == null || period == null)
            throw new BadInputException(whole, "'signals' needs a 'cost' and a 'period'");
        return new Table(picos, cost.amount(Quantity.TIME), period.amount(Quantity.TIME));
    }

    private static byte[] bytes(Path file, Position whole) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(YamlDocument.MAX_BYTES + 1);
            if (bytes.length <= YamlDocument.MAX_BYTES) return bytes;
            throw new BadInputException(whole, "larger than the limit of 1 MiB for a table of callback costs");
        } catch (IOException e) {
            throw new BadInputException(
                    whole,
                    "cannot read this table of callback costs: "
                            + (Files.exists(file) ? "it is not a readable file" : "no such file"));
        }
    }
}
