package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Program;
import io.github.ompsim.c.CReader;
import io.github.ompsim.experiments.internal.sweep.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** How to read a model. */
final class ModelOptions {
    private static final Pattern TRIPS = Pattern.compile("(.+):([0-9]{1,9})=([0-9]{1,18})");

    @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro, as a C compiler does.")
    List<String> macros = new ArrayList<>();

    @Option(names = "-I", paramLabel = "DIR", description = "Look for headers here too.")
    List<Path> includes = new ArrayList<>();

    @Option(
            names = "--trips",
            paramLabel = "FILE:LINE=N",
            description = "Run the loop on this line N times, and do not compute its convergence test.")
    List<String> trips = new ArrayList<>();

    Program read(List<Path> sources) {
        CReader reader = new CReader();
        for (String macro : macros) {
            String[] parts = macro.split("=", 2);
            reader.define(parts[0], parts.length == 1 ? "1" : parts[1]);
        }
        includes.forEach(reader::include);
        return withTrips(reader.read(sources.toArray(Path[]::new)));
    }

    /** For a sweep, where a macro may have several values. */
    Model variants(List<Path> sources, List<Path> data, List<String> arguments) {
        return new Model(sources, macros, includes, data, arguments).edited("trips " + trips, this::withTrips);
    }

    private Program withTrips(Program read) {
        Program program = read;
        for (String given : trips) {
            Matcher parts = TRIPS.matcher(given);
            if (!parts.matches())
                throw new BadInputException("--trips takes FILE:LINE=N, such as solver.c:40=500, not '" + given + "'");
            program =
                    program.withTrips(parts.group(1), Integer.parseInt(parts.group(2)), Long.parseLong(parts.group(3)));
        }
        return program;
    }
}
