package io.github.ompsim.cli;

import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the archive's completion script for bash and zsh. The build runs it. */
final class Completion {
    private Completion() {}

    /** The one argument is the file to write. */
    public static void main(String[] args) throws IOException {
        Files.writeString(Path.of(args[0]), script());
    }

    static String script() {
        CommandLine root = Main.commandLine(Main.SUBCOMMANDS);
        List<String> profiles = Profile.all().stream().map(Profile::name).toList();
        List<String> quirks = Stream.of(Quirk.values()).map(Quirk::id).toList();
        for (CommandLine subcommand : root.getSubcommands().values()) {
            offer(subcommand.getCommandSpec(), "--runtime", profiles);
            offer(subcommand.getCommandSpec(), "--quirk", quirks);
            offer(subcommand.getCommandSpec(), "--no-quirk", quirks);
        }
        return AutoComplete.bash("ompsim", root);
    }

    private static void offer(CommandSpec command, String name, List<String> values) {
        OptionSpec option = command.findOption(name);
        if (option == null) return;
        command.remove(option);
        command.addOption(option.toBuilder().completionCandidates(values).build());
    }
}
