package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.BadInputException;
import io.github.ompsim.cli.internal.output.Outputs;
import io.github.ompsim.recorder.internal.OpenMpLibrary;
import io.github.ompsim.recorder.internal.calibrate.Calibration;
import io.github.ompsim.recorder.internal.calibrate.Calibrator;
import io.github.ompsim.system.internal.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ompsim calibrate}. */
@Command(
        description = "Measure this computer and write its machine file.",
        customSynopsis = "ompsim calibrate -o FILE [OPTIONS]",
        sortOptions = false,
        footer = {"%nExamples:", "  ompsim calibrate -o here.yaml", "  ompsim run model.c --machine here.yaml"})
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CalibrateCommand implements Subcommand {
    @Option(
            names = {"-o", "--out"},
            required = true,
            paramLabel = "FILE",
            description = "The machine file to write.")
    Path file;

    @Option(
            names = "--openmp",
            paramLabel = "LIBRARY",
            description =
                    "The runtime to measure: libomp.so, libgomp.so.1 or a directory. The default is the installed LLVM's, or else GCC's.")
    @Nullable
    Path runtime;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "Take samples for up to this long. The default is " + Calibrator.SECONDS + ".")
    double seconds = Calibrator.SECONDS;

    @Override
    public int run(Console console) throws IOException {
        if (!(seconds >= 0 && seconds <= 3600)) throw new BadInputException("--seconds must be from 0 to 3600");
        Outputs outputs = new Outputs().file("--out", file);
        if (runtime != null) outputs.protect(OpenMpLibrary.at(runtime).file());
        try (OutputFile output = OutputFile.open(file)) {
            Calibration calibration = Calibrator.measure(runtime, seconds, console.environment());
            output.stream().write(calibration.machineFile().getBytes(UTF_8));
            output.commit();
            calibration.warnings().forEach(console::warn);
            console.note("measured " + calibration.runtime() + ", and wrote " + file);
        }
        return OK;
    }
}
