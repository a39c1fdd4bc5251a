package io.github.ompsim.internal.runtime;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.Result;
import io.github.ompsim.internal.Pipeline;
import io.github.ompsim.internal.Summary;
import io.github.ompsim.internal.code.Executable;
import io.github.ompsim.internal.code.Instance;
import io.github.ompsim.internal.code.Launch;
import io.github.ompsim.internal.cost.Estimates;
import io.github.ompsim.internal.tree.Directive;
import io.github.ompsim.internal.tree.Expr;
import io.github.ompsim.internal.tree.Rewriter;
import io.github.ompsim.internal.tree.Stmt;
import io.github.ompsim.internal.tree.Unit;
import io.github.ompsim.internal.tree.Variable;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.profile.Profile;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One simulation, from loading the program to its result. It holds what the host and the kernels share. */
public final class Run {
    final Settings settings;
    final Machine machine;
    final Profile profile;
    final Environment environment;
    final Executable executable;
    final Instance instance;
    final Unit unit;
    final List<CodePointer> places;
    final LoopSchedules schedules;
    final Devices devices;
    final Losses losses = new Losses();
    final Copies copies = new Copies(this);
    final Profiler profiler;
    private final boolean estimated;
    private final Set<String> warnings = new LinkedHashSet<>();

    public Run(Pipeline.Compiled compiled, Unit unit, Settings settings) {
        this(
                compiled,
                unit,
                settings,
                new Profiler(measuring -> new Run(compiled, unit, settings.unobserved(), measuring).simulate()));
    }

    private Run(Pipeline.Compiled compiled, Unit unit, Settings settings, Profiler profiler) {
        this.profiler = profiler;
        this.settings = settings;
        this.unit = unit;
        machine = settings.machine == null ? Machines.standard() : settings.machine;
        estimated = compiled.counted() && Estimates.takeTimeOn(machine);
        profile = settings.profile;
        warnings.addAll(compiled.notes());
        environment = new Environment(settings.variables, machine, settings.schedules, this::warn);
        executable = compiled.executable();
        places = List.copyOf(compiled.places());
        List<String> argv = new ArrayList<>(settings.arguments);
        argv.add(0, unit.main().position().file());
        instance = executable.load(new Launch(
                settings.seed,
                argv,
                settings.variables,
                settings.data,
                settings.out,
                settings.err,
                this::warn,
                settings.progress,
                settings.maxSteps,
                settings.maxMemory,
                machine.host()));
        schedules = new LoopSchedules(this);
        devices = new Devices(this);
    }

    public Result simulate() {
        OmpRuntime host = new OmpRuntime(this, machine.host(), Instance.HOST);
        try {
            host.life.runProgram();
        } catch (ArithmeticException e) {
            BadInputException tooLong = new BadInputException("simulated time passes its limit of 106 days");
            tooLong.initCause(e);
            throw tooLong;
        }
        schedules.warnIfUnused();
        return result(host);
    }

    /** Whether the program has a device construct or routine, without which LLVM loads no offload library. */
    boolean usesDevices() {
        boolean[] found = {false};
        new Rewriter() {
            @Override
            public Stmt statement(Stmt statement) {
                found[0] |= statement instanceof Stmt.Construct construct
                        && construct.outermost().isDevice();
                return super.statement(statement);
            }

            @Override
            public Expr expression(Expr expression) {
                found[0] |= expression instanceof Expr.FunctionName name
                        && name.function().name().startsWith("omp_target_");
                return super.expression(expression);
            }
        }.unit(unit);
        return found[0];
    }

    /** Whether a compiler would build anything for a device. It leaves out a kernel whose {@code if} is always false. */
    boolean hasDeviceCode() {
        boolean[] found = {
            unit.globals().stream().anyMatch(global -> global.variable().is(Variable.Trait.ON_DEVICE))
        };
        new Rewriter() {
            @Override
            public Stmt statement(Stmt statement) {
                found[0] |= statement instanceof Stmt.Construct construct
                        && construct.outermost() == Directive.TARGET
                        && construct.clauses().stream()
                                .noneMatch(clause -> clause.name().equals("if")
                                        && !clause.words().contains("parallel")
                                        && clause.operands().get(0) instanceof Expr.Whole value
                                        && value.value() == 0);
                return super.statement(statement);
            }
        }.unit(unit);
        return found[0];
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    private Result result(OmpRuntime host) {
        long end = host.engine.now();
        for (OmpThread thread : host.pool.threads()) end = Math.max(end, thread.time());
        long makespan = nanos(end);
        List<Result.ThreadTime> threads = new ArrayList<>();
        double work = 0;
        for (OmpThread thread : host.pool.threads()) {
            if (thread.hidden) continue;
            work += (double) (thread.busy() - thread.lostToSharing())
                    * machine.host().speed(thread.processor);
            // A run that exits early leaves stretches and overheads that were counted and never finished.
            long busy = Math.min(makespan, nanos(thread.busy()));
            long overhead = Math.min(makespan - busy, nanos(thread.overhead()));
            threads.add(new Summary.ThreadRow(busy, makespan - busy - overhead, overhead));
        }
        List<Result.LoopTime> loops = host.worksharing.loopTimes();
        devices.all().forEach(DeviceState::blameLoneKernel);
        losses.endSerial(
                host.pool.threads().get(0), new Position(unit.main().position().file(), 0, 0), false);
        long serial = host.pool.threads().get(0).busy() - host.regions.busyInRegions();
        return new Summary(
                profile.name(),
                host.life.exitStatus(),
                makespan,
                nanos(serial),
                Math.round(work / 1000),
                Math.min(makespan, Math.round(balanced(host.pool.threads(), (double) serial, work) / 1000)),
                loops.stream().mapToLong(Result.LoopTime::chunks).sum(),
                host.tools.counts(),
                List.copyOf(threads),
                loops,
                devices.times(),
                losses.list(environment.icvs.threads),
                List.copyOf(warnings),
                estimated);
    }

    private double balanced(List<OmpThread> threads, double serial, double work) {
        double speed = threads.stream()
                .filter(thread -> !thread.hidden)
                .mapToInt(thread -> thread.processor)
                .distinct()
                .mapToDouble(machine.host()::speed)
                .sum();
        return serial + Math.max(0, work - serial * machine.host().speed(threads.get(0).processor)) / speed;
    }

    static long nanos(long picos) {
        return picos / 1000 + (picos % 1000 >= 500 ? 1 : 0);
    }

    static Position position(CodePointer code) {
        return new Position(code.file(), code.line(), code.column());
    }
}
