package io.github.ompsim.internal.exec.code;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.exec.code.linear.LinkedProgram;
import io.github.ompsim.internal.exec.library.Libc;
import io.github.ompsim.internal.exec.library.ToolCalls;
import io.github.ompsim.internal.exec.memory.Addresses;
import io.github.ompsim.internal.exec.memory.Memory;
import io.github.ompsim.internal.exec.memory.Origin;
import io.github.ompsim.internal.exec.memory.ToolView;
import io.github.ompsim.internal.ir.ImplicitCost;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import io.github.ompsim.ompt.CodePointer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One run's memory, library state and budget of steps. */
final class LoadedProgram implements Instance {
    private static final long[] NO_ARGUMENTS = {};

    /**
     * An endless loop may run this many more steps before it is reported, in case it meets a failure that tells the
     * user more.
     */
    private static final long STEPS_OF_GRACE = 10_000_000;

    private static final long ROUNDS_OF_GRACE = 20_000;

    /** Starting a task or a team's thread is not a step, but it takes time, so it uses up this many of those steps. */
    private static final long STEPS_PER_FRAME = 100;

    private static final long STEPS_PER_REPORT = 1 << 20;

    final LinkedProgram linked;
    final Memory memory;
    final Libc libc;
    final NestPrices prices;
    long steps;

    /** When {@link #steps} falls below this, it is time to report progress or to stop. */
    long mark;

    @Nullable
    IntConsumer trafficWatcher;

    @Nullable
    Accesses accessWatcher;

    @Nullable
    ThreadCosts costWatcher;

    /** The place of each site, if a native tool is attached. */
    CodePointer @Nullable [] places;

    private ToLongFunction<String> toolSymbols = name -> 0;
    private @Nullable Position endless;
    private final CompiledProgram program;
    private final Launch launch;
    private final Map<Double, long[]> timesByRate = new HashMap<>();
    private final Map<Integer, long[]> globalsBySpace = new HashMap<>();

    LoadedProgram(CompiledProgram program, LinkedProgram linked, Launch launch) {
        this.program = program;
        this.linked = linked;
        this.launch = launch;
        this.prices = launch.prices();
        this.steps = launch.maxSteps();
        this.mark = Math.max(0, steps - STEPS_PER_REPORT);
        this.memory = new Memory(launch.maxMemory(), linked.unified());
        memory.progress = launch.progress();
        Libc.allocateGlobals(memory);
        for (LinkedProgram.Global global : linked.globals()) memory.allocate(HOST, global.bytes(), global.origin());
        Origin literal = new Origin(Origin.Kind.LITERAL, "a string literal", null);
        for (String text : linked.literals()) memory.allocate(text.getBytes(StandardCharsets.ISO_8859_1), literal);
        this.libc = new Libc(
                launch.seed(),
                launch.environment(),
                launch.data(),
                launch.out(),
                launch.err(),
                launch.notes(),
                launch.progress(),
                launch.tables());
    }

    @Override
    public CallStack main() {
        initialise(linked.hostInitialiser(), scratch(HOST));
        ToolView tools = memory.tools();
        if (tools != null) share(tools);
        List<String> environment = new ArrayList<>();
        for (Map.Entry<String, String> entry : new TreeMap<>(launch.environment()).entrySet()) {
            environment.add(entry.getKey() + "=" + entry.getValue());
        }
        long[] arguments = {launch.arguments().size(), strings("argv", launch.arguments()), strings("envp", environment)
        };
        return new CallStack(this, linked.main(), arguments, linked.exit());
    }

    /** The tool has started by now, so its variables keep their values and not those of the static initialisers. */
    private void share(ToolView tools) {
        linked.toolVariables().forEach((name, address) -> {
            long inTool = toolSymbols.applyAsLong(name);
            if (inTool != 0) tools.shareVariable(address, inTool);
        });
        for (int i = 0; i < linked.targetNames().size(); i++) {
            long inTool = toolSymbols.applyAsLong(linked.targetNames().get(i));
            if (inTool != 0) tools.shareFunction(Addresses.FUNCTIONS + i, inTool);
        }
    }

    @Override
    public ToolView shareWithTools() {
        return memory.shareWithTools();
    }

    @Override
    public List<CodePointer> link(ToolCalls.Port tool, ToLongFunction<String> symbols) {
        libc.tool = tool;
        toolSymbols = symbols;
        // A stack tells lines apart, not columns. An outlined function is named after its own, with a suffix.
        Map<CodePointer, CodePointer> lines = new HashMap<>();
        CodePointer[] all = new CodePointer[linked.sites().length];
        for (int site = 0; site < all.length; site++) {
            Position at = linked.sites()[site];
            String name = linked.siteFunctions().get(site);
            int suffix = name.indexOf('.');
            var line = new CodePointer(1, at.file(), at.line(), 0, suffix < 0 ? name : name.substring(0, suffix));
            all[site] = lines.computeIfAbsent(line, first -> first);
        }
        places = all;
        return List.of(all);
    }

    @Override
    public void watchCosts(ThreadCosts watcher) {
        costWatcher = watcher;
    }

    private long strings(String name, List<String> texts) {
        Origin origin = new Origin(Origin.Kind.CONSTANT, "'" + name + "'", null);
        long array =
                memory.allocate(HOST, (texts.size() + 1L) * Long.BYTES, origin).address();
        for (int i = 0; i < texts.size(); i++) {
            long text = memory.allocate(texts.get(i).getBytes(StandardCharsets.UTF_8), origin);
            writePointer(array + (long) i * Long.BYTES, text, linked.sites()[0]);
        }
        return array;
    }

    /** Runs static initialisers, which take no time. */
    void initialise(int procedure, Context context) {
        if (procedure == LinkedProgram.NONE) return;
        long picos = context.picos;
        long bytes = context.bytes;
        new CallStack(this, procedure, NO_ARGUMENTS, linked.exit()).resume(context);
        context.picos = picos;
        context.bytes = bytes;
    }

    private Context scratch(int space) {
        return context(space, new Rates(1, Double.POSITIVE_INFINITY), new Queries() {
            @Override
            public long answer(Routine routine, long first, long second) {
                throw new BadInputException("a static initialiser may not call " + routine);
            }

            @Override
            public double picos(ImplicitCost cost, long count) {
                return 0;
            }
        });
    }

    @Override
    public Context context(int space, Rates rates, Queries queries) {
        return new Context(this, space, rates, queries);
    }

    @Override
    public List<Position> sites() {
        return List.of(linked.sites());
    }

    @Override
    public void watchTraffic(IntConsumer watcher) {
        trafficWatcher = watcher;
    }

    @Override
    public void watchAccesses(Accesses watcher) {
        accessWatcher = watcher;
    }

    @Override
    public long extent(long address) {
        return memory.extent(address);
    }

    long[] times(double flopsPerSecond) {
        long[] times = timesByRate.get(flopsPerSecond);
        if (times == null) {
            times = new long[linked.flops().length];
            for (int i = 0; i < times.length; i++) {
                times[i] = Math.round(Context.picos((double) linked.flops()[i], flopsPerSecond));
            }
            timesByRate.put(flopsPerSecond, times);
        }
        return times;
    }

    /** Where the {@code declare target} variables are in a space: on the host, until they are placed or linked. */
    long[] globals(int space) {
        long[] addresses = globalsBySpace.get(space);
        if (addresses == null) {
            addresses = new long[linked.movable().size()];
            for (int i = 0; i < addresses.length; i++)
                addresses[i] = linked.movable().get(i).address();
            globalsBySpace.put(space, addresses);
        }
        return addresses;
    }

    @Override
    public List<Placed> place(int device) {
        List<Placed> placed = new ArrayList<>();
        long[] addresses = globals(device);
        for (int i = 0; i < addresses.length; i++) {
            LinkedProgram.Global global = linked.movable().get(i);
            if (global.linked()) continue;
            addresses[i] =
                    memory.allocate(device, global.bytes(), global.origin()).address();
            placed.add(new Placed(global.address(), addresses[i], global.bytes()));
        }
        initialise(linked.deviceInitialiser(), scratch(device));
        return placed;
    }

    @Override
    public void link(int device, long hostBase, long deviceBase) {
        List<LinkedProgram.Global> movable = linked.movable();
        for (int i = 0; i < movable.size(); i++) {
            if (movable.get(i).linked() && movable.get(i).address() == hostBase) globals(device)[i] = deviceBase;
        }
    }

    @Override
    public long allocate(int space, long bytes, String name) {
        return memory.allocateUnwritten(space, bytes, new Origin(Origin.Kind.HEAP, "'" + name + "'", null))
                .address();
    }

    @Override
    public void free(long address, Position at) {
        memory.free(address, at);
    }

    @Override
    public void copy(long to, long from, long bytes, Position at) {
        memory.copy(to, from, bytes, at);
    }

    @Override
    public void check(long address, long bytes, String name, Position at) {
        memory.check(address, bytes, name, at);
    }

    @Override
    public long readPointer(long address, Position at) {
        return memory.read(Memory.ANY, address, Long.BYTES, at);
    }

    @Override
    public void writePointer(long address, long value, Position at) {
        memory.write(Memory.ANY, address, Long.BYTES, value, at);
    }

    @Override
    public boolean isPinned(long address) {
        return memory.isPinned(address);
    }

    @Override
    public long visible(long address) {
        return memory.visible(address);
    }

    @Override
    public long visibleOnStack(long address, int thread, Function<Position, ?> places) {
        return memory.visibleOnStack(address, thread, places);
    }

    Frame frame(int procedure) {
        if (endless != null) steps -= STEPS_PER_FRAME;
        return program.prototype(procedure).fresh();
    }

    void endless(Position loop) {
        endless = loop;
        steps = Math.min(steps, STEPS_OF_GRACE) - STEPS_OF_GRACE / ROUNDS_OF_GRACE;
    }

    void passed(Position at, Op.@Nullable Next loop) {
        if (steps < 0) throw outOfSteps(at);
        mark = Math.max(0, steps - STEPS_PER_REPORT);
        String obstacle = loop == null ? null : program.obstacle(loop);
        if (loop == null || obstacle == null)
            launch.progress().computing(at, "it is not an irregular worksharing loop, or --execute is given");
        else
            launch.progress()
                    .computing(
                            new Position(
                                    loop.code().file(),
                                    loop.code().line(),
                                    loop.code().column()),
                            obstacle);
    }

    private BadInputException outOfSteps(Position at) {
        if (endless != null) {
            return new BadInputException(
                    endless,
                    "this is an endless loop: the run would pass its limit of " + launch.maxSteps()
                            + " steps, and any other that --max-steps sets");
        }
        return new BadInputException(
                at,
                "the run passes its limit of " + launch.maxSteps()
                        + " steps here; if this is not an endless loop, --max-steps raises the limit");
    }
}
