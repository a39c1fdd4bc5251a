package io.github.ompsim.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.recorder.internal.calibrate.Calibration;
import io.github.ompsim.recorder.internal.calibrate.Calibrator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs programs that print {@code seconds} and a time: for real on LLVM's runtime, and on the calibrated machine. */
record ThisComputer(Machine machine, Path runtime) {
    static final Profile PROFILE = Profile.LLVM_22;

    static ThisComputer calibrate(String prefix) throws IOException {
        Calibration calibration = Calibrator.measure(Path.of(prefix), Calibrator.SECONDS, System.getenv());
        calibration.warnings().forEach(warning -> System.err.println("warning: " + warning));
        Files.createDirectories(Path.of("target"));
        Files.writeString(Path.of("target/here.yaml"), calibration.machineFile());
        return new ThisComputer(Machines.parse("here.yaml", calibration.machineFile()), calibration.runtime());
    }

    /** Returns the executable. */
    String build(String compiler, String source) throws IOException, InterruptedException {
        String program = "target/" + Path.of(source).getFileName().toString().replace(".c", "");
        RealProgram.build(compiler, Path.of(source), runtime, Path.of(program));
        return program;
    }

    /** {@code command} may start with variables for its environment. */
    double real(String command, int threads) throws IOException, InterruptedException {
        return Command.run("env OMP_PROC_BIND=true OMP_NUM_THREADS=" + threads + " " + command)
                .number("seconds");
    }

    Simulation simulation(String source, int threads) {
        return Simulation.of(new CReader().read(Path.of(source)))
                .machine(machine)
                .profile(PROFILE)
                .threads(threads);
    }

    static double predicted(Simulation simulation) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        simulation.output(out, System.err).run();
        return new Command(out.toString(UTF_8), 0).number("seconds");
    }
}
