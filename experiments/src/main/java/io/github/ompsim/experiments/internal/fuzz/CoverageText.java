package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.ompt.internal.Profiles;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a search has and has not tried on the tool. */
record CoverageText(CaseSeries series, Tally tally) {
    private static final int COLUMNS = 110;

    String brief() {
        return Stream.of(Coverage.values())
                .map(group -> names(group, tally::received).size() + " of "
                        + group.names().size() + " " + group)
                .collect(Collectors.joining(", ", "Received by then: ", "\n"));
    }

    String full() {
        List<String> tested = tally.testedProfiles();
        StringBuilder text = new StringBuilder(row(
                "runtimes",
                series.profiles().stream()
                        .map(Profile::name)
                        .filter(tested::contains)
                        .toList()));
        long declined = tally.count(Outcome.Kind.DECLINED);
        if (declined > 0)
            text.append(row(
                    "declined",
                    List.of("the tool did not start in " + Report.cases(declined) + " more, on "
                            + String.join(" ", tally.profiles(Outcome.Kind.DECLINED)))));
        for (Coverage group : Coverage.values()) {
            List<String> received = names(group, tally::received);
            String label = group + " " + received.size() + "/" + group.names().size();
            text.append(received.isEmpty() ? label + "\n" : row(label, received));
            text.append(row("  not received", names(group, item -> tally.reached(item) && !tally.received(item))));
            text.append(row("  not reached", names(group, item -> !tally.reached(item))));
        }
        return text
                + row(
                        "left to --quirk",
                        Stream.of(Quirk.values())
                                .filter(quirk -> !series.quirks().contains(quirk) && Profiles.isOptional(quirk))
                                .map(Quirk::id)
                                .toList());
    }

    private static List<String> names(Coverage group, Predicate<String> item) {
        return group.names().stream()
                .filter(name -> item.test(group.item(name)))
                .toList();
    }

    private static String row(String label, List<String> words) {
        if (words.isEmpty()) return "";
        StringBuilder text = new StringBuilder();
        StringBuilder line = new StringBuilder(String.format(Locale.ROOT, "%-17s", label));
        int margin = line.length();
        for (String word : words) {
            if (line.length() > margin && line.length() + word.length() >= COLUMNS) {
                text.append(line).append('\n');
                line = new StringBuilder(" ".repeat(margin));
            }
            line.append(' ').append(word);
        }
        return text.append(line).append('\n').toString();
    }
}
