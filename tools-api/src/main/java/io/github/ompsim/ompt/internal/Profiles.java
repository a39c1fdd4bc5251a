package io.github.ompsim.ompt.internal;

import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.List;

/** Choices among the profiles that come with ompsim. */
public final class Profiles {
    /** By these, events name the wrong task, so that no tool can be right. */
    private static final List<Quirk> MISNAMING =
            List.of(Quirk.SERIAL_BEGIN_LOST, Quirk.SERIAL_NEST_LEFT_TWICE, Quirk.BARRIER_ENDS_IN_OUTER_TASK);

    private Profiles() {}

    /** Those that a right tool can pass: no drafts, and each without its misnaming quirks. */
    public static List<Profile> standard() {
        return Profile.all().stream()
                .filter(profile -> profile.abi() == Profile.Abi.OPENMP_5)
                .map(profile -> profile.without(MISNAMING.toArray(Quirk[]::new)))
                .toList();
    }

    /** The real profile that one of {@link #standard} stands for. Any other stands for itself. */
    public static Profile whole(Profile profile) {
        return standard().contains(profile) ? Profile.named(profile.name()).orElseThrow() : profile;
    }

    /** Whether only those who ask for a quirk meet it. */
    public static boolean isOptional(Quirk quirk) {
        return MISNAMING.contains(quirk) || having(quirk).isEmpty();
    }

    /** The names of those that have a quirk. */
    public static List<String> having(Quirk quirk) {
        return Profile.all().stream()
                .filter(profile -> profile.has(quirk))
                .map(Profile::name)
                .toList();
    }
}
