package io.github.ompsim.recorder.internal;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts a model together: its comments, declarations and functions. */
final class ModelWriter {
    private ModelWriter() {}

    /** @param origin the command, and then sentences on how it was run */
    static Model write(
            Recording recording,
            CostProfiles profiles,
            Traffic traffic,
            SourceLines lines,
            int defaultThreads,
            List<String> origin) {
        NodeWriter writer = new NodeWriter(recording, profiles, traffic, lines, defaultThreads);
        writer.traffic.shortenSerial(recording.program);
        taskFunctions(writer, recording, lines);
        writer.text.block("static void program(void)", () -> writer.code(recording.program, 1));
        main(writer);
        if (writer.traffic.leftSomeOut()) recording.omissions.add(Omission.OTHER_TRAFFIC);
        if (writer.traffic.takesTurns) recording.omissions.add(Omission.TURNS);

        List<String> omissions =
                recording.omissions.stream().map(omission -> omission.text).toList();
        SourceText head = new SourceText();
        head.line(Model.FIRST_WORDS + SourceText.plain(origin.get(0)));
        origin.stream().skip(1).forEach(sentence -> head.line("// " + SourceText.plain(sentence)));
        if (traffic.isSampled()) head.line("// Memory traffic was sampled in a further run.");
        if (!omissions.isEmpty()) head.line("// Not recorded:");
        omissions.forEach(omission -> head.line("// - " + omission));
        declare(head, writer, recording, lines);
        Map<String, String> files = new LinkedHashMap<>(writer.text.tables);
        files.putAll(lines.texts);
        files.put(Model.SOURCE, SourceText.numberLineResets(head.toString() + writer.text));
        return new Model(files, List.copyOf(writer.loops.sentences), omissions);
    }

    /** A function for each form of task that is called, each before those that call it. */
    private static void taskFunctions(NodeWriter writer, Recording recording, SourceLines lines) {
        Set<Long> called = new HashSet<>();
        findCalls(recording.program, recording, called);
        recording.taskBodies.forEach((key, code) -> {
            if (!called.contains(key)) return;
            String name = "task" + (writer.functions.size() + 1);
            writer.costs.whole = Math.max(1, code.total() / (double) code.visits);
            writer.text.line("// A task"
                    + lines.describe(code.site).map(place -> " of " + place).orElse("")
                    + ", which takes t with all that it creates.");
            writer.text.block("static void " + name + "(double t)", () -> writer.code(code, (double) code.visits));
            writer.text.line("");
            writer.functions.put(key, name);
        });
        writer.costs.whole = 0;
    }

    private static void findCalls(Node node, Recording recording, Set<Long> called) {
        if (node.detail instanceof TaskBatches.Batch batch) {
            for (long body : batch.bodies()) {
                if (body != 0 && called.add(body))
                    findCalls(requireNonNull(recording.taskBodies.get(body)), recording, called);
            }
        }
        for (Node child : node.body) findCalls(child, recording, called);
    }

    private static void declare(SourceText text, NodeWriter writer, Recording recording, SourceLines lines) {
        text.line("#define OMPSIM_MODEL_VERSION 1");
        text.line("#include \"ompsim.h\"");
        text.line("");
        if (!lines.isEmpty()) {
            text.line("// A C compiler keeps this file's name, since it finds the tables by that.");
            List.of("#ifdef __OMPSIM__", "#define IN(file) file", "#else", "#define IN(file)", "#endif")
                    .forEach(text::line);
        }
        writer.traffic.declare(text);
        writer.kernels.declare(text);
        if (recording.omissions.contains(Omission.ALLOCATIONS))
            text.line("#define DEVICE(n) (omp_get_num_devices() ? (n) % omp_get_num_devices() : 0)");
        writer.transfers.values().stream()
                .max(Long::compare)
                .ifPresent(bytes -> text.line("static char data[" + bytes + "];"));
        if (writer.tasks.variables > 0) text.line("static char variable[" + writer.tasks.variables + "];");
        if (writer.tasks.spares > 0) text.line("static char spare[" + writer.tasks.spares + "];");
        writer.locks.forEach((name, number) -> {
            if (writer.lockCount(name) > 1)
                text.line("static omp_lock_t lock" + number + "[" + writer.lockCount(name) + "];");
        });
        if (writer.loops.usesShare) {
            text.line("// How many of `total` fall to iteration i of n.");
            text.line("static long share(long i, long n, long total) { return (i + 1) * total / n - i * total / n; }");
        }
        if (!text.toString().endsWith("\n\n")) text.line("");
    }

    private static void main(NodeWriter writer) {
        SourceText text = writer.text;
        text.line("");
        text.block("int main(void)", () -> {
            if (writer.activeLevels > 1) text.line("omp_set_max_active_levels(" + writer.activeLevels + ");");
            writer.locks.forEach((name, number) -> {
                if (writer.lockCount(name) > 1)
                    text.line(NodeWriter.loop("i", writer.lockCount(name)) + " omp_init_lock(&lock" + number + "[i]);");
            });
            writer.transfers.forEach((device, bytes) -> text.line(
                    "#pragma omp target enter data map(alloc : data[0 : " + bytes + "])" + NodeWriter.device(device)));
            writer.traffic.allocate(text);
            text.line("program();");
            writer.transfers.forEach((device, bytes) -> text.line(
                    "#pragma omp target exit data map(delete : data[0 : " + bytes + "])" + NodeWriter.device(device)));
        });
    }
}
