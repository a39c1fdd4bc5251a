package io.github.ompsim.system.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks binutils where addresses are in the source. */
public final class Addr2line {
    private static final Pattern ADDRESS = Pattern.compile("(?m)^0x(?=\\p{XDigit}+$)");
    private static final Pattern PLACE = Pattern.compile("([^?].*):([1-9]\\d{0,8})(?: .*)?");

    /** The function is empty if it has no name. Without debug information so is the file, and the line is 0. */
    public record Line(String function, String file, int line) {}

    private Addr2line() {}

    /** Each address's line, and then those of the calls that it was inlined at. Without the program there are none. */
    public static Map<Long, List<Line>> lines(Path module, List<Long> addresses, Map<String, String> environment)
            throws IOException {
        Map<Long, List<Line>> found = new HashMap<>();
        for (String answer : ADDRESS.split(ask(module, addresses, environment), -1)) {
            List<String> rows = answer.lines().toList();
            for (int i = 1; i + 1 < rows.size(); i += 2) {
                String function = rows.get(i).equals("??") ? "" : rows.get(i);
                Matcher place = PLACE.matcher(rows.get(i + 1));
                found.computeIfAbsent(Long.parseUnsignedLong(rows.get(0), 16), address -> new ArrayList<>())
                        .add(
                                place.matches()
                                        ? new Line(function, place.group(1), Integer.parseInt(place.group(2)))
                                        : new Line(function, "", 0));
            }
        }
        return found;
    }

    private static String ask(Path module, List<Long> addresses, Map<String, String> environment) throws IOException {
        Optional<Compiler> program = Compiler.first(List.of("addr2line -aCfi -e"), environment);
        if (program.isEmpty()) return "";
        List<String> words = new ArrayList<>(program.get().command());
        words.add(module.toString());
        String input =
                addresses.stream().map(each -> Long.toHexString(each) + "\n").collect(joining());
        try (Scratch scratch = new Scratch()) {
            ProcessBuilder builder = Scratch.command(words, environment)
                    .redirectInput(
                            scratch.write("addresses", input.getBytes(UTF_8)).toFile())
                    .redirectError(Redirect.DISCARD);
            return scratch.finish(scratch.start(builder)).output();
        }
    }
}
