package io.github.ompsim.cli;

import static io.github.ompsim.cli.Browser.DOWN;
import static io.github.ompsim.cli.Browser.ENTER;
import static io.github.ompsim.cli.Browser.TAB;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a sweep's page shows in a browser. The model's eight iterations take 0 to 700 ns. */
class SweepPageTest {
    private static final String MARKUP = "</script><img src=x onerror=say('ERROR')><!--<script> &amp; %s";

    @TempDir
    Path directory;

    private Path page(String options, Object... more) throws IOException {
        Path model = Files.writeString(directory.resolve("<b>m.c"), SweepCommandTest.MODEL);
        Path page = directory.resolve("sweep.html");
        Outcome.of("sweep", model, options.split(" "), more, "--report", page).succeeds();
        return page;
    }

    @Test
    void itLeadsWithTheClausesAndThenShowsWhyScalingStops() throws Exception {
        assertThat(Browser.run(page("--machine ideal --threads 1,2"), """
                say(texts('h2'));
                say(find('section td:nth-child(2)').textContent.startsWith('schedule('), find('section td:nth-child(4)').textContent);
                say(texts('#breakdown tr:last-child td'));
                say(find('#breakdown tr:last-child .bar').ariaLabel);
                say(find('#breakdown strong').textContent.includes('grows most is imbalance'), texts('b'));
                find('#scaling').dispatchEvent(new KeyboardEvent('keydown', {key: 'End'}));
                say(texts('#tip'));
                """))
                .containsExactly(
                        "Recommended clauses|Scaling|Ranking|Schedule by chunk size",
                        "true 2.20 us",
                        "2|2.20 us|1.27|63.6%||63.6%|36.4%",
                        "useful work: 1.40 µs, imbalance: 800 ns",
                        "true ",
                        "as written on 2 threads: 2.20 µs");
    }

    /** Static chunks of 8 leave all to one thread, so that cell is the darkest. */
    @ParameterizedTest
    @EnumSource
    void itWorksByKeyboardAndHasNamesAndContrast(Browser.Kind kind) throws Exception {
        String options = "--machine ideal --threads 1,2,3,4,5,6,7,8 --schedule static,1 --schedule static,8";
        Browser browser = Browser.open(kind, page(options));
        assertThat(browser.violations()).isEmpty();
        assertThat(browser.press(TAB, TAB, DOWN).run("say(texts('#breakdown tr:last-child td'))"))
                .containsExactly("8|2.80 us|1.00|12.5%||12.5%|87.5%");
        String rows = "say(document.querySelectorAll('#ranking tr:not([hidden]) td:first-child').length)";
        assertThat(browser.run("find('button').focus();" + rows)).containsExactly("15");
        assertThat(browser.press(ENTER).run(rows)).containsExactly("16");
    }

    /**
     * On two threads, chunks of 1, 2 and 4 take 1,600, 1,800 and 2,200 ns after the fork. A machine file has an error of 10% of its fork.
     * So 11.6 us ties with 12.2 on one machine, though a rank that the other machine leads at 10.7 us ends between them.
     */
    @Test
    void eachMachineHasItsOwnBestScheduleAndTies() throws Exception {
        Path near = Files.writeString(directory.resolve("near.yaml"), "host: {cores: 2, overheads: {fork: 9100 ns}}");
        Path far = Files.writeString(directory.resolve("far.yaml"), "host: {cores: 2, overheads: {fork: 10 us}}");
        assertThat(Browser.run(
                        page("--schedule static,1 --schedule static,4", "--machine", near, "--machine", far), """
                say(texts('#ranking td:first-child'));
                const machine = find('select');
                machine.selectedIndex = 1;
                machine.dispatchEvent(new Event('change'));
                say(texts('.best'));
                say(find('section p:nth-of-type(2)').textContent);
                """))
                .containsExactly(
                        "1 tie|1 tie|1 tie|4",
                        "11.6 µs best|12.2 µs tie",
                        "On " + far
                                + ", the fastest schedule that was tried is static,1, with 2 threads. It ties with static,4.");
    }

    /** Each machine has its own default team. On two threads, chunks of 1, 2 and 4 take 1,600, 1,800 and 2,200 ns. */
    @Test
    void oneRankingCoversTheMachinesAndEachHasAHeatMap() throws Exception {
        Path two = Files.writeString(directory.resolve("two.yaml"), "host: {cores: 2}");
        String options = "--machine ideal --schedule static,1 --schedule static,2 --schedule static --machine";
        assertThat(Browser.run(page(options, two, "-D", "UNUSED=" + MARKUP), """
                say(texts('#ranking td:first-child'));
                say(texts('.heat th'), texts('.heat td'));
                const machine = find('select');
                say(machine.value, document.querySelectorAll('img').length);
                machine.selectedIndex = 1;
                machine.dispatchEvent(new Event('change'));
                say(texts('.heat td'), texts('.best'));
                """))
                .containsExactly(
                        "1|2 tie|2 tie|4|5|6",
                        "chunk|default|1|2|static 1.30 µs 1.30×|1.00 µs best|1.30 µs 1.30×",
                        "ideal, UNUSED=" + MARKUP + " 0",
                        "2.20 µs 1.38×|1.60 µs best|1.80 µs 1.13× 1.60 µs best");
    }
}
