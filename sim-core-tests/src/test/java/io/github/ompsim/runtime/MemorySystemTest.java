package io.github.ompsim.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.ompsim.Loss;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.machine.Machines;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One cause at a time, on four cores in two sockets. A core has 64 KiB of its own, and a socket shares 1 MiB. */
class MemorySystemTest {
    private static final String GLOBALS = """
            #include <stdlib.h>
            #define PAR _Pragma("omp parallel for")
            #define RUNTIME _Pragma("omp parallel for schedule(runtime)")
            #define EACH for (long i = 0; i < n; i++)
            void fill(double *p, long n) { EACH p[i] = 1; }
            void half(double *p, long n) { EACH p[i] = 0.5; }
            void share(double *p, long n) { PAR EACH p[i] = 1; }
            """;

    /** {@code a} and {@code b} have {@code n} elements, which only the run knows. */
    private static Simulation model(String host, String memory, long n, String body) {
        String machine = "host: {cores: 4, numa: {domains: 2}, " + host + " memory: {" + memory + "}, caches: ["
                + "{size: 64 KiB, line: 64 B, latency: 1 ns, ways: 16},"
                + " {size: 1 MiB, line: 64 B, shared_by: 2, latency: 10 ns}]}";
        String start = "long n = atol(\"" + n + "\"), at = 0, *k = malloc(8 * n);"
                + " double x = 0, *a = malloc(8 * n), *b = malloc(8 * n);\n";
        return Models.main(GLOBALS, start + body.replace("; ", ";\n")).machine(Models.machine(machine));
    }

    private static Result run(Simulation simulation) {
        Result result = simulation.run();
        assertThat(simulation.execute(true).run()).isEqualTo(result);
        return result;
    }

    private static double lastLoop(Result result) {
        return (double) result.loops().get(result.loops().size() - 1).timeNs();
    }

    private static List<String> lost(Result result, Loss.Kind kind) {
        return result.losses().stream()
                .filter(loss -> loss.kind() == kind)
                .map(Loss::variable)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "x = a[i], true, 8",
        "a[i] = 1, true, 16",
        "a[i] = 1, false, 8",
        "a[i] += 1, true, 16",
        "a[i] = b[i], true, 24",
        "a[i] = 0; for (int j = 0; j < 4; j++) a[i] += j, true, 16"
    })
    void aWrittenLineIsReadFirstAndWrittenBack(String statement, boolean allocates, int bytes) {
        Result result = run(model(
                "bandwidth: 2 GB/s,", "write_allocate: " + allocates, 1 << 20, "PAR EACH { " + statement + "; }"));
        assertThat(lastLoop(result)).isCloseTo(bytes * (1 << 19), withinPercentage(1));
    }

    /** Two of the threads share each domain, last-level cache and socket. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            group_bandwidth: 1 GB/s | a[i]         | 0.5
            link_bandwidth: 1 GB/s  | a[i]         | 0
            link_bandwidth: 1 GB/s  | a[n - 1 - i] | 0.5
            """)
    void eachLinkServesItsOwnBytes(String memory, String element, double part) {
        Result result = run(model("", memory, 1 << 20, "PAR EACH a[i] = 1; PAR EACH { double y = " + element + "; }"));
        assertThat(lastLoop(result)).isCloseTo(part * (8 << 20), withinPercentage(1));
        assertThat(lost(result, Loss.Kind.REMOTE_MEMORY)).isEqualTo(element.equals("a[i]") ? List.of() : List.of("a"));
    }

    /** Each array has 512 KiB, and one thread has 1 MiB of cache. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ;                                               | 1
            fill(a, n);                                     | 0
            fill(a, n); PAR EACH b[i] = 1;                  | 0
            fill(a, n); PAR EACH b[i] = k[i] = 1;           | 1
            _Pragma("omp task") fill(a, n); _Pragma("omp taskwait") | 0
            """)
    void dataStayInTheCacheUntilOthersPushThemOut(String before, int fetched) {
        Result result = run(model("bandwidth: 2 GB/s,", "", 1 << 16, before + " PAR EACH x = a[i];")
                .threads(1));
        assertThat(lastLoop(result)).isEqualTo(fetched * (8 << 16));
    }

    /**
     * Each array has 768 KiB, so one fits in the cache and two do not. The last four steps are timed. The place of plane
     * {@code p} is not known, so some of it is found by chance.
     */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PAR EACH a[i] = 1; double *c = a; a = b; b = c;            | 1 | 2
            share(a, n); share(b, n);                                  | 2 | 2
            for (int p = 0; p < 2; p++) { PAR EACH planes[p][i] = 1; } | 2 | 30
            for (int p = 0; p < 2; p++) share(rows[p], n);             | 2 | 2
            PAR EACH planes[(step + 1) % 2][i] = planes[step % 2][i];  | 2 | 2
            """)
    void arraysThatOneAccessReachesInTurnEachTakeRoom(String step, int arrays, int percent) {
        String start =
                "static double planes[2][98304]; double *rows[2]; for (int p = 0; p < 2; p++) rows[p] = malloc(8 * n); ";
        long[] nanos = new long[2];
        for (int more = 0; more < 2; more++) {
            String body = start + "for (int step = 0; step < " + (8 + 4 * more) + "; step++) { " + step + " }";
            nanos[more] = run(model("bandwidth: 2 GB/s,", "", 98_304, body).threads(1))
                    .makespanNs();
        }
        assertThat((double) (nanos[1] - nanos[0])).isCloseTo(4 * arrays * 8 * 98_304, withinPercentage(percent));
    }

    /** Each array has 768 KiB, and the loop over the calls is one stretch. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fill(a, n);             | 1
            fill(a, n); half(b, n); | 20
            """)
    void nestsThatAlternatePushEachOtherOut(String step, int fetched) {
        Result result = run(model("bandwidth: 2 GB/s,", "", 98_304, "for (int s = 0; s < 10; s++) { " + step + " }"));
        assertThat((double) result.makespanNs()).isCloseTo(fetched * 8 * 98_304, withinPercentage(1));
    }

    /**
     * 65,536 nodes of 32 bytes are twice as large as the last cache, so a step waits 55 ns. A node with one link was allocated
     * next to the one before. The second pass frees the nodes of the first.
     */
    @ParameterizedTest
    @CsvSource({"'*other,', 55", "'', 0"})
    void nodesThatAreAllocatedOneByOneAddUp(String otherLink, int nanos) {
        String body = "struct node { struct node " + otherLink + " *next; } *head = 0, *p;"
                + " for (int pass = 0; pass < 2; pass++) { while (head) { p = head->next; free(head); head = p; }"
                + " EACH { p = malloc(sizeof *p); p->next = head; head = p; } work(1);"
                + " PAR for (int once = 0; once < 1; once++) for (struct node *q = head; q; q = q->next) x = 1; }";
        Result result = run(model("", "latency: 100 ns", 1 << 16, body));
        assertThat((double) result.loops().get(0).busyNs() / (2 << 16)).isCloseTo(nanos, within(1.5));
    }

    /** As under {@code static,1}, each of two writers waits 2 * 40 ns for 10 stores. */
    @Test
    void iterationsThatAreDealtOutByHandShareLines() {
        String body =
                "for (int step = 0; step < 2; step++) _Pragma(\"omp parallel\") { int team = omp_get_num_threads();"
                        + " for (long i = omp_get_thread_num(); i < n; i += team) a[i] = 1; }";
        Result result = run(
                model("transfer: {cache: 40 ns},", "stores_in_flight: 10, tlb_entries: 8, tlb_miss: 90 ns", 2000, body)
                        .threads(2));
        assertThat((double) result.makespanNs()).isCloseTo(2 * 8 * 1000, withinPercentage(5));
        assertThat(lost(result, Loss.Kind.FALSE_SHARING)).containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PAR for (int t = 0; t < 8; t++) { double own[4096]; fill(own, n); }",
                "double own[4096]; _Pragma(\"omp parallel for private(own)\") for (int t = 0; t < 8; t++) fill(own, n);"
            })
    void aPrivateArrayIsStillPrivateInAFunction(String body) {
        Result result = run(model("transfer: {cache: 40 ns},", "link_bandwidth: 1 GB/s", 4096, body));
        assertThat(result.loops().get(0).busyNs()).isZero();
    }

    /** All of the matrix is in the threads' caches from its first touch on. */
    @ParameterizedTest
    @ValueSource(strings = {"m[i][j] += m[i][p] * m[p][j]", "m[i][j] = m[i][j] + m[i][p] * m[p][j]"})
    void readingAnotherThreadsRowLeavesOnesOwnInTheCache(String statement) {
        String each = "PAR for (int i = 0; i < 128; i++) for (int j = 0; j < 128; j++) ";
        String body = "static double m[128][128]; " + each + "m[i][j] = 1; for (int p = 0; p < 128; p++) { " + each
                + statement + "; }";
        assertThat(lastLoop(run(model("bandwidth: 2 GB/s,", "", 1, body)))).isLessThan(128 * 128 * 8);
    }

    /** Each of two threads has 128 lines, which are its own or come from the other at 40 ns each. */
    @ParameterizedTest
    @CsvSource({"static, i, 0", "static, n - 1 - i, 1", "'static,512', i, 0.5"})
    void aLineThatAnotherThreadWroteIsTransferred(String schedule, String subscript, double part) {
        String body = "PAR EACH a[i] = 1; RUNTIME EACH { double y = a[" + subscript + "]; }";
        Result result = run(
                model("transfer: {cache: 40 ns},", "", 2048, body).threads(2).schedule(schedule));
        double busy = (double) result.loops().get(1).busyNs();
        assertThat(busy).isCloseTo(part * 256 * 40, withinPercentage(1));
        assertThat(lost(result, Loss.Kind.LOST_AFFINITY)).isEqualTo(part == 0 ? List.of() : List.of("a"));
    }

    /** Each pair of threads sends 8 KiB to the other pair, and gets as much. */
    @Test
    void theQueueAtALinkBetweenCachesIsLostAffinity() {
        String body = "PAR EACH a[i] = 1; PAR EACH { double y = a[n - 1 - i]; }";
        Result result = run(model("", "group_bandwidth: 1 GB/s", 2048, body));
        assertThat(lastLoop(result)).isCloseTo(16 << 10, withinPercentage(1));
        assertThat(lost(result, Loss.Kind.LOST_AFFINITY)).containsExactly("a");
        assertThat(lost(result, Loss.Kind.REMOTE_MEMORY)).isEmpty();
    }

    /** There are 32 chunks of 8 lines, and 7 of 8 chunks begin inside a line. Another thread has half of what is dynamic. */
    @ParameterizedTest
    @CsvSource({"static, 28", "dynamic, 142"})
    void aCyclicScheduleKeepsItsDataAndADynamicOneDoesNot(String kind, int lines) {
        String body = "RUNTIME EACH { a[i] = 1; work(100); } RUNTIME EACH { double y = a[i]; work(100); }";
        Result result = run(
                model("transfer: {cache: 40 ns},", "", 2048, body).threads(2).schedule(kind + ",64"));
        assertThat((double) result.loops().get(1).busyNs() - 204_800).isCloseTo(lines * 40, withinPercentage(2));
    }

    /** The table has 8 MiB: 1/128 of it is in the first cache, and 1/8 in the second. The TLB reaches half of it. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            at = k[at];                  | 1 | 1
            at += k[i * 2654435761 % n]; | 4 | 0
            at += k[rand() % n];         | 4 | 0
            """)
    void aScatteredAccessWaitsForTheLevelThatHasIt(String statement, int inFlight, int firstLevel) {
        String memory = "latency: 100 ns, loads_in_flight: 4, tlb_entries: 1024, tlb_miss: 20 ns";
        Result result = run(model("", memory, 1 << 20, "PAR EACH k[i] = 0; PAR EACH " + statement)
                .threads(1));
        double each = firstLevel / 128.0 + (1 / 8.0 - 1 / 128.0) * 10 + 7 / 8.0 * 100 + 20 / 2.0;
        assertThat(lastLoop(result)).isCloseTo(each / inFlight * (1 << 20), withinPercentage(1));
        assertThat(lost(result, Loss.Kind.LATENCY)).containsExactly("k");
    }

    /** The table fits in the two private caches, and a line is as likely to be in one as in the other. */
    @ParameterizedTest
    @CsvSource({"'', 20", "_Pragma(\"omp atomic\"), 0"})
    void aScatteredWriteTakesItsLineUnlessAnAtomicHasPaidForThat(String directive, int nanos) {
        String body = "PAR for (long i = 0; i < 10000; i++) { " + directive + " k[i * 2654435761 % n]++; }";
        Result result = run(model("transfer: {cache: 40 ns},", "", 1024, "PAR EACH k[i] = 0; " + body)
                .threads(2));
        double lost = (double) result.losses().stream()
                .filter(loss -> loss.kind() == Loss.Kind.LOST_AFFINITY)
                .mapToLong(Loss::timeNs)
                .sum();
        assertThat(lost / 5000).isCloseTo(nanos, within(1.0));
    }

    /** A column of 128 lines fits in the first cache, unless they all fall in one set. */
    @ParameterizedTest
    @CsvSource({"520, 0.125", "512, 5"})
    void aStrideThatIsAPowerOfTwoCrowdsOneSet(int columns, double misses) {
        String body =
                "long m = n / 128; PAR EACH a[i] = 1; PAR for (long j = 0; j < m; j++) for (long i = 0; i < 128; i++) x = a[i * m + j];";
        Result result =
                run(model("", "loads_in_flight: 10", 128L * columns, body).threads(1));
        assertThat(lastLoop(result)).isCloseTo(misses * 128 * columns, withinPercentage(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"static", "static,1", "dynamic,64"})
    void eachPageFaultsOnce(String schedule) {
        Result result = run(model("", "page_fault: 1 us", 1 << 16, "RUNTIME EACH a[i] = 1; RUNTIME EACH a[i] = 2;")
                .schedule(schedule));
        assertThat((double) result.loops().get(0).busyNs()).isCloseTo(128_000, withinPercentage(2));
        assertThat(result.loops().get(1).busyNs()).isZero();
    }

    /** Two writers of a line each wait 2 * 40 ns for 10 stores. The arrays may alias, so every sum is stored. */
    @ParameterizedTest
    @CsvSource({"1, 8", "4, 8", "8, 0"})
    void threadsThatStoreToOneLineTakeTurns(int apart, int nanos) {
        String body = "_Pragma(\"omp parallel\") { int me = omp_get_thread_num(); _Pragma(\"omp for\") EACH b[me * "
                + apart + "] += a[i]; }";
        Result result =
                run(model("transfer: {cache: 40 ns}, operations: {cycle: 1 ps},", "stores_in_flight: 10", 2000, body)
                        .threads(2));
        assertThat(lost(result, Loss.Kind.FALSE_SHARING)).isEqualTo(nanos == 0 ? List.of() : List.of("b"));
        if (nanos > 0) assertThat(lastLoop(result)).isCloseTo(nanos * 1000, withinPercentage(3));
    }

    @Test
    void aChunkThatSplitsLinesCostsMoreThanOneThatDoesNot() {
        Simulation simulation = model(
                        "transfer: {cache: 40 ns},", "stores_in_flight: 10", 1 << 14, "RUNTIME EACH a[i] = 1;")
                .threads(2);
        assertThat(lastLoop(simulation.schedule("static,1").run())).isCloseTo(8 << 13, withinPercentage(1));
        // The first and the last line of each chunk may be shared: 7 of its 512 stores.
        assertThat(lastLoop(simulation.schedule("static,512").run()))
                .isCloseTo((8 << 13) * 7 / 512.0, withinPercentage(2));
    }

    @Test
    void equalIterationsKeepTheirClosedForm() {
        String body = "long n = 10000000000; double *a = malloc(8 * n), *b = malloc(8 * n);\nPAR EACH a[i] = b[i];";
        Result result = Models.main(GLOBALS, body)
                .machine(Machines.preset("milan-128"))
                .maxSteps(10_000)
                .run();
        assertThat(Duration.ofNanos(result.makespanNs())).isGreaterThan(Duration.ofMillis(500));
    }
}
