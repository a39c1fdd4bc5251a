package io.github.ompsim.cli.internal.summary;

import static io.github.ompsim.cli.internal.summary.Figures.bytes;
import static io.github.ompsim.cli.internal.summary.Figures.count;
import static io.github.ompsim.cli.internal.summary.Figures.percent;
import static io.github.ompsim.cli.internal.summary.Figures.time;

import io.github.ompsim.Result;
import io.github.ompsim.Result.DeviceTime;
import io.github.ompsim.Result.LoopTime;
import io.github.ompsim.Result.ThreadTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A run's result on one screen: the total first, then its loops, threads and devices. */
public final class TextSummary {
    private static final double NEARLY_ALL = 0.95;
    private static final int TIMED_PARTS = 4;
    private static final int MAX_ROWS = 16;
    private static final List<String> RANKS = List.of("busiest", "median", "least busy");
    private static final int BAR_COLUMNS = 30;

    private final String model;
    private final Result result;
    private final double makespan;

    private TextSummary(String model, Result result) {
        this.model = model;
        this.result = result;
        makespan = (double) result.makespanNs();
    }

    public static String of(String model, String machine, Result result, Optional<Advice> advice) {
        return new TextSummary(model, result)
                .text(model + " on machine " + machine + ", runtime " + result.runtime(), advice);
    }

    /** A trace names no source file. */
    public static String ofTrace(String trace, Result result) {
        String runtime =
                result.runtime().isEmpty() ? "" : ", from " + result.runtime().replaceAll("\\p{Cc}", "?");
        return new TextSummary("", result).text(trace + runtime, Optional.empty());
    }

    private String text(String title, Optional<Advice> advice) {
        Table table = new Table("ll");
        totals(model, result, advice).forEach((name, value) -> value.lines().forEach(line -> table.row(name, line)));
        return title + "\n\n" + table
                + tables(model, result).stream().map(each -> "\n" + each).collect(Collectors.joining());
    }

    /** What follows the {@link #totals}. The first row of each has its headings. */
    public static List<Table> tables(String model, Result result) {
        TextSummary summary = new TextSummary(model, result);
        return Stream.of(
                        Causes.table(model, result),
                        summary.loops(),
                        summary.threads(),
                        summary.kernels(),
                        summary.devices(),
                        CopyTable.of(model, result))
                .filter(table -> table.rows().size() > 1)
                .toList();
    }

    /** The first lines by name. Several of one name have line breaks between them. */
    public static Map<String, String> totals(String model, Result result, Optional<Advice> advice) {
        Map<String, String> lines = new LinkedHashMap<>();
        double makespan = (double) result.makespanNs();
        double serial = (double) result.serialNs();
        int threads = result.threads().size();
        result.focus().ifPresent(focus -> lines.put("Focus", focus + ", to which all figures are limited"));
        lines.put("Time", time(makespan) + interval(result));
        double startUp =
                result.devices().stream().mapToDouble(DeviceTime::startUpNs).sum();
        if (startUp > 0) lines.put("Start-up", time(startUp) + " more, to initialise GPUs");
        if (threads > 1 && makespan > 0 && result.workNs() > 0) {
            double speedUp = result.exactWorkNs().doubleValue() / makespan;
            lines.put(
                    "Speed-up",
                    Figures.digits(speedUp) + "x on " + count(threads, "thread") + " (" + percent(speedUp, threads)
                            + " efficiency)");
        }
        if (threads > 1 && serial > 0 && serial >= Causes.LEAST_SHARE * makespan)
            lines.put("Serial", time(serial) + " (" + percent(serial, makespan) + " of the time)");
        advice.ifPresent(given -> lines.putAll(given.lines()));
        String timed = timedParts(result);
        if (!timed.isEmpty()) lines.put("Timed", timed);
        List<String> notes = notes(result);
        if (!notes.isEmpty()) lines.put("Note", String.join("\n", notes));
        return lines;
    }

    /** Beside a part that is nearly the whole run, the small ones are its set-up or its details. */
    private static String timedParts(Result result) {
        double makespan = (double) result.makespanNs();
        Map<String, Long> parts = new LinkedHashMap<>(result.timedParts());
        if (parts.values().removeIf(ns -> (double) ns >= NEARLY_ALL * makespan))
            parts.values().removeIf(ns -> (double) ns < makespan / 2);
        return parts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(TIMED_PARTS)
                .map(part -> time((double) part.getValue()) + " (" + percent((double) part.getValue(), makespan)
                        + ") by the program's own clock: try --focus " + part.getKey())
                .collect(Collectors.joining("\n"));
    }

    static String interval(Result result) {
        return result.interval()
                .map(range -> " (" + time((double) range.lowNs()) + " to " + time((double) range.highNs())
                        + ", with 95% confidence)")
                .orElse("");
    }

    static List<String> notes(Result result) {
        List<String> notes = new ArrayList<>();
        if (result.estimated()) notes.add("times are estimates from the source's operations and array accesses");
        if (result.devices().stream().anyMatch(device -> device.kernelNs() > result.makespanNs()))
            notes.add("kernels overlap, so their times add up to more than the run's");
        result.assumptions().stream().limit(MAX_ROWS).forEach(notes::add);
        int hidden = result.assumptions().size() - MAX_ROWS;
        if (hidden > 0) notes.add("and " + count(hidden, "more assumption") + ", which --json lists");
        return notes;
    }

    private Table loops() {
        List<LoopTime> loops = result.loops();
        List<LoopTime> longest = loops.stream()
                .sorted(Comparator.comparing(LoopTime::exactTimeNs).reversed())
                .limit(MAX_ROWS)
                .toList();
        List<String> headings = List.of(
                "Loop", "schedule", "threads", "runs", "chunks", "time", "share", "imbalance", "GB/s", "GFLOP/s");
        boolean hasRates = longest.stream().anyMatch(loop -> loop.bytes() > 0 || loop.flops() > 0);
        int columns = headings.size() - (hasRates ? 0 : 2);
        Table table = new Table("ll" + "r".repeat(columns - 2)).row(headings.subList(0, columns));
        for (LoopTime loop : loops) {
            if (!longest.contains(loop)) continue;
            double time = loop.exactTimeNs().doubleValue();
            table.row(List.of(
                            Figures.place(loop.position(), model),
                            loop.schedule(),
                            count(loop.threads()),
                            count(loop.runs()),
                            count(loop.chunks()),
                            time(time),
                            percent(time, makespan),
                            percent(loop.imbalance(), 1),
                            Figures.rate(loop.bytes(), time, loop.limits().bandwidth()),
                            Figures.rate(loop.flops(), time, loop.limits().flops()))
                    .subList(0, columns));
        }
        return table.hiding(loops.size() - MAX_ROWS, "shorter loop");
    }

    /** A large team has rows for its mean, and for the threads that are most, middling and least busy. */
    private Table threads() {
        List<ThreadTime> threads = result.threads();
        Table table = new Table("lrrrl").row("Thread", "busy", "wait", "overhead", "# busy  + overhead  . wait");
        List<Integer> numbers = IntStream.range(0, threads.size()).boxed().toList();
        if (threads.size() <= MAX_ROWS) {
            for (int number : numbers) row(table, Integer.toString(number), List.of(threads.get(number)));
            return table;
        }
        List<Integer> byBusy = numbers.stream()
                .sorted(Comparator.comparingLong(number -> -threads.get(number).busyNs()))
                .toList();
        row(table, "mean of " + count(threads.size()), threads);
        for (int i = 0; i < RANKS.size(); i++) {
            int number = byBusy.get(i * (threads.size() - 1) / (RANKS.size() - 1));
            row(table, RANKS.get(i) + ": " + number, List.of(threads.get(number)));
        }
        return table;
    }

    private void row(Table table, String name, List<ThreadTime> group) {
        double busy = sum(group, ThreadTime::busyNs) / group.size();
        double overhead = sum(group, ThreadTime::overheadNs) / group.size();
        double wait = sum(group, ThreadTime::waitNs) / group.size();
        table.row(name, time(busy), time(wait), time(overhead), bar(busy, overhead, makespan));
    }

    private Table kernels() {
        List<List<String>> rows = KernelTable.rows(model, result, MAX_ROWS);
        Table table = new Table("lrrrrrl");
        rows.forEach(row -> table.row(row));
        return table.hiding(result.kernels().size() - MAX_ROWS, "shorter kernel");
    }

    private Table devices() {
        List<DeviceTime> devices = result.devices();
        List<Integer> used = IntStream.range(0, devices.size())
                .filter(i -> devices.get(i).kernels() + devices.get(i).transfers() > 0)
                .boxed()
                .toList();
        Table table = new Table("lrrrrrrl")
                .row("GPU", "kernels", "time", "transfers", "time", "to GPU", "from GPU", "# kernels  + transfers");
        for (int number : used.subList(0, Math.min(used.size(), MAX_ROWS))) {
            DeviceTime device = devices.get(number);
            double kernels = device.exactKernelNs().doubleValue();
            double transfers = device.exactTransferNs().doubleValue();
            // Kernels and copies can overlap, so they may add up to more than the run.
            table.row(
                    Integer.toString(number),
                    count(device.kernels()),
                    time(kernels),
                    count(device.transfers()),
                    time(transfers),
                    bytes(device.bytesTo()),
                    bytes(device.bytesFrom()),
                    bar(kernels, transfers, Math.max(makespan, kernels + transfers)));
        }
        return table.hiding(used.size() - MAX_ROWS, "more GPU");
    }

    private static String bar(double first, double second, double whole) {
        if (whole == 0) return "";
        int hashes = (int) Math.min(BAR_COLUMNS, Math.round(BAR_COLUMNS * first / whole));
        int filled = (int) Math.min(BAR_COLUMNS, Math.round(BAR_COLUMNS * (first + second) / whole));
        return "#".repeat(hashes) + "+".repeat(filled - hashes) + ".".repeat(BAR_COLUMNS - filled);
    }

    private static double sum(List<ThreadTime> threads, ToLongFunction<ThreadTime> part) {
        double sum = 0;
        for (ThreadTime thread : threads) sum += (double) part.applyAsLong(thread);
        return sum;
    }
}
