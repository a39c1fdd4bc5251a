package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.experiments.internal.sweep.Configuration;
import io.github.ompsim.experiments.internal.sweep.Row;
import io.github.ompsim.experiments.internal.sweep.SweepPage;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the pages show in a browser. */
class PagesTest {
    private static final String HOSTILE = "</script><img src=x onerror=say('ERROR')><!--<script> \"$(id)\" &amp; %s";

    @TempDir
    Path directory;

    @Test
    void aSweepShowsMeansByScheduleAndChunk() throws Exception {
        SweepPage report = new SweepPage();
        for (int threads : new int[] {1, 2, 4}) {
            for (long seed = 0; seed < 2; seed++) {
                report.add(row(threads, "static", "m", HOSTILE, 8000 / threads + 200 * seed));
                report.add(row(threads, "dynamic,16", "m", HOSTILE, 4000 / threads));
                report.add(row(threads, "dynamic,2", "m", HOSTILE, 6000 / threads));
                report.add(row(threads, "", "slow", "", 90_000));
            }
        }
        Path page = directory.resolve("sweep.html");
        try (OutputStream out = Files.newOutputStream(page)) {
            report.write(out, HOSTILE);
        }
        assertThat(Browser.run(page, """
                say(texts('.heat th'), texts('.heat td'), texts('.best'));
                say(points.length, points.every(({x, y, row}) =>
                    row.kind !== 'dynamic' || curves.getContext('2d').getImageData(x, y, 1, 1).data[2] === 0xbd));
                say(texts('h1'));
                say(find('option').textContent, document.querySelectorAll('img').length);
                setting.selectedIndex = 1;
                setting.dispatchEvent(new Event('change'));
                say(texts('.legend span'), texts('.heat td'));
                """))
                .containsExactly(
                        "chunk|default|2|16|dynamic|static |1.50 µs|1.00 µs|2.10 µs|| 1.00 µs",
                        "6 true",
                        HOSTILE,
                        "m, " + HOSTILE + " 0",
                        "as written 90.0 µs");
    }

    private static Row row(int threads, String schedule, String machine, String macros, long makespanNs) {
        var configuration = new Configuration(threads, false, schedule, false, machine, 0, macros);
        return new Row("s", 0, 0, "spec", configuration, 0, new Row.Outcome(makespanNs, 0, 0));
    }
}
