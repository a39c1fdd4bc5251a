package io.github.ompsim.experiments.internal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.internal.Format;
import io.github.ompsim.testkit.Trace;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The files that describe a case and the tool's run on it, for an oracle or for a person. */
final class CaseFiles {
    static final String PROGRAM = "case.c";
    static final String MACHINE = "machine.yaml";
    static final String TRACE = "trace.jsonl";

    /** A generated machine. The user's own may name its version, or be in a style that takes no line before it. */
    private static final Pattern UNVERSIONED = Pattern.compile("(?is)(?!.*version)(host|gpus):.*");

    private CaseFiles() {}

    /** By name. There is no machine file for the preset {@code ideal}. */
    static Map<String, byte[]> of(String program, Trial trial, Outcome outcome) {
        Map<String, byte[]> files = new LinkedHashMap<>();
        files.put(TRACE, Trace.of(trial.simulation()).toString().getBytes(UTF_8));
        files.put("stdout.txt", Capture.bytes(outcome.out()));
        files.put("stderr.txt", Capture.bytes(outcome.err()));
        String machine = trial.setup().machine();
        if (UNVERSIONED.matcher(machine).matches()) machine = "version: " + Format.MACHINE.version() + "\n" + machine;
        if (!machine.isEmpty()) files.put(MACHINE, machine.getBytes(UTF_8));
        files.put(program, trial.setup().source().getBytes(UTF_8));
        return files;
    }
}
