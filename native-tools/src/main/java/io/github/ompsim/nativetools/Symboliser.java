package io.github.ompsim.nativetools;

import io.github.ompsim.system.internal.Compiler;
import io.github.ompsim.system.internal.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names the frames of a tool's crashes. It remembers them, since fuzzing meets the same crash many times. */
final class Symboliser {
    private static final Pattern SOURCE = Pattern.compile("(.+):([1-9][0-9]*)( .*)?");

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
        String library = String.valueOf(Path.of(address.library).getFileName());
        List<String> lines = addr2line(address, settings);
        List<NativeFailure.Frame> frames = new ArrayList<>();
        for (int i = 0; i + 1 < lines.size(); i += 2) {
            Matcher source = SOURCE.matcher(lines.get(i + 1));
            // In a stripped library, addr2line gives the nearest exported name, which may be another function's.
            boolean named = source.matches() || !address.symbol.equals("?");
            String function = named && !lines.get(i).equals("??") ? lines.get(i) : address.symbol;
            frames.add(
                    source.matches()
                            ? new NativeFailure.Frame(function, source.group(1) + ":" + source.group(2))
                            : new NativeFailure.Frame(function, library + "+0x" + address.offset));
        }
        return frames.isEmpty()
                ? List.of(new NativeFailure.Frame(address.symbol, library + "+0x" + address.offset))
                : frames;
    }

    /** A function's line and then a source's line for each frame, or nothing: the crash is reported all the same. */
    private static List<String> addr2line(Address address, RunSettings settings) {
        Optional<Compiler> program = Compiler.first(List.of("addr2line -Cfi -e"), settings.environment);
        if (program.isEmpty()) return List.of();
        List<String> words = new ArrayList<>(program.get().command());
        words.addAll(List.of(settings.directory.resolve(address.library).toString(), address.offset));
        try (Scratch scratch = new Scratch()) {
            Scratch.Finished answer = scratch.finish(
                    scratch.start(Scratch.command(words, Map.of()).redirectError(ProcessBuilder.Redirect.DISCARD)));
            return answer.status() == 0 ? answer.output().lines().toList() : List.of();
        } catch (IOException e) {
            return List.of();
        }
    }
}
