package io.github.ompsim.recorder.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CostProfilesTest {
    private static final CostProfile.Key KEY = new CostProfile.Key(Site.UNKNOWN, CostProfile.Key.START);

    private static Recording stretch(String milliseconds) {
        String[] threads = milliseconds.split(" ", -1);
        CostProfile profile = new CostProfile(threads.length);
        profile.visit(threads.length, threads.length);
        for (int t = 0; t < threads.length; t++)
            profile.add((double) t / threads.length, (t + 1.0) / threads.length, 1e6 * Integer.parseInt(threads[t]));
        Recording recording = new Recording();
        recording.stretches.put(KEY, profile);
        return recording;
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a loop, 4 4, 1 1 1 1 1 1 1 1, true",
        "a loop with a stall, 4 4, 1 1 1 1 1 4 4 1, true",
        "code that every thread repeats, 4 4, 4 4 4 4 4 4 4 4, false",
        "work for two threads, 4 4, 4 4 0 0 0 0 0 0, false",
        "code of one thread beside a loop, 12 4, 9 1 1 1 1 1 1 1, false"
    })
    void workIsDividedIfAThreadsShareShrinks(String name, String few, String many, boolean divided) {
        assertThat(new CostProfiles(stretch(few), stretch(many)).divided(KEY)).contains(divided);
    }
}
