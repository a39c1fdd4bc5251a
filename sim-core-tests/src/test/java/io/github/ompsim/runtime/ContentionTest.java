package io.github.ompsim.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Loss;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.profile.Profile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Atomics, locks, reductions and the runtime's own costs, where a cache line takes 100 ns between any two cores. */
class ContentionTest {
    private static final String HOST = "cores: 32, transfer: {cache: 100 ns}";
    private static final String OVERHEADS =
            ", overheads: {atomic: 5 ns, serial: 70 ns, task: 200 ns, undeferred: 30 ns,"
                    + " rand: 25 ns, malloc: 10 ns, printf: 300 ns}";
    private static final String GLOBALS = """
            #include <stdio.h>
            #include <stdlib.h>
            #define EACH for (int i = 0; i < 1000; i++)
            long n, few[8], some[1024], many[1 << 20], key[1000]; double x, big[1024];
            void add(long *p) { _Pragma("omp atomic") *p += 1; }
            void complain(void) { puts("no"); }""";

    /** In the body, {@code @} starts a directive and {@code ;;} ends it. */
    private static Simulation model(String host, int threads, String body) {
        return Models.main(GLOBALS, body.replace("@", "\n#pragma omp ").replace(";;", "\n"))
                .machine(Models.machine("host: {" + host + "}"))
                .threads(threads);
    }

    private static Result run(Simulation simulation) {
        Result result = simulation.run();
        assertThat(simulation.execute(true).run().makespanNs()).isEqualTo(result.makespanNs());
        return result;
    }

    private static long time(String host, int threads, String body) {
        return run(model(host, threads, body)).makespanNs();
    }

    /** What the statements add to an empty region. */
    private static long inRegion(int threads, String profile, String statements) {
        Simulation region = model(HOST + OVERHEADS, threads, "@parallel;; {" + statements + "}")
                .profile(profile(profile));
        return run(region).makespanNs() - time(HOST + OVERHEADS, threads, "@parallel;; {}");
    }

    private static Profile profile(String name) {
        return name.equals("llvm") ? Profile.LLVM_22 : Profile.SPEC;
    }

    /** A fork and a barrier each take two transfers for each level of the tree. */
    @ParameterizedTest
    @CsvSource({"1, 0", "2, 400", "4, 800", "5, 1200", "32, 2000"})
    void regionsAreTreesOfTransfers(int threads, long ns) {
        assertThat(time(HOST, threads, "@parallel;; {}")).isEqualTo(ns);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        few[abs(i) % 8]  | __atomic_fetch_add(&few[abs(i) % 8], 1, 0)
        few[abs(i) % 8]  | __atomic_fetch_add(few + abs(i) % 8, 1, 0)
        many[i]          | long e = 0; __atomic_compare_exchange_n(&many[i], &e, 1, 0, 0, 0)
        """)
    void anAtomicOfCContendsForItsOwnArray(String element, String update) {
        assertThat(time(HOST + OVERHEADS, 4, "@parallel for;; EACH {" + update + ";}"))
                .isEqualTo(time(HOST + OVERHEADS, 4, "@parallel for;; EACH { @atomic;; " + element + "++; }"));
    }

    @Test
    void aLockMadeOfAnExchangeLetsTimePassWhereAtomicsAreFree() {
        String body =
                "int l = 0; @parallel;; { int e = 0; while (!__atomic_compare_exchange_n(&l, &e, 1, 0, 0, 0)) e = 0;"
                        + " work(1000000); __atomic_store_n(&l, 0, 0); }";
        assertThat(run(model("cores: 4", 4, body).maxSteps(100_000_000)).makespanNs())
                .isBetween(4_000_000L, 4_010_000L);
    }

    @ParameterizedTest
    @CsvSource({"c++", "key[i] = c += 2", "'__atomic_fetch_add(&n, 1, 0)'", "((_Atomic long *)few)[1] |= 4"})
    void anAtomicOfCCostsAsOneOfOpenMpButNoToolSeesIt(String update) {
        Result own = run(model(HOST + OVERHEADS, 4, "_Atomic long c; @parallel;; EACH " + update + ";"));
        assertThat(own.makespanNs()).isEqualTo(time(HOST + OVERHEADS, 4, "@parallel;; EACH { @atomic;; n++; }"));
        assertThat(own.callbacks()).containsKey("parallel_begin").doesNotContainKey("mutex_acquire");
    }

    /** Waking a team of four takes 14 us. Passive threads sleep in each region's barrier too. */
    @ParameterizedTest
    @CsvSource({"'', 199, 1", "'', 201, 2", "active, 201, 1", "PASSIVE, 1, 4"})
    void workersThatHaveGoneToSleepMustBeWoken(String policy, long millis, int wakings) {
        Simulation twice = model(
                "overheads: {wake: {base: 10 us, per_thread: 1 us}}",
                4,
                "@parallel;; {} work(" + millis + "e6); @parallel;; {}");
        if (!policy.isEmpty()) twice = twice.env("OMP_WAIT_POLICY", policy);
        assertThat(run(twice).makespanNs()).isEqualTo(millis * 1_000_000 + wakings * 14_000L);
    }

    @ParameterizedTest
    @CsvSource({"close, 2, 80", "spread, 2, 800", "close, 4, 587"})
    void aRegionCostsByTheDistanceOfItsThreads(String binding, int threads, long ns) {
        String host = "cores: 8, caches: [{size: 1 MiB, shared_by: 2}], numa: {domains: 2},"
                + " transfer: {cache: 20 ns, socket: 100 ns, remote: 200 ns}";
        Simulation region = model(host, threads, "@parallel proc_bind(" + binding + ");; {}")
                .env("OMP_PLACES", "cores");
        assertThat(region.run().makespanNs()).isCloseTo(ns, withinPercentage(0.2));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    5000   | EACH { @atomic;; n++; }
                    0      | EACH { long v; @atomic read;; v = n; }
                    10000  | EACH { @critical;; n++; }
                    70000  | EACH { @parallel;; n++; }
                    30000  | EACH { @task;; n++; }
                    25000  | EACH key[i] = rand();
                    10000  | EACH { long *p = malloc(8); *p = 1; free(p); }
                    0      | EACH { key[i] = 1; printf("."); }
                    """)
    void oneThreadPaysTheUncontendedCost(long ns, String body) {
        assertThat(time(HOST + OVERHEADS, 1, body)).isEqualTo(ns);
    }

    /**
     * P threads do 1,000 operations each, one at a time. A burst is 4 + 16 / (P - 1) operations, so each has 5 ns of a
     * transfer with 2 threads and 20 ns with 17.
     */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    2  | spec | 10  | @atomic;; n++;
                    17 | spec | 25  | @atomic;; n++;
                    17 | spec | 45  | @atomic;; x += 1;
                    17 | spec | 25  | @atomic;; many[7]++;
                    17 | spec | 25  | @atomic;; few[key[i]]++;
                    17 | spec | 25  | add(&n);
                    17 | spec | 25  | long v; @atomic capture;; { v = n; n = n + 1; }
                    2  | spec | 20  | @critical;; n++;
                    17 | spec | 50  | @critical;; n++;
                    2  | llvm | 410 | @critical;; n++;
                    17 | spec | 100 | key[i] = rand();
                    2  | spec | 375 | printf(".");  work(0);
                    """)
    void oneLineServesOneThreadAtATime(int threads, String profile, long ns, String statement) {
        assertThat(inRegion(threads, profile, "EACH {" + statement + "}"))
                .isCloseTo(1000L * threads * ns, withinPercentage(1));
    }

    /** Four threads: a line comes from another in three cases of four, and is mostly fetched ahead in a large array. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    23750 | some[key[i]]++;
                    14375 | many[key[i]]++;
                    14375 | few[me]++;
                    """)
    void contentionFallsWithTheSizeOfTheArray(long ns, String update) {
        assertThat(inRegion(4, "spec", "int me = omp_get_thread_num(); EACH { @atomic;; " + update + " }"))
                .isCloseTo(ns, withinPercentage(1));
    }

    @Test
    void threadsCompeteFromInsideInactiveRegions() {
        assertThat(inRegion(17, "spec", "@parallel;; EACH { @atomic;; n++; }"))
                .isCloseTo(17 * 1000 * 25L, withinPercentage(1));
    }

    @Test
    void anAllocatedArrayCountsAsADeclaredOne() {
        String loop = "@parallel;; EACH { @atomic;; h[key[i]]++; }";
        assertThat(time(HOST, 4, "int bins = 1024; long *h = calloc(bins, sizeof *h);" + loop))
                .isEqualTo(time(HOST, 4, "long h[1024] = {0};" + loop));
    }

    @Test
    void workBetweenAtomicsCostsEachNearlyAWholeTransfer() {
        assertThat(inRegion(2, "spec", "EACH { work(9900); @atomic;; n++; }"))
                .isCloseTo(1000L * (9900 + 5 + 99), withinPercentage(0.01));
    }

    @Test
    void theLossesNameTheLineAndTheVariable() {
        Result atomic = model(HOST + OVERHEADS, 4, "@parallel;; EACH { @atomic;; n++; }")
                .run();
        assertThat(atomic.losses().subList(0, 1))
                .extracting(Loss::kind, Loss::variable, loss -> loss.position().line())
                .containsExactly(tuple(Loss.Kind.ATOMIC, "n", 11));
        Loss rand = model(HOST + OVERHEADS, 4, "@parallel;; EACH\nkey[i] = rand();")
                .run()
                .losses()
                .get(0);
        assertThat(tuple(rand.kind(), rand.position().line())).isEqualTo(tuple(Loss.Kind.CONTENTION, 11));
    }

    /** The array is too large to compute, and the loop too long to run. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    if (huge[i] < 0) printf("no");
                    if (huge[i] < 0) complain();
                    if (huge[i] < 0) continue; free(malloc(8));
                    n += huge[i] < 0 && rand();
                    n += rand();
                    """)
    void callsForceNoDataAndKeepClosedForms(String statement) {
        String body = "long *huge = malloc(80000000000); @parallel for;; for (long i = 0; i < 10000000000; i++) {"
                + " huge[i] = i; " + statement + " }";
        long calls = statement.equals("n += rand();") ? 10_000_000_000L : 0;
        assertThat(model(HOST + OVERHEADS, 2, body).run().makespanNs()).isEqualTo(10 + 400 + 100 * calls);
    }

    /**
     * A byte takes 1 ns, and the array has 8,192 in 1,024 elements. Filling a copy moves it once, copying twice and
     * combining three times. LLVM's larger team has a barrier of its own, of 600 ns.
     */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    2 | spec | firstprivate(big)  | 16384
                    4 | spec | reduction(+ : x)   | 916
                    4 | llvm | reduction(+ : x)   | 205
                    8 | llvm | reduction(+ : x)   | 996
                    4 | spec | reduction(+ : big) | 107316
                    4 | llvm | reduction(+ : big) | 16512
                    8 | llvm | reduction(+ : big) | 107396
                    1 | llvm | reduction(+ : big) | 32768
                    """)
    void privateCopiesAreFilledAndCombined(int threads, String profile, String clause, long ns) {
        String host = HOST + OVERHEADS + ", core_bandwidth: 1 GB/s";
        Simulation region =
                model(host, threads, "@parallel " + clause + ";; {}").profile(profile(profile));
        assertThat(run(region).makespanNs() - time(host, threads, "@parallel;; {}"))
                .isEqualTo(ns);
    }

    @Test
    void aTasksCreatorMakesItsCopies() {
        String host = HOST + ", core_bandwidth: 1 GB/s";
        assertThat(time(host, 4, "@parallel;; @masked;; EACH { @task firstprivate(big);; {} }"))
                .isCloseTo(1000L * 16384, withinPercentage(0.1));
    }

    @Test
    void anUndeferredTaskCostsAsADeferredOneUnlessTheMachineSaysOtherwise() {
        String body = "@parallel;; EACH { @task if(0);; {} }";
        assertThat(time("overheads: {task: 200 ns}", 2, body)).isEqualTo(200_000);
        assertThat(time("overheads: {task: 200 ns, undeferred: 30 ns}", 2, body))
                .isEqualTo(30_000);
    }

    @Test
    void theSharedCounterIsOneLine() {
        assertThat(inRegion(17, "spec", "@for schedule(dynamic) nowait;; EACH {}"))
                .isEqualTo(999 * 20 + 100);
        assertThat(inRegion(2, "spec", "@for schedule(dynamic) nowait;; EACH work(900);"))
                .isEqualTo(500 * (100 + 900) + 5);
    }

    @Test
    void aStealMovesTwoLines() {
        assertThat(inRegion(2, "spec", "@masked;; { @task;; work(5000); work(1000); }"))
                .isEqualTo(200 + 200 + 5000);
    }

    @Test
    void withoutTheKeysNothingIsCharged() {
        String body = "@parallel reduction(+ : big) firstprivate(some);; { @atomic;; n += rand(); @critical;; n++; }";
        assertThat(time("cores: 4, core_bandwidth: 1 GB/s", 4, body)).isZero();
    }

    @Test
    void aBadUnitIsRefusedAtItsLine() {
        assertThatThrownBy(() -> Models.machine("host:\n  overheads:\n    atomic: 5 GB"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("machine.yaml:3");
    }
}
