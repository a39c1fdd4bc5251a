package io.github.ompsim;

import io.github.ompsim.internal.DeepStack;
import io.github.ompsim.internal.InternalFailure;
import io.github.ompsim.internal.driver.Run;
import io.github.ompsim.internal.driver.TreeProgram;
import io.github.ompsim.internal.passes.outline.Dialect;
import io.github.ompsim.internal.runtime.ompt.EventFilter;
import io.github.ompsim.internal.runtime.settings.Environment;
import io.github.ompsim.internal.runtime.settings.Settings;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.schedule.Schedules;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A program with the settings to run it under. Each setter returns this simulation, and nothing is read from the
 * process's environment.
 *
 * <pre>{@code
 * Result result = Simulation.of(program).machine(Machine.ideal()).threads(8).schedule("dynamic,4").run();
 * }</pre>
 */
public final class Simulation {
    /** The limit allows a team for each GPU of a large node, and is low enough to simulate if every thread starts a kernel. */
    private static final Map<String, String> NESTING = Map.of("OMP_MAX_ACTIVE_LEVELS", "2", "OMP_THREAD_LIMIT", "2048");

    private final TreeProgram program;
    private final Settings settings = new Settings();
    private @Nullable Machine chosenMachine;
    private boolean execute;
    private boolean hostOnly;

    private Simulation(Program program) {
        this.program = TreeProgram.of(program);
    }

    public static Simulation of(Program program) {
        return new Simulation(program);
    }

    /** The {@code OMP_*} variables that affect a simulation. */
    public static List<String> variables() {
        return Environment.VARIABLES;
    }

    /** The default is {@link Machines#standard()}. */
    public Simulation machine(Machine machine) {
        chosenMachine = machine;
        return this;
    }

    /** The default is {@link Profile#SPEC}. */
    public Simulation profile(Profile profile) {
        settings.profile = profile;
        return this;
    }

    /** Sets an {@code OMP_*} variable, or one for the program's {@code getenv}. {@link #run} checks its value. */
    public Simulation env(String name, String value) {
        settings.variables.put(name, value);
        return this;
    }

    /** The default team size, as {@code OMP_NUM_THREADS}. */
    public Simulation threads(int threads) {
        return env("OMP_NUM_THREADS", Integer.toString(teamSize(threads)));
    }

    /** The size of every outermost team on the host, whatever the program asks. */
    public Simulation forceThreads(int threads) {
        settings.forcedThreads = teamSize(threads);
        return this;
    }

    /** The schedule of {@code schedule(runtime)} loops, as {@code OMP_SCHEDULE}. */
    public Simulation schedule(String schedule) {
        return env("OMP_SCHEDULE", schedule);
    }

    /** The schedule of every worksharing loop on the host, whatever its clause says. */
    public Simulation forceSchedule(String schedule) {
        settings.forcedSchedule = schedule;
        return this;
    }

    /**
     * Runs the host's worksharing loop at a source line as if it had the clause {@code schedule(SCHEDULE)}, in place of
     * its own. The place is that of {@link Result.LoopTime#position}, whose column does not matter.
     */
    public Simulation schedule(Position loop, String schedule) {
        settings.loopSchedules.put(new Position(loop.file(), loop.line(), 0), schedule);
        return this;
    }

    /** The schedules that names refer to. The default is {@link Schedules#builtIn()}. */
    public Simulation schedules(Schedules schedules) {
        settings.schedules = schedules;
        return this;
    }

    /** The seed of the model's random draws. The default is 0. */
    public Simulation seed(long seed) {
        settings.seed = seed;
        return this;
    }

    /** Picks another legal interleaving: ties in time, and the runtime's free choices, go by this seed. */
    public Simulation shuffle(long seed) {
        settings.shuffle = OptionalLong.of(seed);
        return this;
    }

    /** Attaches a tool. What it throws ends the run as a {@link ToolFailure}. */
    public Simulation tool(Tool tool) {
        settings.tools.add(tool);
        return this;
    }

    /** Attaches a tool that is not under study, such as a trace writer: it hears first, and at no cost. */
    public Simulation observer(Tool tool) {
        settings.observers.add(tool);
        return this;
    }

    /** The simulated time of each delivery to a {@link #tool}, or with no tool of each callback. */
    public Simulation callbackPicos(long picos) {
        for (Callback<?> callback : Callback.values()) callbackPicos(callback, picos);
        return this;
    }

    /** The same for one kind of callback. */
    public Simulation callbackPicos(Callback<?> callback, long picos) {
        settings.callbackPicos[callback.ordinal()] = atLeast(0, picos, "a callback's cost");
        return this;
    }

    /** The same for each kind in a table. Any other is free. Its signals take their share of the speed of each of the host's cores. */
    public Simulation callbackCosts(CallbackCosts costs) {
        callbackPicos(0);
        settings.signalShare = costs.signalShare();
        costs.picos().forEach(this::callbackPicos);
        return this;
    }

    /** Whether to compute every value, not only those that can influence time or events. */
    public Simulation execute(boolean execute) {
        this.execute = execute;
        return this;
    }

    /**
     * Computes about this share of the iterations of each long irregular worksharing loop, and estimates the rest. The
     * {@link #seed} picks them. Below 1, the default, {@link #run} refuses tools, observers and {@link #execute}.
     */
    public Simulation sample(double fraction) {
        if (!(fraction > 0 && fraction <= 1))
            throw new BadInputException("a sample is a fraction above 0 and at most 1, not " + fraction);
        settings.sample = fraction;
        return this;
    }

    /** The needless copies among these losses, which a run with the same settings found, take no time and send no events. */
    public Simulation withoutCopies(List<Loss> losses) {
        settings.skippedCopies = List.copyOf(losses);
        return this;
    }

    /** Where this array has an element for each thread, by the thread's number, each is given a cache line of its own. */
    public Simulation padded(String array) {
        settings.paddedArray = array;
        return this;
    }

    /**
     * Whether to run the program as one would write it for the host: nothing is mapped, and each kernel is a {@code
     * parallel for}. It may take a run for each level of parallelism, so no tool sees it and its output is dropped.
     */
    public Simulation hostOnly(boolean hostOnly) {
        this.hostOnly = hostOnly;
        return this;
    }

    /** Who hears of what makes the run slow or large. By default nobody does. */
    public Simulation progress(Progress progress) {
        settings.progress = progress;
        return this;
    }

    /** The program's arguments, after its name. */
    public Simulation arguments(List<String> arguments) {
        settings.arguments = List.copyOf(arguments);
        return this;
    }

    /** Lets the program read files under a directory. By default it may read none. */
    public Simulation data(Path directory) {
        settings.data.directories.add(directory);
        return this;
    }

    /**
     * Who hears the name of each table or data file that the program asks for, as it spells it, before the file is read.
     * What the listener throws ends the run.
     */
    public Simulation reading(Consumer<String> listener) {
        settings.data.listener = listener;
        return this;
    }

    /** Where the program's standard output and standard error go. By default they are dropped. */
    public Simulation output(OutputStream out, OutputStream err) {
        settings.out = out;
        settings.err = err;
        return this;
    }

    /** The most steps that the run may really execute. */
    public Simulation maxSteps(long steps) {
        settings.maxSteps = atLeast(1, steps, "the step limit");
        return this;
    }

    /** The most bytes that computed values may take. The default is half the heap. */
    public Simulation maxMemory(long bytes) {
        settings.maxMemory = atLeast(1, bytes, "the memory limit");
        return this;
    }

    /**
     * Simulates the program from its start.
     *
     * @throws BadInputException if the program or a setting cannot be simulated
     * @throws ModelFailure if the program is at fault
     * @throws ToolFailure if a tool is
     * @throws IllegalStateException if ompsim is, as its message says
     */
    public Result run() {
        if (settings.sample < 1 && execute)
            throw new BadInputException("--sample skips iterations, but --execute needs them all");
        if (settings.sample < 1 && !(settings.tools.isEmpty() && settings.observers.isEmpty()))
            throw new BadInputException(
                    "--sample skips iterations, but a tool, a trace, a picture or --check needs every event");
        Machine machine = chosenMachine == null ? Machines.standard() : chosenMachine;
        if (!hostOnly) return run(machine.unifiedMemory() ? program.unified() : program, machine, settings);
        Machine host = machine.withGpus(List.of());
        List<TreeProgram> versions = program.onHost(machine.gpus().size());
        Result first = run(versions.get(0), host, settings.onHost(Map.of()));
        boolean twoLevels = versions.size() > 1;
        // The inner loops can only be the better ones to share if the outer ones leave threads short of work.
        // And a kernel that starts inside a parallel region gets one thread, unless regions may nest.
        boolean starved = first.loops().stream()
                .anyMatch(loop -> twoLevels
                        ? loop.iterations() / 8.0 < (double) loop.runs() * loop.threads()
                        : loop.threads() == 1);
        if (!starved) return first;
        Result second = run(versions.get(versions.size() - 1), host, settings.onHost(twoLevels ? Map.of() : NESTING));
        return second.makespanNs() < first.makespanNs() ? second : first;
    }

    private Result run(TreeProgram built, Machine machine, Settings chosen) {
        return DeepStack.call(() -> {
            try {
                boolean reports = EventFilter.reportsCombining(chosen.profile);
                var dialect = new Dialect(reports, reports && chosen.hearsReductions(), chosen.profile.isOpenMp6());
                var compiled = built.compiled(execute, chosen.sample < 1, machine, dialect);
                return new Run(built, compiled, machine).simulate(chosen);
            } catch (RuntimeException | AssertionError thrown) {
                InternalFailure.throwIfOurs(thrown);
                throw thrown;
            }
        });
    }

    private static int teamSize(int threads) {
        if (threads >= 1 && threads <= Machine.MAX_THREADS) return threads;
        throw new BadInputException(
                "a team has from 1 to " + Machine.MAX_THREADS + " threads (the limit), not " + threads);
    }

    private static long atLeast(long least, long value, String what) {
        if (value >= least) return value;
        throw new BadInputException(what + " must be at least " + least + ", not " + value);
    }
}
