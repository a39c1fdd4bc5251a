package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.nativetools.NativeRun;
import io.github.ompsim.nativetools.NativeTool;
import io.github.ompsim.nativetools.Sanitizer;
import io.github.ompsim.nativetools.internal.ToolSource;
import io.github.ompsim.profile.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How to run native tools. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class NativeOptions {
    private static final long PICOS_PER_MILLI = 1_000_000_000;

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--tool-env",
            paramLabel = "NAME=VALUE",
            description = "Add to a native tool's environment. Repeatable.")
    List<String> variables = new ArrayList<>();

    @Option(names = "--sanitize", paramLabel = "address|thread", description = "Run a native tool under a sanitizer.")
    @Nullable
    String sanitize;

    @Option(
            names = "--tool-clock",
            paramLabel = "real|simulated",
            description = "What a native tool's clocks show (default: real).")
    String clock = "real";

    @Option(
            names = "--tool-timeout",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "Real time after which a native tool's callback counts as hung (default: 10 s).")
    @Nullable
    Long timeoutPicos;

    /** A file of another name is taken for a library too, unless it could be meant as a Java tool. */
    static boolean isNative(String name) {
        if (name.matches("(?is).*\\.so(\\.[0-9]+)*") || ToolSource.isSource(Path.of(name))) return true;
        return !name.matches("(?is).*\\.(java|class|jar)") && name.contains("/") && Files.isRegularFile(Path.of(name));
    }

    /** Refuses bad values, even if no tool would use them. */
    void check(List<String> tools, Console console) {
        boolean changesSurroundings = !environment().isEmpty();
        changesSurroundings |= simulatedClock();
        timeout();
        boolean sanitized = sanitizer() != Sanitizer.NONE;
        if (tools.stream().anyMatch(NativeOptions::isNative)) return;
        if (sanitized) throw new BadInputException("--sanitize needs a native tool: a .so or .c file after --tool");
        if (changesSurroundings) console.warn("--tool-env and --tool-clock have no effect without a native tool");
    }

    NativeTool prepare(String name, Profile.Abi abi, Console console) throws IOException {
        return prepare(name, null, abi, console);
    }

    /** @param used as for {@link NativeTool#prepare} */
    NativeTool prepare(String name, @Nullable List<String> used, Profile.Abi abi, Console console) throws IOException {
        return NativeTool.prepare(
                Path.of(name), compilerOptions(command), used, sanitizer(), abi, console.environment());
    }

    /** The command's {@code -D} and {@code -I} options, which a tool's source shares with the model. */
    static List<String> compilerOptions(CommandSpec command) {
        List<String> words = new ArrayList<>();
        for (String name : List.of("-D", "-I")) {
            OptionSpec option = command.findOption(name);
            if (option != null) option.stringValues().forEach(value -> words.add(name + value));
        }
        return words;
    }

    NativeRun configure(NativeRun run) {
        environment().forEach(run::env);
        return run.simulatedClock(simulatedClock()).timeout(timeout());
    }

    private Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>();
        for (String variable : variables) {
            int equals = variable.indexOf('=');
            if (equals < 1) throw new BadInputException("--tool-env takes NAME=VALUE, not '" + variable + "'");
            environment.put(variable.substring(0, equals), variable.substring(equals + 1));
        }
        return environment;
    }

    private Sanitizer sanitizer() {
        if (sanitize == null) return Sanitizer.NONE;
        return switch (sanitize.toLowerCase(Locale.ROOT)) {
            case "address" -> Sanitizer.ADDRESS;
            case "thread" -> Sanitizer.THREAD;
            default -> throw new BadInputException("--sanitize takes address or thread, not '" + sanitize + "'");
        };
    }

    private boolean simulatedClock() {
        if (clock.equalsIgnoreCase("real")) return false;
        if (clock.equalsIgnoreCase("simulated")) return true;
        throw new BadInputException("--tool-clock takes real or simulated, not '" + clock + "'");
    }

    Duration timeout() {
        if (timeoutPicos == null) return NativeRun.DEFAULT_TIMEOUT;
        if (timeoutPicos < PICOS_PER_MILLI) throw new BadInputException("--tool-timeout must be at least 1 ms");
        return Duration.ofMillis(timeoutPicos / PICOS_PER_MILLI);
    }
}
