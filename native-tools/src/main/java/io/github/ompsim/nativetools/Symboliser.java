package io.github.ompsim.nativetools;

import io.github.ompsim.system.internal.Addr2line;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Names the frames of a tool's crashes. It remembers them, since fuzzing meets the same crash many times. */
final class Symboliser {
    /** An address in a library, with the exported symbol that holds it, or {@code ?}. */
    private record Address(String offset, String symbol, String library) {}

    private final Map<Address, List<NativeFailure.Frame>> known = new HashMap<>();

    /** @param stack as {@link Status#stack} has it */
    synchronized List<NativeFailure.Frame> frames(String stack, RunSettings settings) {
        List<NativeFailure.Frame> frames = new ArrayList<>();
        for (String line : stack.lines().toList()) {
            String[] words = line.split(" ", 3);
            if (words.length < 3) continue;
            frames.addAll(known.computeIfAbsent(
                    new Address(words[0], words[1], words[2]), address -> resolve(address, settings)));
        }
        return frames;
    }

    /** More than one frame where a call was inlined. */
    private static List<NativeFailure.Frame> resolve(Address address, RunSettings settings) {
        String inLibrary = Path.of(address.library).getFileName() + "+0x" + address.offset;
        List<NativeFailure.Frame> frames = new ArrayList<>();
        for (Addr2line.Line source : lines(address, settings)) {
            boolean hasLine = source.line() > 0;
            // In a stripped library, addr2line gives the nearest exported name, which may be another function's.
            boolean named = !source.function().isEmpty() && (hasLine || !address.symbol.equals("?"));
            frames.add(new NativeFailure.Frame(
                    named ? source.function() : address.symbol,
                    hasLine ? source.file() + ":" + source.line() : inLibrary));
        }
        return frames.isEmpty() ? List.of(new NativeFailure.Frame(address.symbol, inLibrary)) : frames;
    }

    private static List<Addr2line.Line> lines(Address address, RunSettings settings) {
        long offset = Long.parseUnsignedLong(address.offset, 16);
        try {
            return Addr2line.lines(settings.directory.resolve(address.library), List.of(offset), settings.environment)
                    .getOrDefault(offset, List.of());
        } catch (IOException e) {
            return List.of(); // The crash is reported all the same.
        }
    }
}
