package io.github.ompsim.ompt.internal;

import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.List;

/** Choices among the profiles that come with ompsim. */
public final class Profiles {
    private Profiles() {}

    /** Those that a right tool can pass: no drafts, and none of the quirks by which events name the wrong task. */
    public static List<Profile> standard() {
        return Profile.all().stream()
                .filter(profile -> profile.abi() == Profile.Abi.OPENMP_5)
                .map(profile -> profile.without(
                        Quirk.SERIAL_BEGIN_LOST, Quirk.SERIAL_NEST_LEFT_TWICE, Quirk.BARRIER_ENDS_IN_OUTER_TASK))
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
