package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.Format;
import io.github.ompsim.internal.TextFiles;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import io.github.ompsim.traces.TraceHeader;
import io.github.ompsim.traces.TraceReader;
import io.github.ompsim.traces.TraceSink;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A failure in an earlier {@code --out}.
 *
 * @param signature null if its release saved none
 */
record SavedFailure(Path directory, Setup setup, @Nullable Signature signature) {
    static final String SETTINGS = "failure.properties";

    private static final String VARIABLE = "env.";

    /** The text of {@link #SETTINGS}. */
    static String settings(Setup setup, Signature signature) {
        StringBuilder text = new StringBuilder("version=" + Format.FAILURE.version() + "\n");
        text.append("signature=" + signature.text().replace("\\", "\\\\") + "\n");
        text.append("runtime=" + setup.runtime() + "\n");
        text.append("quirks=" + setup.quirks().stream().map(Quirk::id).collect(Collectors.joining(" ")) + "\n");
        setup.variables().forEach((name, value) -> text.append(VARIABLE + name + "=" + value + "\n"));
        text.append("seed=" + setup.seed() + "\n");
        if (setup.shuffle() != null) text.append("shuffle=" + setup.shuffle() + "\n");
        return text + "filled-heap=" + setup.poisoned() + "\n";
    }

    static SavedFailure read(Path directory) throws IOException {
        Path file = directory.resolve(SETTINGS);
        Position at = new Position(file.toString(), 0, 0);
        try {
            Properties saved = new Properties();
            if (Files.exists(file)) saved.load(new StringReader(TextFiles.read(file)));
            else TraceReader.read(directory.resolve(CaseFiles.TRACE), new Guess(saved));
            Format.FAILURE.check(saved.getProperty("version", "1").strip(), at);
            String signature = saved.getProperty("signature");
            return new SavedFailure(
                    directory, setup(directory, saved), signature == null ? null : new Signature(signature.strip()));
        } catch (IllegalArgumentException e) {
            throw new BadInputException(at, "cannot read this failure: " + e.getMessage());
        }
    }

    private static Setup setup(Path directory, Properties saved) throws IOException {
        String runtime = saved.getProperty("runtime", "spec").strip();
        Profile profile = Profile.named(runtime)
                .orElseThrow(() -> new IllegalArgumentException("unknown runtime '" + runtime + "'"));
        Set<Quirk> quirks = EnumSet.noneOf(Quirk.class);
        if (!saved.containsKey("quirks")) quirks.addAll(profile.quirks());
        for (String id : saved.getProperty("quirks", "").split(" ", -1)) {
            if (id.isEmpty()) continue;
            quirks.add(Quirk.named(id).orElseThrow(() -> new IllegalArgumentException("unknown quirk '" + id + "'")));
        }
        Map<String, String> variables = new TreeMap<>();
        for (String key : saved.stringPropertyNames()) {
            if (key.startsWith(VARIABLE)) variables.put(key.substring(VARIABLE.length()), saved.getProperty(key));
        }
        Path machine = directory.resolve(CaseFiles.MACHINE);
        String shuffle = saved.getProperty("shuffle");
        return new Setup(
                TextFiles.read(directory.resolve(FailureFiles.PROGRAM)),
                Files.exists(machine) ? TextFiles.read(machine) : "",
                runtime,
                quirks,
                variables,
                Long.parseLong(saved.getProperty("seed", "0").strip()),
                shuffle == null ? null : Long.valueOf(shuffle.strip()),
                Boolean.parseBoolean(saved.getProperty("filled-heap", "true").strip()));
    }

    /** Release 0.1.0 saved no settings, but its trace shows the ones that a shrunk case mostly needs. */
    private static final class Guess implements TraceSink {
        private final Properties settings;
        private int openRegions;

        Guess(Properties settings) {
            this.settings = settings;
        }

        @Override
        public void begin(TraceHeader header) {
            settings.setProperty("runtime", header.runtime().replaceFirst("^ompsim ", ""));
        }

        @Override
        public void event(Event event) {
            if (event.callback() == Callback.CANCEL) set("OMP_CANCELLATION", true);
            if (event.callback() == Callback.PARALLEL_END) openRegions--;
            if (event.callback() != Callback.PARALLEL_BEGIN) return;
            set("OMP_NUM_THREADS", event.number(Field.REQUESTED));
            if (++openRegions > 1 && event.number(Field.REQUESTED) > 1) set("OMP_MAX_ACTIVE_LEVELS", 2);
        }

        private void set(String variable, Object value) {
            settings.putIfAbsent(VARIABLE + variable, value.toString());
        }
    }
}
