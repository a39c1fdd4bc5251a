package io.github.ompsim.cli.internal.summary;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.ompsim.Cause;
import io.github.ompsim.Result;
import io.github.ompsim.Result.Share;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** A breakdown in words and in JSON. */
public final class Causes {
    private static final int TOP_LINES = 3;
    private static final double NEARLY_ALL = 0.99;

    /** A smaller share would show as 0.0%. */
    static final double LEAST_SHARE = 0.0005;

    private Causes() {}

    public static String label(Cause cause) {
        return switch (cause) {
            case WORK -> "useful work";
            case SERIAL -> "serial code";
            case CORES -> "shared cores";
            default -> key(cause).replace('_', ' ');
        };
    }

    public static String key(Cause cause) {
        return cause.name().toLowerCase(Locale.ROOT);
    }

    /** The largest first. */
    static Table table(String model, Result result) {
        double makespan = (double) result.makespanNs();
        Table table = new Table("lrrl").row("Cause", "time", "share", "where");
        result.breakdown().entrySet().stream()
                .filter(sum -> (double) sum.getValue() >= LEAST_SHARE * makespan)
                .sorted(Map.Entry.<Cause, Long>comparingByValue().reversed())
                .forEach(sum -> table.row(
                        label(sum.getKey()),
                        Figures.time((double) sum.getValue()),
                        Figures.percent((double) sum.getValue(), makespan),
                        where(model, result, sum.getKey(), sum.getValue())));
        return table;
    }

    private static String where(String model, Result result, Cause cause, long sumNs) {
        List<Share> lines = result.shares().stream()
                .filter(share -> share.cause() == cause)
                .filter(share ->
                        share.position().line() > 0 || !share.position().file().isEmpty())
                .toList();
        if (!lines.isEmpty() && (double) lines.get(0).timeNs() >= NEARLY_ALL * (double) sumNs)
            return Figures.place(lines.get(0).position(), model);
        String top = lines.stream()
                .limit(TOP_LINES)
                .map(share ->
                        Figures.place(share.position(), model) + " (" + Figures.time((double) share.timeNs()) + ")")
                .collect(Collectors.joining(", "));
        return top + (lines.size() > TOP_LINES ? " and " + (lines.size() - TOP_LINES) + " more" : "");
    }

    static void write(JsonGenerator json, Map<Cause, Long> breakdown) throws IOException {
        json.writeObjectFieldStart("breakdown");
        for (var sum : breakdown.entrySet()) json.writeNumberField(key(sum.getKey()), sum.getValue());
        json.writeEndObject();
    }
}
