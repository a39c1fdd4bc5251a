package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.CallbackCosts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file that is both program and tool, and the ways of building a tool from its source. */
class OneFileTest {
    /** The file goes on to define {@code setup}. */
    private static final String START = """
            #include <omp-tools.h>
            #include <omp.h>
            #include <stdint.h>
            #include <stdio.h>
            #include <string.h>
            static ompt_function_lookup_t lookup;
            #define OMPT(name) ((ompt_##name##_t)lookup("ompt_" #name))
            static int setup(void);
            static int init(ompt_function_lookup_t found, int host, ompt_data_t *data) { lookup = found; return setup(); }
            static void fini(ompt_data_t *data) { puts("finalize"); }
            ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
              static ompt_start_tool_result_t result = {init, fini, {0}};
              return &result;
            }
            """;

    private static final String NOTHING = "static int setup(void) { return 1; }\n";

    @TempDir
    Path dir;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(dir.resolve(name).resolveSibling(""));
        return Files.writeString(dir.resolve(name), text);
    }

    private static Outcome ompsim(Object... words) {
        Programs.need("cc");
        String cache = Path.of("target/cache").toAbsolutePath().toString();
        return Outcome.in(Map.of("PATH", "/usr/bin:/bin", "XDG_CACHE_HOME", cache), words);
    }

    private Outcome run(String text, Object... options) throws IOException {
        Path file = write("repro.c", START + text);
        return ompsim("run", file, "--tool", file, "--threads", 2, "--quiet", options);
    }

    @Test
    void mainCallsEntryPointsAndUsesWhatTheyReturn() throws IOException {
        Outcome outcome = run("""
                static void begin(ompt_thread_t type, ompt_data_t *thread) { thread->value = 7 * type; }
                static int setup(void) { return OMPT(set_callback)(ompt_callback_thread_begin, (ompt_callback_t)begin); }
                int main(void) {
                #pragma omp parallel
                #pragma omp masked filter(1)
                  {
                    int number, next;
                    ompt_frame_t *frame;
                    const char *name;
                    OMPT(get_task_info)(0, NULL, NULL, &frame, NULL, &number);
                    OMPT(enumerate_states)(ompt_state_undefined, &next, &name);
                    ompt_frame_t copy = *frame;
                    OMPT(get_thread_data)()->value++;
                    printf("%d %d %s %d\\n", number, (int)OMPT(get_thread_data)()->value, name, !copy.enter_frame.ptr);
                  }
                  OMPT(finalize_tool)();
                  puts("after");
                }""");
        assertThat(outcome.succeeds().out()).isEqualTo("1 15 ompt_state_work_serial 1\nfinalize\nafter\n");
    }

    @Test
    void bothSeeOneCopyOfTheirVariablesAndFunctions() throws IOException {
        Outcome outcome = run("""
                #include <pthread.h>
                static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
                static int regions, step = 1;
                static void *seen;
                static ompt_wait_id_t id;
                static int calls(void) { static int count; return ++count; }
                static double scaled(double by, char *text) {
                  pthread_mutex_lock(&guard);
                  sprintf(text, "%d regions", regions);
                  pthread_mutex_unlock(&guard);
                  return by * regions;
                }
                static void region(void) { regions += step; calls(); }
                static void lock(ompt_mutex_t kind, unsigned hint, unsigned impl, ompt_wait_id_t wait) { seen = (void *)(id = wait); }
                static int setup(void) { return OMPT(set_callback)(ompt_callback_parallel_begin, region); }
                int main(void) {
                  for (; step < 4; step++) {
                #pragma omp parallel
                    {}
                  }
                  OMPT(set_callback)(ompt_callback_lock_init, (ompt_callback_t)lock);
                  omp_lock_t mutex;
                  omp_init_lock(&mutex);
                  char text[20];
                  double half = scaled(0.5, text);
                  printf("%d %g %s %d %d %d\\n", regions, half, text, calls(), seen == &mutex, id == (uintptr_t)&mutex);
                }""");
        assertThat(outcome.succeeds().out()).isEqualTo("6 3 6 regions 4 1 1\nfinalize\n");
    }

    @Test
    void aCrashInTheToolsFunctionHasItsStack() throws IOException {
        run("""
                static int *volatile counter;
                static void bump(void) { ++*counter; }
                static int setup(void) { return OMPT(set_callback)(ompt_callback_flush, bump); }
                int main(void) { bump(); }""").fails(1, "failed in a call from the program on thread 0", "SIGSEGV", "  at bump (");
    }

    @Test
    void aThreadLocalVariableCannotBeShared() throws IOException {
        run("static _Thread_local int own;\nstatic int setup(void) { return own = 1; }\nint main(void) { return own; }")
                .fails(2, "cannot share the thread-local 'own'");
    }

    @Test
    void theToolsSourceGetsMacrosAndDirectories() throws IOException {
        write("headers/word.h", "#define WORD \"found\"\n");
        Path model = write("m.c", "int main(void) {}");
        String body = "#include <word.h>\nstatic int setup(void) { return printf(\"%s %d\\n\", WORD, LEVEL); }";
        Object[] options = {"--quiet", "-I", dir.resolve("headers"), "-D", "LEVEL=3"};
        assertThat(ompsim("run", model, "--tool", write("t.c", START + body), options)
                        .succeeds()
                        .out())
                .isEqualTo("found 3\nfinalize\n");
        Programs.need("c++");
        Path cpp = write("t.cpp", "#include <string>\n" + START + body.replace("WORD", "std::string(WORD).c_str()"));
        assertThat(ompsim("run", model, "--tool", cpp, options).succeeds().out())
                .isEqualTo("found 3\nfinalize\n");
    }

    @Test
    void aToolMayUseAtomicsThatNeedTheirLibrary() throws IOException {
        Path tool = write("t.c", START + "static _Atomic double sum;\nstatic int setup(void) { return sum += 1.5; }");
        ompsim("run", write("m.c", "int main(void) {}"), "--tool", tool).succeeds();
    }

    @Test
    void aLibraryThatTheToolLoadsKeepsItsSymbols() throws Exception {
        Programs.need("cc");
        Path second = write("second.c", "int who(void) { return 2; }\nint ask(void) { return who(); }");
        var compiler = new ProcessBuilder("cc", "-shared", "-fPIC", second.toString(), "-o", dir + "/second.so");
        assertThat(compiler.start().waitFor()).isZero();
        Outcome outcome = run("""
                #include <dlfcn.h>
                int who(void) { return 1; }
                static int setup(void) { return printf("%d\\n", ((int (*)(void))dlsym(dlopen(SECOND, RTLD_LAZY), "ask"))()); }
                int main(void) {}""", "-D", "SECOND=\"" + dir + "/second.so\"");
        assertThat(outcome.succeeds().out()).isEqualTo("2\nfinalize\n");
    }

    @Test
    void theToolsStartCanBeLogged() throws IOException {
        assertThat(run(NOTHING + "int main(void) {}", "--env", "OMP_TOOL_VERBOSE_INIT=stdout")
                        .succeeds()
                        .out())
                .contains("current address space... Success.\nTool was started");
    }

    @Test
    void aLabelAndAFrameHaveAddressesInTheToolsProcess() throws IOException {
        Outcome outcome = run("""
                static const void *code, *entered;
                static void begin(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *region, unsigned n, int flags, const void *ra) {
                  code = ra;
                  entered = frame->enter_frame.ptr;
                }
                static int setup(void) { return OMPT(set_callback)(ompt_callback_parallel_begin, (ompt_callback_t)begin); }
                int main(void) {
                #pragma omp parallel for
                  { for (int i = 0; i < 2; i++) {} }
                  __asm__("nop");
                after:
                  printf("%d %d\\n", (uintptr_t)&&after - (uintptr_t)code < 256, (uintptr_t)__builtin_frame_address(0) - (uintptr_t)entered < 64);
                }""");
        assertThat(outcome.succeeds().out()).isEqualTo("1 1\nfinalize\n");
    }

    /** A handler that takes a fifth of the time makes a program last 1 / (1 - 0.2) times as long. */
    @Test
    void overheadCountsAHandlersCost() throws IOException {
        Path model = write("m.c", "#include \"ompsim.h\"\nint main(void) {\n#pragma omp parallel\nwork(800 * MS);\n}");
        Path table = write("costs.yaml", "callback_costs: {}\nsignals:\n  cost: 200 us\n  period: 1 ms\n");
        assertThat(Outcome.of("overhead", "--callback-cost", table, model, "--machine", "ideal", "--threads", 2)
                        .succeeds()
                        .out())
                .contains("+25.0%")
                .containsPattern("signal +2,000 +400 ms");

        Path tool = write("t.c", START + """
                #include <signal.h>
                #include <sys/time.h>
                static void spin(int signal) { for (double start = omp_get_wtime(); omp_get_wtime() < start + 50e-6;) {} }
                static int setup(void) {
                  signal(SIGPROF, spin);
                  return !setitimer(ITIMER_PROF, &(struct itimerval){{0, 10000}, {0, 10000}}, NULL);
                }""");
        ompsim("overhead", "--tool", tool, model, "--threads", 2, "--rounds", 2, "--save", table)
                .succeeds();
        CallbackCosts measured = CallbackCosts.read(table);
        assertThat(measured.signalPicos()).isGreaterThan(45_000_000);
        assertThat(measured.signalPeriodPicos()).isBetween(9_900_000_000L, 10_100_000_000L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "lookup(\"ompt_get_state\");"})
    void aPointersBytesEqualItsCast(String useOfTool) throws IOException {
        Outcome outcome = run(NOTHING + "int main(void) {" + useOfTool + """
                  int five = 5, *p = &five;
                  union { int *p; uintptr_t u; } x = {p};
                  uintptr_t copy;
                  memcpy(&copy, &p, sizeof p);
                  printf("%d %d ", x.u == (uintptr_t)p, copy == (uintptr_t)p);
                  x.u = (uintptr_t)p;
                  printf("%d %d\\n", x.p == p, *x.p);
                }""");
        assertThat(outcome.succeeds().out()).isEqualTo("1 1 1 5\nfinalize\n");
    }

    @Test
    void aStaticLocalOfASimulatedFunctionCannotBeShared() throws IOException {
        String text = """
                static int next(const char *format, ...) { static %s int id; return id; }
                static int setup(void) { return next("") + 1; }
                int main(void) { return next(""); }""";
        run(text.formatted("")).fails(2, "cannot share the static local 'id', since 'next'");
        run(text.formatted("const")).succeeds();
    }

    @Test
    void namesMeanWhatTheirScopeSays() throws IOException {
        Outcome outcome = run("""
                static _Thread_local int data, local, member, inner;
                static int total;
                static int compute(void) { static int calls; int work = 1; return calls += work; }
                static int setup(void) {
                  struct { int member; } local = {.member = 1};
                  for (int inner = 0, total = 0; inner < 2; inner++) local.member += total;
                  total = 7;
                  return local.member * compute();
                }
                int main(void) { printf("%d %d\\n", data + local + member + inner + total, compute()); }""");
        assertThat(outcome.succeeds().out()).isEqualTo("7 2\nfinalize\n");
    }

    @Test
    void theProgramMayFreeWhatTheToolAllocated() throws IOException {
        Outcome outcome = run("""
                #include <stdlib.h>
                static char *name(void) { static int n; char *text = malloc(8); sprintf(text, "r%d", n++); return text; }
                static int setup(void) { free(name()); return 1; }
                int main(void) { char *text = realloc(name(), 100); puts(strcat(text, "!")); free(text); }""");
        assertThat(outcome.succeeds().out()).isEqualTo("r1!\nfinalize\n");
    }

    @Test
    void theProgramMayHaveOtherFiles() throws IOException {
        Path file = write(
                "repro.c",
                START + NOTHING + "extern int n;\nint twice(int);\nint six(void) { return twice(n); }\n"
                        + "int main(void) { printf(\"%d\\n\", six()); }");
        Path other = write("other.c", "int n = 3;\nint twice(int x) { return 2 * x; }");
        assertThat(ompsim("run", file, other, "--tool", file, "--quiet")
                        .succeeds()
                        .out())
                .isEqualTo("6\nfinalize\n");
        ompsim("overhead", file, "--tool", file).fails(2, "one file as both model and tool");
    }

    @Test
    void processorClocksAndNodesAreThoseOfTheSimulatedThreads() throws IOException {
        Path tool = write("t.c", "#define _GNU_SOURCE\n" + START + """
                #include <pthread.h>
                #include <sched.h>
                #include <time.h>
                #include <unistd.h>
                static clockid_t clocks[2];
                static unsigned nodes[2], count;
                static void begin(void) { getcpu(NULL, &nodes[count]); pthread_getcpuclockid(pthread_self(), &clocks[count++]); }
                static void end(void) {
                  struct timespec used;
                  for (int i = 0; i < 2 && !clock_gettime(clocks[i], &used); i++)
                    printf("%.2f on %u, ", used.tv_sec + used.tv_nsec / 1e9, nodes[i]);
                  printf("%.2f\\n", (double)clock() / CLOCKS_PER_SEC);
                }
                static int setup(void) {
                  alarm(0);
                  OMPT(set_callback)(ompt_callback_thread_begin, begin);
                  return OMPT(set_callback)(ompt_callback_parallel_end, end);
                }""");
        Path model = write("m.c", """
                #include "ompsim.h"
                int main(void) {
                #pragma omp parallel num_threads(2) proc_bind(spread)
                  work(omp_get_thread_num() ? 500 * MS : 1000 * MS);
                }""");
        Path machine = write("m.yaml", "host:\n  cores: 4\n  numa:\n    domains: 2\n");
        Object[] options = {"--machine", machine, "--env", "OMP_PLACES=cores", "--tool-clock", "simulated", "--quiet"};
        assertThat(ompsim("run", model, "--tool", tool, options).succeeds().out())
                .isEqualTo("1.00 on 0, 0.50 on 1, 1.50\nfinalize\n");
    }

    @Test
    void aLibraryOfTheToolMaySetATimer() throws Exception {
        Programs.need("cc");
        Path source = write("sampler.c", """
                #include <signal.h>
                #include <stdio.h>
                #include <unistd.h>
                static void ring(int number) { puts("ring"); }
                void start(void) { signal(SIGALRM, ring); alarm(1); }""");
        var compiler = new ProcessBuilder("cc", "-shared", "-fPIC", source.toString(), "-o", dir + "/sampler.so");
        assertThat(compiler.start().waitFor()).isZero();
        String text = """
                #include <dlfcn.h>
                static void (*load(void))(void) { return (void (*)(void))dlsym(dlopen(LIBRARY, RTLD_LAZY), "start"); }
                static void flush(void) { static int calls; if (++calls == 2) load()(); }
                static int setup(void) { %s return OMPT(set_callback)(ompt_callback_flush, flush); }""";
        Path model = write("m.c", """
                #include "ompsim.h"
                int main(void) {
                #pragma omp parallel num_threads(2)
                  {
                #pragma omp flush
                    work(1500 * MS);
                  }
                }""");
        Object[] options = {"-D", "LIBRARY=\"" + dir + "/sampler.so\"", "--tool-clock", "simulated", "--quiet"};
        Path early = write("early.c", START + text.formatted("load();"));
        assertThat(ompsim("run", model, "--tool", early, options).succeeds().out())
                .isEqualTo("ring\nfinalize\n");
        ompsim("run", model, "--tool", write("late.c", START + text.formatted("")), options)
                .fails(2, "a time that the simulation has passed");

        Path pure = write("pure.c", START + "#include \"sampler.c\"\nstatic int setup(void) { start(); return 1; }");
        assertThat(ompsim("run", model, "--tool", pure, options).succeeds().err())
                .doesNotContain("never got");
    }
}
