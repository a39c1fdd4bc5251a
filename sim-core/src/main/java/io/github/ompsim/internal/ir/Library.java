package io.github.ompsim.internal.ir;

import io.github.ompsim.internal.ir.Builtin.Kind;
import io.github.ompsim.internal.ir.Builtin.State;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The catalogue of the functions that a program may call without defining them. The names that are constants here are
 * for calls that passes insert, and are spelt so that no C program can use them.
 */
public final class Library {
    /** Reports the iteration of a convergence test. */
    public static final String PROGRESS = "loop.progress";

    /** Stands for a function that nobody defines, which is an error only if it is called. */
    public static final Builtin UNDEFINED = of("undefined", "Processes", Kind.REFUSED, "i:");

    /** Announces a loop's trip count to the cache model. */
    public static final String TRIP_COUNT = "a loop's trip count";

    /** Charges an {@link ImplicitCost}. */
    static final String IMPLICIT_COST = "an implicit cost";

    /** Ends an iteration of a loop that has no end. */
    public static final String ENDLESS = "an endless loop";

    /** Stands where a check is left out. */
    public static final String ASSUME = "an assumed check";

    /** Takes the result of output that shows a time. */
    public static final String SHOWS_TIME = "a timing line";

    /** The value of {@code errno} after a function of {@code math.h}. */
    public static final String ERRNO_AFTER_MATH = "errno after math";

    /** The value of {@code errno} after a function that sets it. */
    public static final String ERRNO_AFTER_CALL = "errno after a call";

    /** Stands for a function of {@code long double} that is an error only if its value is computed. */
    public static final Builtin ONLY_COSTED = of("onlyCosted", "", Kind.MATH, "x:x");

    private static final Pattern SERIES = Pattern.compile("a?(sin|cos|tan)h?|atan2|exp.*|log(|2|10|1p)|pow|cbrt|hypot");

    /** Stands where output that ends a line is left out. */
    public static final String LINE_END = "the end of a line";

    /** Calls a native tool's function, with the other arguments. The second form returns a {@code double}. */
    public static final String CALL_TOOL = "omp_ call of a tool";

    public static final String CALL_TOOL_REAL = "omp_ call of a tool for a double";

    /** Whether a pointer is to a native tool's function. */
    public static final String IS_NATIVE = "a native pointer";

    /** The address of the label that its argument names. */
    public static final String LABEL = "omp_ label";

    private Library() {}

    /** Null if the library has no such function. */
    public static @Nullable Builtin find(String name) {
        if (name.startsWith("__builtin_")) return find(name.substring("__builtin_".length()));
        Builtin found = model(name);
        if (found == null) found = math(name);
        if (found == null) found = tool(name);
        if (found == null) found = process(name);
        if (found == null) found = environmentAndDescriptors(name);
        if (found == null) found = heap(name);
        if (found == null) found = stdio(name);
        if (found == null) found = strings(name);
        if (found == null) found = stdlib(name);
        if (found != null || !(name.endsWith("f") || name.endsWith("l"))) return found;
        found = math(name.substring(0, name.length() - 1));
        return found != null && name.endsWith("l") && found.shape().contains("d") ? extended(found) : found;
    }

    /** A function's form for {@code long double}. */
    private static Builtin extended(Builtin plain) {
        String shape = plain.shape().replace('d', 'x');
        return switch (plain.name()) {
            case "erf", "erfc", "tgamma", "lgamma" -> ONLY_COSTED;
            case "signbit" -> plain;
            case "IEEEremainder" -> of("remainder", "LongMaths", Kind.MATH, shape);
            default ->
                of(
                        plain.name(),
                        SERIES.matcher(plain.name()).matches() ? "LongSeries" : "LongMaths",
                        plain.kind(),
                        shape);
        };
    }

    private static @Nullable Builtin model(String name) {
        return switch (name) {
            case "work" -> of(name, "Context", Kind.COST, "v:d");
            case "compute" -> of(name, "Context", Kind.COST, "v:dd");
            case TRIP_COUNT -> of("tripCount", "Context", Kind.COST, "v:iii");
            case IMPLICIT_COST -> of("implicit", "Context", Kind.COST, "v:ii");
            case ENDLESS -> of("endless", "Context", Kind.COST, "v:");
            case ASSUME -> of("check", "SliceMarkers", Kind.COST, "v:");
            case LINE_END -> of("lineEnd", "SliceMarkers", Kind.COST, "v:");
            case SHOWS_TIME -> of("showsTime", "SliceMarkers", Kind.OUTPUT, "i:i");
            case ERRNO_AFTER_MATH -> of("afterMath", "Errors", Kind.PLAIN, "i:iixxx");
            case ERRNO_AFTER_CALL -> of("afterCall", "Errors", Kind.PLAIN, "i:ii");
            case "sleep", "usleep" -> of(name, "Sleeping", Kind.COST, "i:i");
            case "nanosleep" -> of(name, "Sleeping", Kind.COST, "i:ri");
            case "uniform", "normal", "lognormal", "pareto" -> of(name, "Draws", Kind.DRAW, "d:dd");
            case "exponential" -> of(name, "Draws", Kind.DRAW, "d:d");
            case "measured" -> of(name, "Draws", Kind.MEASURED, "d:ri");
            default -> null;
        };
    }

    /** Outlining completes the calls whose names start with {@code omp_}, and takes that off. */
    private static @Nullable Builtin tool(String name) {
        return switch (name) {
            case " call of a tool" -> tool("call", "i:ii*");
            case " call of a tool for a double" -> tool("callReal", "d:ii*");
            case " label" -> tool("label", "i:i");
            case "frame_address" -> tool("frameAddress", "i:i");
            case IS_NATIVE -> of("isNative", "ToolCalls", Kind.PLAIN, "i:i");
            default -> null;
        };
    }

    private static Builtin tool(String name, String shape) {
        return new Builtin(name, "ToolCalls", Kind.PLAIN, State.ENVIRONMENT, shape);
    }

    private static @Nullable Builtin math(String name) {
        return switch (name) {
            case "sqrt",
                    "cbrt",
                    "sin",
                    "cos",
                    "tan",
                    "asin",
                    "acos",
                    "atan",
                    "sinh",
                    "cosh",
                    "tanh",
                    "exp",
                    "expm1",
                    "log",
                    "log10",
                    "log1p",
                    "floor",
                    "ceil",
                    "rint" -> of(name, "", Kind.MATH, "d:d");
            case "nearbyint" -> of("rint", "", Kind.MATH, "d:d");
            case "fabs" -> of("abs", "", Kind.MATH, "d:d");
            case "atan2", "hypot" -> of(name, "", Kind.MATH, "d:dd");
            case "remainder" -> of("IEEEremainder", "", Kind.MATH, "d:dd");
            case "copysign" -> of("copySign", "", Kind.MATH, "d:dd");
            case "nextafter" -> of("nextAfter", "", Kind.MATH, "d:dd");
            case "fmaf" -> of(name, "Maths", Kind.MATH, "d:ddd");
            case "nextafterf" -> of(name, "Maths", Kind.MATH, "d:dd");
            case "asinh",
                    "acosh",
                    "atanh",
                    "exp2",
                    "exp10",
                    "log2",
                    "logb",
                    "round",
                    "trunc",
                    "erf",
                    "erfc",
                    "tgamma",
                    "lgamma" -> of(name, "Maths", Kind.MATH, "d:d");
            case "pow", "fmod", "fmin", "fmax", "fdim" -> of(name, "Maths", Kind.MATH, "d:dd");
            case "fma" -> of(name, "Maths", Kind.MATH, "d:ddd");
            case "ldexp", "scalbn" -> of("ldexp", "Maths", Kind.MATH, "d:di");
            case "frexp", "modf", "modff" -> of(name, "Maths", Kind.MATH, "d:dw");
            case "lround", "llround" -> of("lround", "Maths", Kind.MATH, "i:d");
            case "lrint", "llrint" -> of("lrint", "Maths", Kind.MATH, "i:d");
            case "ilogb" -> of(name, "Maths", Kind.MATH, "i:d");
            case "isnan", "isinf", "isfinite", "isnormal", "signbit" -> of(name, "Maths", Kind.PLAIN, "i:d");
            case "finite" -> math("isfinite");
            case "__fpclassify", "__fpclassifyf" -> of(name.substring(2), "Maths", Kind.PLAIN, "i:d");
            case "nan" -> of(name, "Maths", Kind.PLAIN, "d:i");
            case "abs", "labs", "llabs" -> of("abs", "Maths", Kind.PLAIN, "i:i");
            case "popcount", "clz", "ctz", "ffs" -> of(name, "Maths", Kind.PLAIN, "i:i");
            case "popcountl", "popcountll" -> of("popcountl", "Maths", Kind.PLAIN, "i:i");
            case "clzl", "clzll" -> of("clzl", "Maths", Kind.PLAIN, "i:i");
            case "bswap64" -> of(name, "Maths", Kind.PLAIN, "i:i");
            case "ctzll", "ffsll" -> of(name.substring(0, 3), "Maths", Kind.PLAIN, "i:i");
            default -> null;
        };
    }

    private static @Nullable Builtin process(String name) {
        return switch (name) {
            case "exit", "_exit", "_Exit", "quick_exit" -> of("exit", "Processes", Kind.EXIT, "v:i");
            case "abort", "trap", "unreachable" -> of("abort", "Processes", Kind.ABORT, "v:");
            case "__assert_fail" -> of("assertFail", "Processes", Kind.ABORT, "v:r");
            case PROGRESS -> new Builtin("progress", "Processes", Kind.PLAIN, State.FILES, "v:i");
            case "getpid", "getpagesize" -> of(name, "Processes", Kind.PLAIN, "i:");
            case "sched_getcpu" -> new Builtin("schedGetcpu", "Processes", Kind.PLAIN, State.FILES, "i:");
            case "sysconf" -> new Builtin(name, "Processes", Kind.PLAIN, State.FILES, "i:i");
            case "madvise", "posix_madvise" -> new Builtin("madvise", "Processes", Kind.PLAIN, State.FILES, "i:iii");
            case "mallopt" -> of(name, "Processes", Kind.PLAIN, "i:ii");
            case "malloc_trim" -> of("mallocTrim", "Processes", Kind.PLAIN, "i:i");
            case "isatty" -> of(name, "Processes", Kind.PLAIN, "i:i");
            case "gethostname" -> of(name, "Processes", Kind.PLAIN, "i:wi");
            case "clock_gettime" -> of("clockGettime", "Clocks", Kind.CLOCK, "i:iw");
            case "gettimeofday", "time" -> of(name, "Clocks", Kind.CLOCK, "i:w");
            case "timespec_get" -> of("timespecGet", "Clocks", Kind.CLOCK, "i:wi");
            case "clock" -> of(name, "Clocks", Kind.CLOCK, "i:");
            case "clock_getres" -> of("clockGetres", "Clocks", Kind.PLAIN, "i:iw");
            case "difftime" -> of(name, "Clocks", Kind.PLAIN, "d:ii");
            case "localtime", "gmtime" -> of(name, "Clocks", Kind.PLAIN, "s:r");
            case "ctime", "asctime" -> of(name, "Clocks", Kind.PLAIN, "s:r");
            case "strftime" -> of(name, "Clocks", Kind.PLAIN, "i:wirr");
            case "system",
                    "popen",
                    "fork",
                    "vfork",
                    "execl",
                    "execlp",
                    "execle",
                    "execv",
                    "execvp",
                    "execve",
                    "kill",
                    "raise",
                    "signal",
                    "setjmp",
                    "longjmp",
                    "atexit" -> of("refuse", "Processes", Kind.REFUSED, "i:");
            default -> null;
        };
    }

    private static @Nullable Builtin environmentAndDescriptors(String name) {
        return switch (name) {
            case "getenv" -> environment(name, Kind.PLAIN, "s:r");
            case "setenv" -> environment(name, Kind.OUTPUT, "i:rri");
            case "putenv", "unsetenv" -> environment(name, Kind.OUTPUT, "i:r");
            case "omp_set_affinity_format" -> environment("setAffinityFormat", Kind.PLAIN, "v:r");
            case "omp_get_affinity_format" -> environment("getAffinityFormat", Kind.PLAIN, "i:wi");
            case "omp_capture_affinity" -> environment("captureAffinity", Kind.PLAIN, "i:wir");
            case "omp_display_affinity" -> environment("displayAffinity", Kind.OUTPUT, "v:r");
            case "omp_display_env" -> environment("displayEnv", Kind.OUTPUT, "v:");
            case "omp_get_uid_from_device" -> of("uidFromDevice", "Environment", Kind.PLAIN, "s:i");
            case "omp_get_device_from_uid" -> of("deviceFromUid", "Environment", Kind.PLAIN, "i:r");
            case "open" -> descriptor(name, "i:ri");
            case "close" -> descriptor(name, "i:i");
            case "read" -> descriptor(name, "i:iwi");
            case "lseek" -> descriptor(name, "i:iii");
            case "fstat" -> descriptor(name, "i:iw");
            case "stat" -> descriptor(name, "i:rw");
            case "mmap" -> new Builtin(name, "Descriptors", Kind.ALLOCATE, State.FILES, "n:iiiiii");
            case "munmap" -> of(name, "Descriptors", Kind.FREE, "i:ii");
            case "write" -> of(name, "Descriptors", Kind.OUTPUT, "i:iri");
            default -> null;
        };
    }

    private static Builtin environment(String name, Kind kind, String shape) {
        return new Builtin(name, "Environment", kind, State.ENVIRONMENT, shape);
    }

    private static Builtin descriptor(String name, String shape) {
        return new Builtin(name, "Descriptors", Kind.PLAIN, State.FILES, shape);
    }

    private static @Nullable Builtin heap(String name) {
        return switch (name) {
            case "alloca" -> of(name, "Heap", Kind.ALLOCATE, "n:i");
            case "malloc", "valloc" -> of("malloc", "Heap", Kind.ALLOCATE, "n:i");
            case "calloc" -> of(name, "Heap", Kind.ALLOCATE, "n:ii");
            case "aligned_alloc", "memalign" -> of("alignedAlloc", "Heap", Kind.ALLOCATE, "n:ii");
            case "posix_memalign" -> of("posixMemalign", "Heap", Kind.ALLOCATE, "i:wii");
            case "realloc" -> of(name, "Heap", Kind.REALLOCATE, "n:ri");
            case "llvm_omp_target_alloc_host" -> of("allocHost", "Heap", Kind.ALLOCATE, "n:ii");
            case "llvm_omp_target_free_host" -> of("freeHost", "Heap", Kind.FREE, "v:ii");
            case "pin.if" -> of("pinIf", "Heap", Kind.PLAIN, "0:ii");
            case "free" -> of(name, "Heap", Kind.FREE, "v:i");
            case "memcpy", "memmove" -> of("memmove", "Heap", Kind.COPY, "0:wri");
            case "memset" -> of(name, "Heap", Kind.FILL, "0:wii");
            case "bzero" -> of(name, "Heap", Kind.FILL, "v:wi");
            default -> null;
        };
    }

    private static @Nullable Builtin stdio(String name) {
        return switch (name) {
            case "printf" -> of(name, "Output", Kind.OUTPUT, "i:rr*");
            case "fprintf" -> of(name, "Output", Kind.OUTPUT, "i:irr*");
            case "puts" -> of(name, "Output", Kind.OUTPUT, "i:r");
            case "perror" -> of(name, "Output", Kind.OUTPUT, "v:r");
            case "fputs" -> of(name, "Output", Kind.OUTPUT, "i:ri");
            case "putchar", "fflush" -> of(name, "Output", Kind.OUTPUT, "i:i");
            case "putc", "fputc" -> of("fputc", "Output", Kind.OUTPUT, "i:ii");
            case "fwrite" -> of(name, "Output", Kind.OUTPUT, "i:riii");
            case "setbuf", "setvbuf", "setlinebuf" -> of("setvbuf", "Output", Kind.OUTPUT, "i:");
            case "remove", "unlink", "rename" -> of("remove", "Output", Kind.OUTPUT, "i:r");
            case "sprintf" -> of(name, "Output", Kind.PLAIN, "i:wrr*");
            case "snprintf" -> of(name, "Output", Kind.PLAIN, "i:wirr*");
            case "vprintf" -> of(name, "Output", Kind.OUTPUT, "i:rl");
            case "vfprintf" -> of(name, "Output", Kind.OUTPUT, "i:irl");
            case "vsprintf" -> of(name, "Output", Kind.PLAIN, "i:wrl");
            case "vsnprintf" -> of(name, "Output", Kind.PLAIN, "i:wirl");
            case "getline" -> new Builtin(name, "Input", Kind.ALLOCATE, State.FILES, "i:bbi");
            case "sscanf" -> of(name, "Input", Kind.PLAIN, "i:rrw*");
            case "scanf" -> file(name, "i:rw*");
            case "fscanf" -> file(name, "i:irw*");
            case "fopen" -> file(name, "i:rr");
            case "fclose", "feof", "ferror", "ftell", "fgetc", "fileno" -> file(name, "i:i");
            case "getc" -> file("fgetc", "i:i");
            case "getchar" -> file(name, "i:");
            case "rewind", "clearerr" -> file(name, "v:i");
            case "ungetc" -> file(name, "i:ii");
            case "fseek" -> file(name, "i:iii");
            case "fgets" -> file(name, "0:wii");
            case "fread" -> file(name, "i:wiii");
            case "access" -> file(name, "i:ri");
            default -> null;
        };
    }

    private static @Nullable Builtin strings(String name) {
        return switch (name) {
            case "strlen" -> of(name, "Strings", Kind.PLAIN, "i:r");
            case "strnlen" -> of(name, "Strings", Kind.PLAIN, "i:ri");
            case "strcmp", "strcasecmp", "strspn", "strcspn" -> of(name, "Strings", Kind.PLAIN, "i:rr");
            case "strcoll" -> of("strcmp", "Strings", Kind.PLAIN, "i:rr");
            case "strncmp", "strncasecmp", "memcmp" -> of(name, "Strings", Kind.PLAIN, "i:rri");
            case "bcmp" -> of("memcmp", "Strings", Kind.PLAIN, "i:rri");
            case "strcpy" -> of(name, "Strings", Kind.PLAIN, "0:wr");
            case "strncpy" -> of(name, "Strings", Kind.PLAIN, "0:wri");
            case "strcat" -> of(name, "Strings", Kind.PLAIN, "0:br");
            case "strncat" -> of(name, "Strings", Kind.PLAIN, "0:bri");
            case "strchr", "strrchr" -> of(name, "Strings", Kind.PLAIN, "0:ri");
            case "index" -> of("strchr", "Strings", Kind.PLAIN, "0:ri");
            case "rindex" -> of("strrchr", "Strings", Kind.PLAIN, "0:ri");
            case "memchr" -> of(name, "Strings", Kind.PLAIN, "0:rii");
            case "strstr", "strpbrk" -> of(name, "Strings", Kind.PLAIN, "0:rr");
            case "strdup" -> of(name, "Strings", Kind.PLAIN, "n:r");
            case "strndup" -> of(name, "Strings", Kind.PLAIN, "n:ri");
            case "strerror" -> of(name, "Strings", Kind.PLAIN, "s:i");
            case "strtok" -> new Builtin(name, "Strings", Kind.PLAIN, State.TOKENS, "0:br");
            case "strtok_r" -> new Builtin("strtokR", "Strings", Kind.PLAIN, State.TOKENS, "0:brb");
            case "isalnum",
                    "isalpha",
                    "isblank",
                    "iscntrl",
                    "isdigit",
                    "isgraph",
                    "islower",
                    "isprint",
                    "ispunct",
                    "isspace",
                    "isupper",
                    "isxdigit",
                    "isascii",
                    "tolower",
                    "toupper" -> of(name, "Characters", Kind.PLAIN, "i:i");
            default -> null;
        };
    }

    private static @Nullable Builtin stdlib(String name) {
        return switch (name) {
            case "atoi", "atol", "atoll" -> of("atol", "Numbers", Kind.PLAIN, "i:r");
            case "atof" -> of(name, "Numbers", Kind.PLAIN, "d:r");
            case "strtol", "strtoll" -> of("strtol", "Numbers", Kind.PLAIN, "i:rei");
            case "strtoul", "strtoull" -> of("strtoul", "Numbers", Kind.PLAIN, "i:rei");
            case "strtof", "strtod" -> of(name, "Numbers", Kind.PLAIN, "d:re");
            case "strtold" -> of(name, "Numbers", Kind.PLAIN, "x:re");
            case "rand", "random" -> new Builtin("rand", "Randoms", Kind.PLAIN, State.RAND, "i:");
            case "srand", "srandom" -> new Builtin("srand", "Randoms", Kind.PLAIN, State.RAND, "v:i");
            case "rand_r" -> of("randR", "Randoms", Kind.PLAIN, "i:b");
            case "drand48" -> new Builtin(name, "Randoms", Kind.PLAIN, State.RAND48, "d:");
            case "lrand48", "mrand48" -> new Builtin(name, "Randoms", Kind.PLAIN, State.RAND48, "i:");
            case "srand48" -> new Builtin(name, "Randoms", Kind.PLAIN, State.RAND48, "v:i");
            case "erand48" -> of(name, "Randoms", Kind.PLAIN, "d:b");
            case "qsort" -> of(name, "Sorting", Kind.PLAIN, "v:biic");
            case "bsearch" -> of(name, "Sorting", Kind.PLAIN, "1:rriic");
            case "getopt" -> new Builtin(name, "Options", Kind.PLAIN, State.OPTIONS, "i:ibr");
            case "getopt_long" -> new Builtin("getoptLong", "Options", Kind.PLAIN, State.OPTIONS, "i:ibrbw");
            default -> null;
        };
    }

    private static Builtin file(String name, String shape) {
        return new Builtin(name, "Input", Kind.PLAIN, State.FILES, shape);
    }

    private static Builtin of(String name, String owner, Kind kind, String shape) {
        return new Builtin(name, owner, kind, State.NONE, shape);
    }
}
