package io.github.ompsim.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.ompsim.Simulation;
import io.github.ompsim.c.CPrinter;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.testsupport.internal.Fixtures;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The programs under {@code corners} print what gcc's build of them does on x86-64. */
class CornersTest {
    private static final String PRELUDE = """
            #include <errno.h>
            #include <float.h>
            #include <inttypes.h>
            #include <math.h>
            #include <omp.h>
            #include <stdarg.h>
            #include <stddef.h>
            #include <stdio.h>
            #include <stdlib.h>
            #include <string.h>
            #include <sys/time.h>
            #include <time.h>
            #include <unistd.h>
            #define I(value) printf("%s = %ld\\n", #value, (long)(value))
            #define EACH(i, n) for (int i = 0; i < (n); i++)
            """;

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "long-double",
                "types",
                "errno",
                "errno-paths",
                "errno-address",
                "system",
                "mappings",
                "atomics",
                "bit-fields",
                "complex"
            })
    void printsWhatGccsBuildPrints(String name) throws IOException, InterruptedException {
        String text = source(name);
        assertThat(Execution.output(Execution.of(text)).lines()).containsExactly(outputOfGcc(text));
    }

    @Test
    void slicingComputesTheCallsThatSetErrno() throws IOException, InterruptedException {
        String text = source("errno");
        assertThat(Execution.output(Execution.of(text).execute(false)).lines()).containsExactly(outputOfGcc(text));
    }

    @Test
    void aReprintedProgramKeepsItsValues() throws IOException, InterruptedException {
        String text = PRELUDE + """
                int main(void) {
                  long double x = 0.1L;
                  printf("%La %La %d %d\\n", x / 3, 1e4000L, div(7, 2).rem, isnormal((float)(x * 1e-39)));
                }
                """;
        assertThat(outputOfGcc(CPrinter.print(new CReader().parse("m.c", text))))
                .isEqualTo(outputOfGcc(text));
    }

    @Test
    void aTestOfErrnoComputesNoOtherMathematics() {
        Simulation simulation = Execution.of(PRELUDE + """
                double v[100000000];
                int main(void) {
                  errno = 0;
                  long n = strtol("100000000", 0, 10);
                  if (errno != 0) n = 0;
                  for (long i = 0; i < n; i++) v[i] = sqrt(v[i]) + erfl(i) * 0.1L;
                  if (!fopen("no such file", "r")) perror("open");
                }
                """);
        assertThat(Execution.output(simulation.execute(false).maxSteps(100)))
                .isEqualTo("open: No such file or directory\n");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void processorTimeAddsUpTheThreadsAndLeavesOutSleepAndWaiting(boolean execute) {
        Simulation simulation = Execution.of(PRELUDE + """
                void show(clockid_t clock) {
                  struct timespec time;
                  clock_gettime(clock, &time);
                  printf("%ld ", time.tv_nsec / 1000000);
                }
                int main(void) {
                  EACH(i, 100) usleep(1000);
                  work(5 * MS);
                #pragma omp parallel num_threads(3)
                  {
                    work((omp_get_thread_num() + 1) * MS);
                #pragma omp barrier
                #pragma omp masked filter(1)
                    show(CLOCK_THREAD_CPUTIME_ID);
                  }
                  show(CLOCK_THREAD_CPUTIME_ID), show(CLOCK_PROCESS_CPUTIME_ID), show(CLOCK_MONOTONIC);
                  while (clock() < 20000) {}
                  show(CLOCK_MONOTONIC);
                }
                """);
        assertThat(Execution.output(simulation.execute(execute))).isEqualTo("2 6 11 108 117 ");
    }

    /** A product of complex numbers is four real products and two sums. */
    @ParameterizedTest
    @CsvSource({
        "a[i] = a[i] * z, 6, 32",
        "a[i] += 2 * z, 4, 32",
        "z += conj(a[i]), 2, 16",
        "a[i] = creal(a[i]) + 1, 1, 24"
    })
    void complexArithmeticCostsItsRealOperations(String statement, long flops, long bytes) {
        String text = "#include <complex.h>\ndouble complex a[1000000], z;\n"
                + Slices.main("for (int i = 0; i < 1000000; i++) " + statement + ";");
        assertThat(Slices.quickly(Slices.FLOPS, text).result().makespanNs()).isEqualTo(flops * 1_000_000);
        assertThat(Slices.makespan(Slices.BYTES, text.replace("1000000", "10"))).isEqualTo(bytes * 10);
    }

    @Test
    void anAtomicMemberLeavesLoopsOverTheOthersTheirClosedForm() {
        String text =
                Slices.main("struct { _Atomic int n; double x; } s; for (int i = 0; i < 1000000000; i++) s.x += 2;");
        assertThat(Slices.quickly(Slices.FLOPS, text).result().makespanNs()).isEqualTo(1_000_000_000);
    }

    @Test
    void aMappedFileIsReadOnlyWhereItIsTouched() throws IOException {
        try (var file = new RandomAccessFile(directory.resolve("weights").toFile(), "rw")) {
            file.seek(1L << 30);
            file.write(new byte[] {3, 4});
        }
        Simulation simulation = Execution.of("""
                #include <fcntl.h>
                #include <sys/mman.h>
                #include <sys/resource.h>
                #include <sys/stat.h>
                int main(void) {
                  int file = open("weights", O_RDONLY), sum;
                  struct stat s;
                  fstat(file, &s);
                  long n = s.st_size - 4096;
                  char *w = mmap(0, n, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 4096);
                  close(file);
                  w[5] = 10;
                #pragma omp target map(to : w[1 : n - 1]) map(from : sum)
                  sum = w[5] + w[n - 1];
                  work(sum * MS);
                  struct rusage r;
                  getrusage(RUSAGE_SELF, &r);
                  printf("%ld %d %ld", s.st_size, w[n - 2], r.ru_utime.tv_usec / 1000);
                }
                """);
        assertThat(Execution.output(simulation.data(directory).maxMemory(1 << 21)))
                .isEqualTo("1073741826 3 14");
    }

    @Test
    void threadsOnOneCoreShareItsProcessorTime() {
        Simulation simulation = Execution.ofMain("""

                #pragma omp parallel num_threads(4)
                work(MS);
                printf("%ld", clock());
                """);
        assertThat(Execution.output(simulation.machine(Machines.parse("m.yaml", "host: {cores: 1}"))))
                .isEqualTo("4000");
    }

    private static String source(String name) throws IOException {
        return PRELUDE + Fixtures.resource(CornersTest.class, "corners/" + name + ".c");
    }

    private String[] outputOfGcc(String text) throws IOException, InterruptedException {
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "needs x86-64");
        return Fixtures.outputOfGcc(directory, text, "-w", "-fno-builtin", "-latomic")
                .lines()
                .toArray(String[]::new);
    }
}
