package io.github.ompsim.benchmarks;

import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.recorder.internal.Model;
import io.github.ompsim.recorder.internal.Recorder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Sets what recordings on two threads predict for 128 beside what the programs' source predicts. */
public final class FromRecordings {
    private static final double TARGET = 1.3;

    private FromRecordings() {}

    /** The argument is where LLVM's runtime is. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Path runtime = Path.of(args[0], "lib/libomp.so");
        Path directory = Files.createDirectories(Path.of("target/recordings")).toAbsolutePath();
        List<Path> sources;
        try (Stream<Path> kernels = Files.list(Path.of("kernels"));
                Stream<Path> local = Files.list(Path.of("local"))) {
            sources = Stream.concat(kernels, local).sorted().toList();
        }
        DoubleStream.Builder parallel = DoubleStream.builder();
        DoubleStream.Builder whole = DoubleStream.builder();
        Compare.print(
                "%-26s %11s %13s %7s %10s", "in parallel regions", "source, ms", "recorded, ms", "ratio", "whole run");
        for (Path source : sources) {
            Path binary = directory.resolve(source.toFile().getName().replace(".c", ""));
            Path model = Path.of(binary + "-model");
            RealProgram.build("clang-22", source, runtime, binary);
            Recorder recorder = new Recorder(List.of(binary.toString()), RealProgram.environment(2, "static"));
            RealProgram.model(recorder.repeat(3).quiet().record(note -> {})).write(model);
            Result expected = simulate(source);
            Result got = simulate(model.resolve(Model.SOURCE));
            double ratio = inRegions(got) / inRegions(expected);
            double total = (double) got.makespanNs() / (double) expected.makespanNs();
            parallel.add(ratio);
            whole.add(total);
            Compare.print(
                    "%-26s %11.2f %13.2f %7.2f %10.2f", source, inRegions(expected), inRegions(got), ratio, total);
        }
        Factors factors = Factors.of(parallel.build());
        Compare.print("In parallel regions: %s. The target is a median of %.1f.", factors, TARGET);
        Compare.print("Whole runs: %s.", Factors.of(whole.build()));
        if (factors.median() > TARGET) System.exit(1);
    }

    private static Result simulate(Path model) {
        return Simulation.of(new CReader().read(model))
                .machine(Machines.preset("milan-128"))
                .profile(ThisComputer.PROFILE)
                .output(OutputStream.nullOutputStream(), System.err)
                .run();
    }

    private static double inRegions(Result result) {
        return (double) (result.makespanNs() - result.serialNs()) / 1e6;
    }
}
