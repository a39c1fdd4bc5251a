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
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code ompsim list}. */
@Command(description = "Show what is built in, a line each.")
final class ListCommand implements Subcommand {
    private static final String TOPICS = "machines|schedules|runtimes|quirks|rules";

    @Parameters(index = "0", paramLabel = TOPICS, description = "What to show.")
    String topic = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "A preset, to print as a machine file.")
    @Nullable
    String name;

    @Override
    public int run(Console console) throws IOException {
        if (name != null) {
            if (!topic.equals("machines"))
                throw new BadInputException("only 'list machines' takes a name, not 'list " + topic + "'");
            console.print(Machines.text(name));
            return OK;
        }
        Table table = new Table("ll");
        switch (topic) {
            case "machines" -> Machines.names().forEach(preset -> table.row(preset, Machines.description(preset)));
            case "schedules" ->
                Schedules.builtIn().all().forEach(schedule -> table.row(schedule.name(), schedule.description()));
            case "runtimes" -> Profile.all().forEach(profile -> table.row(profile.name(), profile.description()));
            case "quirks" -> List.of(Quirk.values()).forEach(quirk -> table.row(quirk.id(), describe(quirk)));
            case "rules" -> List.of(Rule.values()).forEach(rule -> table.row(rule.id(), rule.description()));
            default ->
                throw new BadInputException("cannot list '" + topic + "'; choose one of " + TOPICS.replace("|", ", "));
        }
        console.print(table.toString());
        return OK;
    }

    private static String describe(Quirk quirk) {
        List<String> profiles = Profiles.having(quirk);
        return quirk.description() + (profiles.isEmpty() ? "" : " [" + String.join(" ", profiles) + "]");
    }
}
