package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.profile.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The failures that {@code --known} accepts. An edit of the tool moves its lines, so each is run again to learn today's
 * signature. That counts only if its functions are the same, or else a new fault that comes first would be accepted.
 */
final class Known {
    /** Where new failures go if {@code --out} is also {@code --known}, so that they are not accepted next time. */
    static final String NEW = "new";

    private final List<SavedFailure> saved;
    private final Map<Signature, SavedFailure> bySignature = new HashMap<>();
    private final List<SavedFailure> gone = new ArrayList<>();

    Known(List<SavedFailure> saved, Harness harness, Profile.Abi abi) throws IOException {
        this.saved = saved;
        for (SavedFailure failure : saved) {
            Signature before = failure.signature();
            Outcome now = failure.setup().profile().abi() == abi
                    ? harness.run(runnable(failure), harness.timeout, false)
                    : null;
            // Once it is mended, what fails on its line is something else.
            if (before != null && (now == null || now.failed())) bySignature.putIfAbsent(before, failure);
            if (now == null) continue;
            if (now.failed()
                    && (before == null || before.coarse().equals(now.signature().coarse())))
                bySignature.put(now.signature(), failure);
            else gone.add(failure);
        }
    }

    /** The failure in a directory, and those in the directories just below it. */
    static List<SavedFailure> read(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) throw new BadInputException("--known: " + directory + " is not a directory");
        List<SavedFailure> failures = new ArrayList<>();
        try (Stream<Path> below = Files.list(directory)) {
            for (Path each : Stream.concat(
                            Stream.of(directory),
                            below.filter(path -> !path.endsWith(NEW)).sorted())
                    .toList()) {
                if (Files.exists(each.resolve(FailureFiles.PROGRAM))) failures.add(SavedFailure.read(each));
            }
        }
        return failures;
    }

    private static Setup runnable(SavedFailure failure) {
        try {
            failure.setup().simulation().run();
            return failure.setup();
        } catch (BadInputException | ModelFailure e) {
            String why = String.valueOf(e.getMessage()).replace(CaseFiles.PROGRAM, FailureFiles.PROGRAM);
            throw new BadInputException("--known: the failure in " + failure.directory() + " does not run: " + why);
        }
    }

    List<SavedFailure> all() {
        return saved;
    }

    @Nullable
    SavedFailure like(Signature signature) {
        return bySignature.get(signature);
    }

    /** Whether the tool got through its program without failing in that way. */
    boolean isGone(SavedFailure failure) {
        return gone.contains(failure);
    }
}
