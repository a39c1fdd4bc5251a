package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The quirks to switch on and off. */
final class QuirkOptions {
    @Option(
            names = "--quirk",
            paramLabel = "ID",
            split = ",",
            hideParamSyntax = true,
            description = "Add a quirk to the profile. See 'ompsim list quirks'.")
    List<Quirk> added = new ArrayList<>();

    @Option(
            names = "--no-quirk",
            paramLabel = "ID",
            split = ",",
            hideParamSyntax = true,
            description = "Take a quirk out of the profile.")
    List<Quirk> removed = new ArrayList<>();

    Profile applyTo(Profile base) {
        for (Quirk quirk : added) {
            if (removed.contains(quirk)) throw new BadInputException("both --quirk and --no-quirk name " + quirk);
        }
        return base.with(added.toArray(Quirk[]::new)).without(removed.toArray(Quirk[]::new));
    }
}
