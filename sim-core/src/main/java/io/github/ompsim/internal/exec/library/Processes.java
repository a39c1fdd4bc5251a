package io.github.ompsim.internal.exec.library;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.internal.ir.op.Routine;

/** The program as a process. What it learns of its surroundings is the same on every computer. */
@SuppressWarnings("DoNotCallSuggester") // Compiled code calls the methods that always throw.
public final class Processes {
    static final String HOST_NAME = "ompsim";
    private static final int SC_CLK_TCK = 2;
    private static final int SC_PAGESIZE = 30;
    private static final int SC_NPROCESSORS_CONF = 83;
    private static final int SC_NPROCESSORS_ONLN = 84;
    private static final int SC_LEVEL1_DCACHE_LINESIZE = 190;
    private static final int SC_LEVEL2_CACHE_LINESIZE = 193;
    private static final int SC_LEVEL3_CACHE_LINESIZE = 196;
    private static final int MADV_WILLNEED = 3;
    private static final int MADV_HUGEPAGE = 14;
    private static final int MADV_NOHUGEPAGE = 15;

    private Processes() {}

    public static void abort(Caller caller) {
        throw new ModelFailure(caller.position(), "the program aborts");
    }

    public static void assertFail(Caller caller, long condition) {
        throw new ModelFailure(caller.position(), "assertion failed: " + caller.unicode(condition));
    }

    public static long refuse(Caller caller, String name) {
        throw caller.bad("'" + name + "' is not supported: a simulated program has no processes, signals or handlers");
    }

    public static long undefined(Caller caller, String name) {
        throw caller.bad("'" + name + "' is defined neither by the program nor by ompsim's library");
    }

    public static void progress(Caller caller, long iteration) {
        caller.libc.progress.iteration(caller.position(), iteration);
    }

    public static long schedGetcpu(Caller caller) {
        return caller.query(Routine.PROCESSOR, 0, 0);
    }

    public static long getpid() {
        return 1000;
    }

    public static long getpagesize() {
        return 4096;
    }

    public static long sysconf(Caller caller, long name) {
        return switch ((int) name) {
            case SC_CLK_TCK -> 100;
            case SC_PAGESIZE -> getpagesize();
            case SC_NPROCESSORS_CONF, SC_NPROCESSORS_ONLN -> caller.query(Routine.GET_NUM_PROCS, 0, 0);
            case SC_LEVEL1_DCACHE_LINESIZE, SC_LEVEL2_CACHE_LINESIZE, SC_LEVEL3_CACHE_LINESIZE -> 64;
            default -> {
                if (name < 0) yield -1;
                throw caller.bad("sysconf(" + name + ") is not supported");
            }
        };
    }

    /** Advice on the pattern of access or on huge pages changes no value. Other advice may drop the contents. */
    public static long madvise(Caller caller, long address, long bytes, long advice) {
        if ((advice >= 0 && advice <= MADV_WILLNEED) || advice == MADV_HUGEPAGE || advice == MADV_NOHUGEPAGE) return 0;
        throw caller.bad("madvise's advice " + advice + " is not supported");
    }

    public static long mallopt(long parameter, long value) {
        return 1;
    }

    /** Answers that no memory was returned to the system. */
    public static long mallocTrim(long kept) {
        return 0;
    }

    public static long isatty(long descriptor) {
        return 0;
    }

    public static long gethostname(Caller caller, long buffer, long size) {
        if (size <= HOST_NAME.length()) return -1;
        caller.put(buffer, HOST_NAME);
        return 0;
    }
}
