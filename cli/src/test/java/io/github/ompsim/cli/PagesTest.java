package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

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
    void aRunIsDrawnZoomsAndKeepsTextAsText() throws Exception {
        Path model = Files.createDirectory(directory.resolve("<b>'$(id)\"<")).resolve("script>.c");
        Files.writeString(model, "#include \"ompsim.h\" // " + HOSTILE + "\n" + """
                int main(void) {
                  work(2 * MS);
                #pragma omp parallel for num_threads(2)
                  for (int i = 0; i < 2; i++) work(i ? 6 * MS : 2 * MS);
                }
                """);
        Path page = directory.resolve("run.html");
        Outcome.of("run", model, "--machine", "ideal", "-D", "NAME=\"</script><b>$(id)\"", "--report", page)
                .succeeds();
        assertThat(Browser.run(page, """
                const named = (...at) => Object.keys(COLOURS).find(name => COLOURS[name] === pixel(timeline, ...at));
                say(named(0.22, 0.1), '/', named(0.48, 0.1), '/', named(0.98, 0.1), '/', named(0.98, 0.6));
                say(pixel(find('#owners'), 0.25, 0.25) === SERIES[0], pixel(find('#owners'), 0.75, 0.75) === SERIES[1]);
                const box = timeline.getBoundingClientRect();
                const at = {clientX: box.left + MARGIN.left + 1, clientY: box.top + MARGIN.top + 5};
                timeline.dispatchEvent(new WheelEvent('wheel', {deltaY: -400, ...at}));
                say(texts('#range'), named(0.9, 0.1));
                timeline.dispatchEvent(new PointerEvent('pointermove', {...at, clientX: at.clientX + 100}));
                say(texts('#tip'));
                timeline.dispatchEvent(new MouseEvent('dblclick'));
                say(texts('#range'));
                say(texts('.timed td'));
                say(texts('h1'));
                say(texts('dd:nth-of-type(2)'));
                say(find('.code').textContent);
                say(document.querySelectorAll('img, b').length);
                """))
                .containsExactly(
                        "serial code / loop / barrier / loop",
                        "true true",
                        "2.00 ms of 8.00 ms serial code",
                        "thread 0",
                        "serial code, 2.00 ms from 0 ns",
                        "8.00 ms of 8.00 ms",
                        "6.00 ms|75%||4|#pragma omp parallel for num_threads(2)|2.00 ms|25%|||serial code",
                        model.toString(),
                        "NAME=\"</script><b>$(id)\"",
                        "#include \"ompsim.h\" // " + HOSTILE,
                        "0");
    }

    @Test
    void aLongRunOfManyThreadsIsFoldedAndSampled() throws Exception {
        Path model = Files.writeString(directory.resolve("many.c"), """
                #include "ompsim.h"
                int main(void) {
                #pragma omp parallel for schedule(dynamic) num_threads(1000)
                  for (int i = 0; i < 200000; i++) work(US);
                  work(200 * US);
                }
                """);
        Path page = directory.resolve("run.html");
        Outcome.of("run", model, "--machine", "ideal", "--report", page).succeeds();
        assertThat(Files.size(page)).isLessThan(1_000_000);
        assertThat(Browser.run(page, """
                const loop = data.activities.indexOf('loop'), last = columns(rows.at(-1), 0, data.end, 4);
                say(rows.length, rows.at(-1).label, data.spans.length);
                say([0, 1, 2, 3].map(column => percent(last[KINDS * column + loop])));
                say(texts('option'), new Set(data.loops[0].chunks.map(chunk => chunk[1] % 8)).size);
                """))
                .containsExactly("63 threads 992–999 0", "100%,100%,0%,0%", "line 3: 200,000 chunks 8");
    }
}
