package io.github.ompsim.ompt.internal;

import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.List;

/** Choices among the profiles that come with ompsim. */
public final class Profiles {
    private Profiles() {}

    /** Those under which a tool for the standard can run, which leaves out the drafts. */
    public static List<Profile> standard() {
        return Profile.all().stream()
                .filter(profile -> profile.abi() == Profile.Abi.OPENMP_5)
                .toList();
    }

    /** The names of those that have a quirk. */
    public static List<String> having(Quirk quirk) {
        return Profile.all().stream()
                .filter(profile -> profile.has(quirk))
                .map(Profile::name)
                .toList();
    }
}
