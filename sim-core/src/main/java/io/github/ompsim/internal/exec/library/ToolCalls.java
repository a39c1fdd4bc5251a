package io.github.ompsim.internal.exec.library;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.internal.exec.memory.ToolView;
import io.github.ompsim.internal.ir.op.Routine;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** What the program asks of a native tool's process. */
public final class ToolCalls {
    /** That process. A thread is given by its number. */
    public interface Port {
        long call(int thread, long function, long[] integers, double[] reals, boolean real);

        /** The address there of a function or variable that the program shares with the tool, or 0. */
        long symbol(String name);

        /** The address there of one of the program's code pointers. */
        long code(long address);

        long frameAddress(int thread, int level);
    }

    /** Where stacks seem to be when no native tool has real ones. */
    private static final long STACKS = 0x7fe0_0000_0000L;

    private ToolCalls() {}

    public static long isNative(long function) {
        return ToolView.isNative(function) ? 1 : 0;
    }

    public static long call(Caller caller, long function) {
        return call(caller, function, false);
    }

    public static double callReal(Caller caller, long function) {
        return Double.longBitsToDouble(call(caller, function, true));
    }

    private static long call(Caller caller, long function, boolean real) {
        Port port = caller.libc.tool;
        ToolView view = caller.memory().tools();
        if (port == null || view == null || !ToolView.isNative(view.outward(function)))
            throw caller.bad("calls a function of the tool, which is not running");
        if (!isOnHost(caller)) throw new ModelFailure(caller.position(), "calls a function of the tool on a device");
        LongStream.Builder integers = LongStream.builder();
        DoubleStream.Builder reals = DoubleStream.builder();
        caller.libc.variadic.forEach(word -> integers.add(view.outwardWord(word)), reals);
        return port.call(
                thread(caller),
                view.outward(function),
                integers.build().toArray(),
                reals.build().toArray(),
                real);
    }

    /** Whether only the tool's C library can have allocated it. */
    static boolean isToolsOwn(Caller caller, long address) {
        ToolView view = caller.memory().tools();
        return view != null && view.isToolsOwn(address);
    }

    /** Calls {@code free} or {@code realloc} in the tool's process. */
    static long callHeap(Caller caller, String name, long... arguments) {
        Port port = Objects.requireNonNull(caller.libc.tool);
        if (!isOnHost(caller)) throw new ModelFailure(caller.position(), "frees the tool's memory on a device");
        return port.call(thread(caller), port.symbol(name), arguments, new double[0], false);
    }

    public static long label(Caller caller, long address) {
        return caller.libc.tool == null ? address : caller.libc.tool.code(address);
    }

    public static long frameAddress(Caller caller, long level) {
        Port port = caller.libc.tool;
        if (port != null && isOnHost(caller)) return port.frameAddress(thread(caller), (int) level);
        return STACKS - ((long) thread(caller) << 26) + 16 * level;
    }

    private static boolean isOnHost(Caller caller) {
        return caller.query(Routine.IS_INITIAL_DEVICE, 0, 0) != 0;
    }

    private static int thread(Caller caller) {
        return (int) caller.query(Routine.NATIVE_THREAD, 0, 0);
    }
}
