package io.github.ompsim.cli;

import io.github.ompsim.profile.Profile;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Whose behaviour to show. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ProfileOptions {
    @Option(
            names = "--runtime",
            paramLabel = "PROFILE",
            description = "Which runtime's quirks apply (default: ${DEFAULT-VALUE}). See 'ompsim list runtimes'.")
    Profile base = Profile.SPEC;

    @Mixin
    QuirkOptions quirks;

    ProfileOptions() {}

    ProfileOptions(Profile byDefault) {
        base = byDefault;
    }

    Profile profile() {
        return quirks.applyTo(base);
    }
}
