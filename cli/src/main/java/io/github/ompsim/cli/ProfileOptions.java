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
            description = "Behave as this runtime does (default: spec). See 'ompsim list runtimes'.")
    Profile base = Profile.SPEC;

    @Mixin
    QuirkOptions quirks;

    Profile profile() {
        return quirks.applyTo(base);
    }
}
