package io.github.ompsim.internal.exec.code;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.Position;
import io.github.ompsim.internal.exec.library.ToolCalls;
import io.github.ompsim.internal.exec.memory.ToolView;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.ompt.CodePointer;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.ToLongFunction;

/** A program that has been loaded: its memory and its library's state. */
public interface Instance {
    /** The number of the host's address space. A device's is its device number. */
    int HOST = -1;

    /** Runs the static initialisers and {@code main}, and ends with {@link Op.Exit}. */
    CallStack main();

    /** For one simulated thread, and with its own {@code threadprivate} variables. Cheap: kernels make many. */
    Context context(int space, Rates rates, Queries queries);

    /** The positions that compiled code refers to by number. */
    List<Position> sites();

    /** Host contexts made from now on tell the watcher of each site at which they are charged bytes. */
    void watchTraffic(IntConsumer watcher);

    /** Contexts made from now on, in every space, tell the watcher what each site accesses, even in a cache. */
    void watchAccesses(Accesses watcher);

    /** The bytes from the address to the end of its object. */
    long extent(long address);

    /** Gives the device its own initialised copy of each {@code ON_DEVICE} variable, for code that runs there. */
    List<Placed> place(int device);

    /** Tells code on the device where a variable that was just mapped is, if it is a {@code LINKED} global. */
    void link(int device, long hostBase, long deviceBase);

    /** Never 0. Memory takes room only once a computed value is stored in it. A device's starts unwritten. */
    long allocate(int space, long bytes, String name);

    void free(long address, Position at);

    /** Copies between any two address spaces. Memory that holds no computed value takes no time or room to copy. */
    void copy(long to, long from, long bytes, Position at);

    /** Throws {@link ModelFailure} unless the range lies in one live object. */
    void check(long address, long bytes, String name, Position at);

    /** Whether it lies in host memory that was allocated as pinned. */
    boolean isPinned(long address);

    /** For attaching pointers, in any space. */
    long readPointer(long address, Position at);

    void writePointer(long address, long value, Position at);

    /**
     * The address as tools should see it. Objects are laid out in the order in which they are first shown, so a trace
     * does not depend on the objects that slicing leaves out.
     */
    long visible(long address);

    /**
     * The same, but a local variable takes over the address of the last one in its place on this thread's stack.
     *
     * @param places gives equal answers for the declarations that share a place
     */
    long visibleOnStack(long address, int thread, Function<Position, ?> places);

    /** From now on the program prints the addresses that tools see. */
    ToolView shareWithTools();

    /**
     * Gives the call stacks that are made from now on a {@link Trail}, and returns the place of each site.
     *
     * @param tool answers the program's calls of a native tool
     * @param symbols gives the address in that tool of a function or variable that they share, or 0
     */
    List<CodePointer> link(ToolCalls.Port tool, ToLongFunction<String> symbols);

    /** Host contexts made from now on tell the watcher what they are about to charge. */
    void watchCosts(ThreadCosts watcher);

    /** As {@link Costs}, for the thread that answers these queries. */
    interface ThreadCosts {
        void charging(Queries thread, int site, double picos, double bytes);
    }

    /** Is told the bytes that the source reads and writes at a site. */
    interface Accesses {
        void accessed(int site, double bytes);
    }

    /** Is told the time and the memory traffic that a site is charged. */
    interface Costs {
        void charged(int site, double picos, double bytes);
    }

    /** A {@code declare target} variable. */
    record Placed(long host, long device, long bytes) {}
}
