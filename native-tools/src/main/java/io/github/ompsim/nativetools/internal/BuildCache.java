package io.github.ompsim.nativetools.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.traces.internal.Cleanup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Keeps what is compiled from the C inside the jar, so that it is built only on first use. */
public final class BuildCache {
    private BuildCache() {}

    /** Builds it unless it is cached. The inputs are everything that the result depends on. */
    public static Path get(
            String kind, String inputs, Map<String, String> environment, Scratch scratch, Cleanup.Step<Path> build)
            throws IOException {
        String name = kind + "-" + UUID.nameUUIDFromBytes(inputs.getBytes(UTF_8));
        Path cache = directory(environment);
        if (cache != null && Files.isExecutable(cache.resolve(name))) return cache.resolve(name);
        Path built = build.run();
        if (cache == null) return built;
        try {
            // Renamed into place, since other processes may be building or running the same file.
            Path partial = scratch.temporaryFileIn(Files.createDirectories(cache));
            return scratch.guarded(() -> Files.move(
                    Files.copy(built, partial, StandardCopyOption.REPLACE_EXISTING),
                    cache.resolve(name),
                    StandardCopyOption.ATOMIC_MOVE));
        } catch (IOException readOnlyHome) {
            return built;
        }
    }

    private static @Nullable Path directory(Map<String, String> environment) {
        String caches = environment.getOrDefault("XDG_CACHE_HOME", "");
        String home = environment.getOrDefault("HOME", "");
        if (caches.startsWith("/")) return Path.of(caches, "ompsim");
        return home.startsWith("/") ? Path.of(home, ".cache", "ompsim") : null;
    }
}
