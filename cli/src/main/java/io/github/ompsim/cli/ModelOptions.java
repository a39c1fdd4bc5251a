package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Program;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.internal.Frontend;
import io.github.ompsim.c.internal.ProgramFiles;
import io.github.ompsim.cli.internal.output.Outputs;
import io.github.ompsim.experiments.internal.sweep.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to read a model. */
final class ModelOptions {
    record Read(Program program, List<String> arguments, ProgramFiles files, List<String> toolSymbols) {
        Simulation simulation() {
            return Simulation.of(program).arguments(arguments).reading(files::find);
        }

        Read with(Program changed) {
            return new Read(changed, arguments, files, toolSymbols);
        }
    }

    private static final Pattern TRIPS = Pattern.compile("(.+):([0-9]{1,9})=([0-9]{1,18})");

    @Option(
            names = "-D",
            paramLabel = "NAME[=VALUE]",
            description = "Define a macro, for the model and for a tool's source.")
    List<String> macros = new ArrayList<>();

    @Option(names = "-I", paramLabel = "DIR", description = "Look for headers here too.")
    List<Path> includes = new ArrayList<>();

    @Option(
            names = "--trips",
            paramLabel = "FILE:LINE=N",
            description = "Run the loop on this line N times, and do not compute its convergence test.")
    List<String> trips = new ArrayList<>();

    @Option(
            names = "--focus",
            paramLabel = "FILE:LINE|FUNCTION",
            description = "Report only on the statement that starts on this line, or on this function's calls.")
    @Nullable
    String focus;

    /** The source that is also a native tool, if there is one. */
    @Nullable
    Path tool;

    /** No output may replace what the program reads, now or as it runs. */
    Read read(Operands model, List<Path> data, Outputs outputs) {
        return read(model, data, outputs, Map.of());
    }

    Read read(Operands model, List<Path> data, Outputs outputs, Map<String, String> defaults) {
        Map<String, String> defines = new LinkedHashMap<>(defaults);
        for (String macro : macros) {
            String[] parts = macro.split("=", 2);
            defines.put(parts[0], parts.length == 1 ? "1" : parts[1]);
        }
        ProgramFiles files = new ProgramFiles(data, outputs::protect);
        Frontend frontend = new Frontend(defines, includes, null).withTool(tool);
        Program program = edited(files.read(frontend, model.sources()));
        if (outputs.replaceAny()) files.names(program, model.arguments()).forEach(files::find);
        return new Read(program, model.arguments(), files, frontend.toolSymbols());
    }

    /** For a sweep, where a macro may have several values. */
    Model variants(Operands model, List<Path> data, Outputs outputs) {
        ProgramFiles files = new ProgramFiles(data, outputs::protect);
        return new Model(model.sources(), macros, includes, files, model.arguments())
                .edited("trips " + trips + (focus == null ? "" : " focus " + focus), this::edited);
    }

    private Program edited(Program read) {
        Program program = read;
        for (String given : trips) {
            Matcher parts = TRIPS.matcher(given);
            if (!parts.matches())
                throw new BadInputException("--trips takes FILE:LINE=N, such as solver.c:40=500, not '" + given + "'");
            program =
                    program.withTrips(parts.group(1), Integer.parseInt(parts.group(2)), Long.parseLong(parts.group(3)));
        }
        return focus == null ? program : program.withFocus(focus);
    }
}
