package io.github.ompsim.cli;

import static io.github.ompsim.cli.Browser.CONTROL;
import static io.github.ompsim.cli.Browser.DOWN;
import static io.github.ompsim.cli.Browser.END;
import static io.github.ompsim.cli.Browser.ENTER;
import static io.github.ompsim.cli.Browser.LEFT;
import static io.github.ompsim.cli.Browser.RIGHT;
import static io.github.ompsim.cli.Browser.SHIFT;
import static io.github.ompsim.cli.Browser.TAB;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Cause;
import io.github.ompsim.cli.Browser.Kind;
import io.github.ompsim.cli.internal.summary.Causes;
import io.github.ompsim.recorder.internal.Model;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the page of a run shows in a browser. */
class RunPageTest {
    private static final String HOSTILE = "</script><img src=x onerror=say('ERROR')><!--<script> \"$(id)\" &amp; %s";
    private static final String TIP = "say(texts('#tip').replace('\\n', ' / '))";

    /** 2 ms alone, and then iterations of 2 and 6 ms. */
    private static final String UNEVEN = """
            int main(void) {
              work(2 * MS);
            #pragma omp parallel for num_threads(2)
              for (int i = 0; i < 2; i++) work(i ? 6 * MS : 2 * MS);
            }
            """;

    private static final String MIXED = """
            double a[4000000], b[4000000];
            int main(void) {
              work(MS);
            #pragma omp parallel for schedule(dynamic, 50000)
              for (int i = 0; i < 4000000; i++) a[i] = 3 * b[i] + 1;
            #pragma omp target teams distribute parallel for map(a)
              for (int i = 0; i < 4000000; i++) a[i] *= 2;
            }
            """;

    @TempDir
    Path directory;

    private Path model(String code) throws Exception {
        return Files.writeString(directory.resolve("m.c"), "#include \"ompsim.h\"\n" + code);
    }

    private Path page(String code, String machine, String runtime) throws Exception {
        Path page = directory.resolve("run.html");
        Outcome.of("run", model(code), "--machine", machine, "--runtime", runtime, "--report", page)
                .succeeds();
        return page;
    }

    private Path page(String code) throws Exception {
        return page(code, "ideal", "spec");
    }

    @Test
    void aRunIsDrawnAndKeepsTextAsText() throws Exception {
        Path model = Files.createDirectory(directory.resolve("<b>'$(id)\"<")).resolve("script>.c");
        Files.writeString(model, "#include \"ompsim.h\" // " + HOSTILE + "\n" + UNEVEN);
        Path page = directory.resolve("run.html");
        Outcome.of("run", model, "--machine", "ideal", "-D", "NAME=\"</script><b>$(id)\"", "--report", page)
                .succeeds();
        assertThat(Browser.run(page, """
                const named = (...at) => Object.keys(COLOURS).find(name => COLOURS[name] === pixel(timeline, ...at));
                say(named(0.22, 0.1), '/', named(0.48, 0.1), '/', named(0.98, 0.6));
                say(pixel(find('#owners'), 0.25, 0.25) === SERIES[0], pixel(find('#owners'), 0.75, 0.75) === SERIES[1]);
                const box = timeline.getBoundingClientRect();
                timeline.dispatchEvent(new PointerEvent('pointermove', {clientX: box.left + MARGIN.left + 99, clientY: box.top + 13}));
                say(texts('#tip'));
                say(find('#breakdown').ariaLabel);
                say([...find('#breakdown').children].map(part => part.style.width));
                say(texts('.timed td'));
                say(texts('h1'));
                say(texts('dd:nth-of-type(2)'));
                say(find('.code').textContent);
                say(document.querySelectorAll('img, b').length);
                """))
                .containsExactly(
                        "serial code / loop / loop",
                        "true true",
                        "thread 0",
                        "serial code, 2.00 ms from 0 ns",
                        "useful work: 5.00 ms (62.5%), serial code: 1.00 ms (12.5%), imbalance: 2.00 ms (25.0%)",
                        "62.5%,12.5%,25%",
                        "6.00 ms|75%||4|#pragma omp parallel for num_threads(2)|2.00 ms|25%|||serial code",
                        model.toString(),
                        "NAME=\"</script><b>$(id)\"",
                        "#include \"ompsim.h\" // " + HOSTILE,
                        "0");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thePageHasEachLineOfTheSummary(boolean ofTrace) throws Exception {
        Path page = directory.resolve("run.html");
        Path trace = directory.resolve("trace.jsonl");
        Outcome run = Outcome.of("run", model(MIXED), "--report", page, "--trace", trace, "--trace-lines");
        List<String> summary = (ofTrace ? Outcome.of("report", trace, "--report", page) : run)
                .succeeds()
                .out()
                .lines()
                .skip(1)
                .map(line -> line.replaceAll("  (# .*|[#+.]{30})$", "")
                        .replaceAll(" +", " ")
                        .strip())
                .filter(line -> !line.isEmpty())
                .toList();
        assertThat(summary).anyMatch(line -> line.startsWith("line 5 dynamic"));
        assertThat(Browser.run(page, """
                for (const name of document.querySelectorAll('dt'))
                  for (const line of name.nextSibling.textContent.split('\\n')) say(name.textContent, line);
                for (const row of document.querySelectorAll('.summary tr'))
                  say([...row.cells].filter(cell => !cell.children.length).map(cell => cell.textContent).filter(Boolean).join(' '));
                """)).containsSubsequence(summary);
    }

    /** The nearest double to 8.055 is below it. */
    @Test
    void theBreakdownRoundsAsTheTextDoes() throws Exception {
        assertThat(Browser.run(
                        page("int main(void) { work(8055 * US); }"),
                        "say(texts('dd:nth-of-type(2)'), find('#breakdown').ariaLabel)"))
                .containsExactly("8.06 ms useful work: 8.06 ms (100.0%)");
    }

    @Test
    void whatAFocusDoesNotLimitSaysSo() throws Exception {
        Path page = directory.resolve("run.html");
        Outcome.of("run", model(UNEVEN), "--focus", "m.c:4", "--report", page).succeeds();
        assertThat(Browser.run(page, """
                for (const part of document.querySelectorAll('section')) if (/not only the focus/.test(part.textContent)) say(part.ariaLabel);
                """)).containsExactly("Timeline", "Time by construct");
    }

    /** The first release's recordings have such lines. */
    @Test
    void noTimeStandsBesideAnotherLineAfterALineDirective() throws Exception {
        assertThat(Browser.run(
                        page(UNEVEN.replace("#pragma", "#line 1\n#pragma")), "say(find('.timed .code').textContent)"))
                .containsExactly("parallel, loop");
    }

    /** The summary's "line 3" would be that of the model. */
    @Test
    void aRecordingsLinesAreNamedWithTheirFile() throws Exception {
        Path copy = directory.resolve(Model.copyOf("p.c"));
        Files.createDirectories(copy.getParent());
        Files.writeString(copy, UNEVEN);
        Path page = page(UNEVEN.replace("#pragma", "#line 3 \"p.c\"\n#pragma"));
        assertThat(Browser.run(page, "say(find('option').textContent)"))
                .containsExactly("line 3 of p.c: schedule(static), 2 chunks");
    }

    @Test
    void aTracesLoopHasItsSchedule() throws Exception {
        Path page = directory.resolve("run.html");
        Outcome.of("report", "../reference/traces/llvm-22/guided-chunks.jsonl", "--report", page)
                .succeeds();
        assertThat(Browser.run(page, "say(find('option').textContent)"))
                .singleElement()
                .asString()
                .contains("schedule(guided)");
    }

    @Test
    void aNarrowPageKeepsEachShortLineOfSourceOnOneLine() throws Exception {
        assertThat(Browser.run(page(UNEVEN), """
                main.style.width = '320px';
                say(find('.timed .code').offsetHeight < 30);
                """)).containsExactly("true");
    }

    @ParameterizedTest
    @EnumSource
    void theKeyboardReadsZoomsAndMoves(Kind kind) throws Exception {
        Browser browser = Browser.open(kind, page(UNEVEN.replace("work(2 * MS);\n#", "work(2 * MS + 1234);\n#")));
        browser.run(
                "[...document.querySelectorAll('button')].find(button => button.textContent === 'Whole run').focus()");
        String range = "say(texts('#range'))";
        assertThat(browser.press(TAB).run(TIP)).containsExactly("thread 0 / serial code, 2.00 ms from 0 ns");
        assertThat(browser.press(END).run(TIP)).containsExactly("thread 0 / barrier, line 4, 4.00 ms from 4.00 ms");
        assertThat(browser.press(LEFT, DOWN).run(TIP))
                .containsExactly("thread 1 / loop, line 4, iteration 1, 6.00 ms from 2.00 ms");
        assertThat(browser.press(ENTER).run(range)).containsExactly("6.60 ms of 8.00 ms, from 1.40 ms");
        assertThat(browser.press(SHIFT + LEFT).run(range)).containsExactly("6.60 ms of 8.00 ms");
        assertThat(browser.press("++++++++++++++".split("")).run(TIP))
                .containsExactly("thread 1 / loop, line 4, iteration 1, 6.000000 ms from 2.001234 ms");
        assertThat(browser.press("0").run(range)).containsExactly("8.00 ms of 8.00 ms");
        // The two menus and a button lie between the timeline and the chunks.
        assertThat(browser.press(TAB, TAB, TAB, TAB, RIGHT, RIGHT).run(TIP))
                .containsExactly("thread 1: iteration 1, 6.00 ms from 2.00 ms");
    }

    @ParameterizedTest
    @EnumSource
    void theWheelScrollsThePageAndZoomsOnlyWithControl(Kind kind) throws Exception {
        Browser browser = Browser.open(kind, page(UNEVEN));
        browser.run("main.style.paddingBottom = '1000px'; scrollBy(0, timeline.getBoundingClientRect().top - 100);"
                + " await new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)))");
        assertThat(
                        browser.wheel(500, 130, -200, CONTROL)
                                .run(
                                        "await until(() => viewLength() < run.end); window.before = scrollY; say(time(viewLength()))"))
                .containsExactly("4.00 ms");
        assertThat(browser.wheel(500, 130, 100, "").run("await until(() => scrollY > before); say(time(viewLength()))"))
                .containsExactly("4.00 ms");
    }

    @ParameterizedTest
    @EnumSource
    void thePageHasNamesAndContrast(Kind kind) throws Exception {
        Browser browser = Browser.open(kind, page(MIXED, "workstation", "spec"));
        assertThat(browser.violations()).isEmpty();
        // What is on a canvas is hidden from axe-core.
        assertThat(browser.run("""
                const {Color, getContrast} = axe.commons.color;
                const rgb = hex => new Color(...hex.match(/\\w\\w/g).map(part => parseInt(part, 16)), 1);
                const below = (least, colours) => colours.filter(hex => !(getContrast(rgb('#ffffff'), rgb(hex)) >= least));
                say('faint:' + below(4.5, [INK, ...run.activities.filter(name => name !== 'idle').map(name => COLOURS[name])]));
                say('faint:' + below(3, [...SERIES, ...Object.values(CAUSES).map(cause => cause.colour)]));
                say([...document.querySelectorAll('canvas')].filter(canvas => canvas.ariaLabel && canvas.tabIndex === 0).map(({id}) => id));
                say(Object.entries(CAUSES).map(([key, {name}]) => `${key}: ${name}`));
                """))
                .containsExactly(
                        "faint:",
                        "faint:",
                        "roofline,timeline,sizes,owners",
                        Stream.of(Cause.values())
                                .map(cause -> Causes.key(cause) + ": " + Causes.label(cause))
                                .collect(joining(",")));
        browser.run("find('h1').style.color = '#ccc'; scrollTo(0, 0)");
        assertThat(browser.violations()).singleElement().asString().startsWith("color-contrast <h1");
    }

    @Test
    void theRooflineHasALoopAtItsOperationsPerByte() throws Exception {
        Path machine = Files.writeString(
                directory.resolve("m.yaml"), "host: {cores: 2, flops: 10 GFLOP/s, bandwidth: 8 GB/s}");
        assertThat(Browser.run(page("""
                int main(void) {
                #pragma omp parallel for num_threads(2)
                  for (int i = 0; i < 2; i++) compute(2e6, 8e6);
                }
                """, machine.toString(), "spec"), """
                find('#roofline').dispatchEvent(new KeyboardEvent('keydown', {key: 'Home'}));
                say(texts('#tip'));
                const {left, top} = find('#roofline + .cursor').style, pen = find('#roofline').getContext('2d');
                // The loop is limited by memory, so the roof passes through its mark.
                const inked = (x, y) => pen.getImageData(parseFloat(left) + x, parseFloat(top) + y, 1, 1).data[2] === 0xbd;
                say([4, 5, 6, 7].some(y => inked(-3, y)), [-8, -7, -6, -5].some(y => inked(-3, y)));
                """))
                .containsExactly(
                        "line 3: 2 GFLOP/s and 8 GB/s for 2.00 ms", "2 threads: 8 GB/s and 20 GFLOP/s", "true false");
    }

    @Test
    void kernelsThatOverlapAreDrawnApartAndHelpersAreNamed() throws Exception {
        Path page = page("""
                int main(void) {
                  for (int k = 0; k < 3; k++) {
                #pragma omp target nowait
                    work(10 * MS);
                  }
                #pragma omp taskwait
                }
                """, "workstation", "llvm-22");
        assertThat(Browser.run(page, """
                say(rows.filter(row => /kernel/.test(row.label)).map(row => `${row.label}: ${row.spans.length}`));
                say(rows.filter(row => !row.engine).map(row => row.label.split(' ')[0]).join(' '));
                say(run.sites.every(site => site.elapsed <= run.end));
                """))
                .containsExactly(
                        "GPU 0 kernel: 1,GPU 0 kernel 2: 1,GPU 0 kernel 3: 1", "thread" + " helper".repeat(8), "true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "parallel for num_threads(2) schedule(dynamic)",
                "parallel masked taskloop num_threads(2) grainsize(1)"
            })
    void aRepeatedLoopIsShownARunAtATime(String construct) throws Exception {
        Path page = page("""
                int main(void) {
                  for (int step = 0; step < 5; step++) {
                #pragma omp %s
                    for (int i = 0; i < 4; i++) work(MS);
                  }
                }
                """.formatted(construct));
        assertThat(Browser.run(page, """
                const runs = document.querySelectorAll('select')[1], state = () => say(runs.value, texts('#remark'));
                state();
                show(4.25e6, 0.5e6); // No chunk starts in this.
                state();
                runs.selectedIndex = 4;
                runs.dispatchEvent(new Event('change'));
                say(texts('#range'));
                """))
                .containsExactly(
                        "1 of 5 4 chunks in view.", "3 of 5 2 chunks in view.", "500 µs of 10.0 ms, from 8.000 ms");
    }

    @Test
    void aLongRunOfManyThreadsIsFoldedAndSampled() throws Exception {
        Path page = page("""
                int main(void) {
                  for (int step = 0; step < 40; step++) {
                #pragma omp parallel for schedule(dynamic) num_threads(1000)
                    for (int i = 0; i < 5000; i++) work(US);
                  }
                  work(200 * US);
                }
                """);
        assertThat(Files.size(page)).isLessThan(1_000_000);
        assertThat(Browser.run(page, """
                const loop = run.activities.indexOf('loop'), last = columns(rows.at(-1), 0, run.end, 4);
                say(rows.length, rows.at(-1).label, rows.flatMap(row => row.spans).length);
                say([0, 1, 2, 3].map(column => percent(last[KINDS * column + loop])));
                say(find('option').textContent, new Set(run.loops[0].runs[1].chunks.map(chunk => chunk[2] % 8)).size);
                say(run.loops[0].runs.map(each => each.number));
                timeline.dispatchEvent(new KeyboardEvent('keydown', {key: 'End'}));
                say(texts('#tip'));
                """))
                .containsExactly(
                        "63 threads 992–999 0",
                        "100%,100%,0%,0%",
                        "line 4: schedule(dynamic), 200,000 chunks 8",
                        "1,5,9,13,17,21,25,29,33,37",
                        "threads 0–15 at 390 µs",
                        "6% serial code");
    }
}
