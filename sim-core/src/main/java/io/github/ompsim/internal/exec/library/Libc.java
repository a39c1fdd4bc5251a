package io.github.ompsim.internal.exec.library;

import io.github.ompsim.Position;
import io.github.ompsim.Progress;
import io.github.ompsim.internal.exec.memory.Addresses;
import io.github.ompsim.internal.exec.memory.Memory;
import io.github.ompsim.internal.exec.memory.Origin;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.passes.table.Tables;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the library remembers during one run. */
public final class Libc {
    /** The library's variables, which are the first objects in memory. */
    enum Global {
        STDIN(Scalar.LONG, Streams.STDIN),
        STDOUT(Scalar.LONG, Streams.STDOUT),
        STDERR(Scalar.LONG, Streams.STDERR),
        OPTARG(Scalar.LONG, 0),
        OPTIND(Scalar.INT, 1),
        OPTERR(Scalar.INT, 1),
        OPTOPT(Scalar.INT, '?'),
        ERRNO(Scalar.INT, 0);

        final Scalar type;
        private final long initial;

        Global(Scalar type, long initial) {
            this.type = type;
            this.initial = initial;
        }

        long address() {
            return Addresses.ofStatic(ordinal());
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static final int GLOBALS = Global.values().length;

    final long seed;
    final Map<String, String> environment;
    final Streams streams;
    final Progress progress;
    final Tables tables;

    /** Null unless a native tool is attached. */
    public ToolCalls.@Nullable Port tool;

    final VariadicArguments variadic = new VariadicArguments();
    final Map<String, Long> constants = new HashMap<>();
    /** The tables that {@code measured} has read, by call site, with the literal that named each. */
    final Map<Integer, Draws.Named> tablesBySite = new HashMap<>();

    final Randoms randoms = new Randoms();
    final Options.State options = new Options.State();

    @Nullable
    String affinityFormat;

    /** Where {@code strtok} goes on. */
    long token;
    /** The {@code struct tm} that {@code gmtime} returns, or 0 until it has. */
    long calendar;

    public Libc(
            long seed,
            Map<String, String> environment,
            DataFiles data,
            OutputStream out,
            OutputStream err,
            Consumer<String> notes,
            Progress progress,
            Tables tables) {
        this.seed = seed;
        this.environment = new HashMap<>(environment);
        this.progress = progress;
        affinityFormat = environment.get("OMP_AFFINITY_FORMAT");
        this.streams = new Streams(data, out, err, notes);
        this.tables = tables;
    }

    /** Must come before any other allocation. */
    public static void allocateGlobals(Memory memory) {
        Position nowhere = new Position("", 0, 0);
        for (Global global : Global.values()) {
            memory.allocate(
                    Memory.HOST, global.type.size(), new Origin(Origin.Kind.CONSTANT, "'" + global + "'", null));
            memory.write(Memory.HOST, global.address(), (int) global.type.size(), global.initial, nowhere);
        }
    }

    /** The address of one of the library's variables, or 0 if it has none of that name. */
    public static long global(String name) {
        for (Global global : Global.values()) {
            if (global.toString().equals(name)) return global.address();
        }
        return 0;
    }
}
