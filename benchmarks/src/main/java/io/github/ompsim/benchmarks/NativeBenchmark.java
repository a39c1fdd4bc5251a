package io.github.ompsim.benchmarks;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Program;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.nativetools.NativeRun;
import io.github.ompsim.nativetools.NativeTool;
import io.github.ompsim.nativetools.Sanitizer;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.profile.Profile;
import java.io.IOException;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** Callbacks a second into a native tool, and whole runs a second. Each simulation starts a host of its own. */
@State(Scope.Benchmark)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsAppend = "-XX:+UseSerialGC")
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class NativeBenchmark {
    private static final int LONG_LOOP = 2_000_000;
    private static final int SHORT_LOOP = 100_000;
    private static final int TINY_LOOP = 20;
    private static final int TASKS = 80_000;

    @Param({"NONE", "ADDRESS", "THREAD"})
    public Sanitizer sanitizer;

    private NativeTool tool;
    private NativeTool listener;
    private Program tasks;
    private Program longLoop;
    private Program shortLoop;
    private Program tinyLoop;

    @Setup
    public void prepare() throws IOException {
        tool = NativeTool.prepare(Path.of("tools/counter.c"), sanitizer, Profile.Abi.OPENMP_5, System.getenv());
        listener = NativeTool.prepare(Path.of("tools/listener.c"), sanitizer, Profile.Abi.OPENMP_5, System.getenv());
        tasks = new CReader().define("N", Integer.toString(TASKS)).parse("tasks.c", """
                #include "ompsim.h"
                void step(void) {
                #pragma omp task
                  work(US);
                #pragma omp critical
                  work(US);
                #pragma omp taskwait
                }
                int main(void) {
                  for (int region = 0; region < N / 20; region++)
                #pragma omp parallel
                    for (int i = 0; i < 20; i++) step();
                }""");
        longLoop = loop(LONG_LOOP);
        shortLoop = loop(SHORT_LOOP);
        tinyLoop = loop(TINY_LOOP);
    }

    /** The iterations take equally long, so two threads strictly take turns. */
    private static Program loop(int iterations) {
        return new CReader().define("N", Integer.toString(iterations)).parse("loop.c", """
                #include "ompsim.h"
                int main(void) {
                #pragma omp parallel for schedule(dynamic, 1)
                  for (int i = 0; i < N; i++) work(US);
                }""");
    }

    @TearDown
    public void close() throws IOException {
        tool.close();
        listener.close();
    }

    @Benchmark
    @OperationsPerInvocation(LONG_LOOP)
    public void callbacksOnOneThread() throws IOException {
        run(longLoop, 1, LONG_LOOP);
    }

    @Benchmark
    @OperationsPerInvocation(SHORT_LOOP)
    public void callbacksThatChangeThread() throws IOException {
        run(shortLoop, 2, SHORT_LOOP);
    }

    /** A task has about ten callbacks, and at most of them its thread's task, state or stack has changed. */
    @Benchmark
    @OperationsPerInvocation(TASKS)
    public void tasksUnderLlvm() throws IOException {
        run(listener, Simulation.of(tasks).profile(Profile.LLVM_22).threads(1), Callback.TASK_CREATE, TASKS);
    }

    @Benchmark
    @Threads(2)
    public void runsOnTwoCores() throws IOException {
        run(tinyLoop, 4, TINY_LOOP);
    }

    private void run(Program program, int threads, int chunks) throws IOException {
        run(tool, Simulation.of(program).threads(threads), Callback.DISPATCH, chunks);
    }

    /** Fails unless the tool got every callback of this kind. */
    private static void run(NativeTool tool, Simulation simulation, Callback<?> kind, int count) throws IOException {
        try (NativeRun run = tool.newRun()) {
            simulation.machine(Machine.ideal()).tool(run.tool()).run();
            long calls = requireNonNull(run.times().get(kind)).calls();
            if (calls != count) throw new IllegalStateException(calls + " of " + count + " calls of " + kind.name());
        }
    }
}
