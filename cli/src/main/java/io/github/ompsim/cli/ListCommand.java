package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.cli.internal.summary.Table;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.ompt.internal.Profiles;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.schedule.Schedules;
import io.github.ompsim.traces.check.Rule;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code ompsim list}. */
@Command(
        description = "Show what is built in, a line each.",
        footer = {"%nExamples:", "  ompsim list machines a100 > node.yaml", "  ompsim list quirks late-worker-end"})
final class ListCommand implements Subcommand {
    private static final String TOPICS = "machines|schedules|runtimes|quirks|rules";

    @Parameters(index = "0", paramLabel = TOPICS, description = "What to show.")
    String topic = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "NAME",
            description = "Show only this one. A preset is printed as a machine file, to edit.")
    @Nullable
    String name;

    @Override
    public int run(Console console) throws IOException {
        if (name != null && topic.equals("machines")) {
            console.print(Machines.text(name));
            return OK;
        }
        Map<String, String> lines = lines();
        if (name != null) lines.keySet().retainAll(List.of(name));
        if (lines.isEmpty())
            throw new BadInputException(
                    "'" + name + "' is not among the " + topic + "; 'ompsim list " + topic + "' shows them");
        Table table = new Table("ll");
        lines.forEach((id, description) -> table.row(id, description));
        console.print(table.toString());
        return OK;
    }

    /** Each name of the topic, with its description. */
    private Map<String, String> lines() {
        Map<String, String> lines = new LinkedHashMap<>();
        switch (topic) {
            case "machines" -> Machines.names().forEach(preset -> lines.put(preset, Machines.description(preset)));
            case "schedules" ->
                Schedules.builtIn().all().forEach(schedule -> lines.put(schedule.name(), schedule.description()));
            case "runtimes" -> Profile.all().forEach(profile -> lines.put(profile.name(), profile.description()));
            case "quirks" -> List.of(Quirk.values()).forEach(quirk -> lines.put(quirk.id(), describe(quirk)));
            case "rules" -> List.of(Rule.values()).forEach(rule -> lines.put(rule.id(), rule.description()));
            default ->
                throw new BadInputException("cannot list '" + topic + "'; choose one of " + TOPICS.replace("|", ", "));
        }
        return lines;
    }

    private static String describe(Quirk quirk) {
        List<String> profiles = Profiles.having(quirk);
        return quirk.description() + (profiles.isEmpty() ? "" : " [" + String.join(" ", profiles) + "]");
    }
}
