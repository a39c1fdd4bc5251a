package io.github.ompsim.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the manual. Its name is relative to the checkout. */
record ManualPage(String name, String text) {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Pattern BLOCK = Pattern.compile("^```(\\w*)(.*)\n((?s:.*?))^```$", Pattern.MULTILINE);

    /** A fenced block, whose opening line may have attributes after the language. */
    record Block(String language, String attributes, String body) {
        Optional<String> attribute(String name) {
            return matches(name + "=\"([^\"]+)\"", attributes).findFirst();
        }
    }

    /** The README, and then the pages under docs. */
    static List<ManualPage> all() throws IOException {
        List<ManualPage> pages = new ArrayList<>(List.of(read(ROOT.resolve("README.md"))));
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            for (Path file : docs.sorted().toList()) if (file.toString().endsWith(".md")) pages.add(read(file));
        }
        return pages;
    }

    static ManualPage read(Path file) throws IOException {
        return new ManualPage(ROOT.relativize(file.normalize()).toString(), Files.readString(file));
    }

    /** The first group of each match. */
    static Stream<String> matches(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
    }

    List<Block> blocks() {
        return BLOCK.matcher(text).results().map(ManualPage::block).toList();
    }

    private static Block block(MatchResult match) {
        return new Block(match.group(1), match.group(2), match.group(3));
    }

    /** The targets of its links within the checkout. */
    List<String> links() {
        return matches("]\\((?!https?:)([^)]+)\\)", prose()).toList();
    }

    /** The anchors that GitHub gives to its headings. */
    List<String> anchors() {
        return matches("(?m)^#+ (.*)$", prose())
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private String prose() {
        return BLOCK.matcher(text).replaceAll("");
    }

    @Override
    public String toString() {
        return name;
    }
}
