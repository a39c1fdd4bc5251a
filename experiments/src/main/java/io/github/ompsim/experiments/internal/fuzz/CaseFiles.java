package io.github.ompsim.experiments.internal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.internal.Format;
import io.github.ompsim.testkit.Case;
import java.util.LinkedHashMap;
import java.util.Map;

/** The files that describe a case and the tool's run on it, for an oracle or for a person. */
final class CaseFiles {
    static final String PROGRAM = "case.c";
    static final String MACHINE = "machine.yaml";

    private CaseFiles() {}

    /** By name. There is no machine file for the preset {@code ideal}. */
    static Map<String, byte[]> of(String program, Case example, Outcome outcome) {
        Map<String, byte[]> files = new LinkedHashMap<>();
        files.put("trace.jsonl", example.run().toString().getBytes(UTF_8));
        files.put("stdout.txt", Capture.bytes(outcome.out()));
        files.put("stderr.txt", Capture.bytes(outcome.err()));
        if (!example.machineFile().isEmpty())
            files.put(MACHINE, ("version: " + Format.MACHINE.version() + "\n" + example.machineFile()).getBytes(UTF_8));
        files.put(program, example.source().getBytes(UTF_8));
        return files;
    }
}
