package io.github.ompsim.internal.ir;

/**
 * What a library function does.
 *
 * @param name of the method that runs it, which several functions may share
 * @param owner the class in {@code exec.library} that has the method, or empty for {@link StrictMath}
 * @param shape a letter for the result, a colon and a letter for each parameter. A final {@code *} repeats the letter
 *     before it any number of times.
 *     <ul>
 *       <li>Values: {@code v} void, {@code i} an integer or a pointer that is not followed, {@code d} a {@code double},
 *           {@code x} a {@code long double}.
 *       <li>Pointer parameters: {@code r} read through, {@code w} written through, {@code b} both, {@code c} called,
 *           {@code e} written with a pointer into argument 0, {@code l} a {@code va_list}.
 *       <li>Pointer results: {@code 0} or {@code 1} into that argument, {@code n} to a new object, {@code s} to one of
 *           the library's own.
 *     </ul>
 */
public record Builtin(String name, String owner, Kind kind, State state, String shape) {
    public enum Kind {
        /** Does nothing but what its shape and its state say. With only values and no state, it is pure. */
        PLAIN,
        /** Pure but for what its shape says, and costs one floating-point operation. */
        MATH,
        /** Takes time that depends on all its arguments: {@code work}, {@code compute}, {@code sleep}. */
        COST,
        /** Depends on its arguments, its place and the enclosing iterations and calls. */
        DRAW,
        /** Depends on its arguments alone. */
        MEASURED,
        /** A scheduling point, whose result or whose writes depend on the time. */
        CLOCK,
        /** Matters only to what the program prints. Writes to files are dropped. */
        OUTPUT,
        /** Ends the program with its argument as the status. */
        EXIT,
        /** Ends the program as a failure. */
        ABORT,
        /** Makes an object whose size depends on its integer arguments. */
        ALLOCATE,
        /** Makes an object with the contents of argument 0, which it frees. */
        REALLOCATE,
        FREE,
        /** Copies from argument 1 to argument 0, and costs twice the bytes of argument 2. */
        COPY,
        /** Fills argument 0, and costs the bytes of its last argument. */
        FILL,
        /** Bad input if it is called. */
        REFUSED
    }

    /** What the library remembers between calls. A function that has a state both reads and writes it. */
    public enum State {
        NONE,
        RAND,
        RAND48,
        /** The environment variables, and the affinity format. */
        ENVIRONMENT,
        /** The operating system: above all, which files are open and how far each has been read. */
        FILES,
        /** Includes the globals {@code optarg}, {@code optind}, {@code opterr} and {@code optopt}. */
        OPTIONS,
        /** Includes the pointer that {@code strtok} was last given. */
        TOKENS
    }

    /** How a function may set {@code errno}. */
    public enum SetsErrno {
        NONE,
        /** Its own method does. */
        ITSELF,
        /** If it makes a NaN of numbers, or an infinity of finite ones. */
        RESULT,
        /** Also if its result vanishes. */
        UNDERFLOW,
        /** If its argument has no exponent. */
        ARGUMENT
    }

    public SetsErrno setsErrno() {
        if (kind != Kind.MATH) {
            boolean reports = owner.equals("Numbers")
                    || state == State.FILES
                    || name.matches("(set|put|unset)env|clockGet(time|res)|sscanf|munmap");
            return reports ? SetsErrno.ITSELF : SetsErrno.NONE;
        }
        if (name.equals("ilogb")) return SetsErrno.ARGUMENT;
        if (name.matches("(ld)?exp(2|10)?|pow|erfc|tgamma|atan2")) return SetsErrno.UNDERFLOW;
        String failing =
                "sqrt|a?(sin|cos)h?|tan|atanh|expm1|log(2|10|1p)?|lgamma|hypot|fmod|fdim|\\w*remainder|next\\w+";
        return name.matches(failing) ? SetsErrno.RESULT : SetsErrno.NONE;
    }

    public boolean reads(int argument) {
        return "rbl".indexOf(parameter(argument)) >= 0;
    }

    /** Whether the argument is a {@code va_list}, which is read, and so is what its elements point to. */
    public boolean isList(int argument) {
        return parameter(argument) == 'l';
    }

    public boolean writes(int argument) {
        return "wbe".indexOf(parameter(argument)) >= 0;
    }

    public boolean frees() {
        return kind == Kind.FREE || kind == Kind.REALLOCATE;
    }

    /** Whether the argument is a function, which is called with pointers into the other arguments. */
    public boolean calls(int argument) {
        return parameter(argument) == 'c';
    }

    /** Whether what it writes through the argument is a pointer into argument 0, as {@code strtod} does. */
    public boolean writesEnd(int argument) {
        return parameter(argument) == 'e';
    }

    /** The argument into whose object the result points, or -1. */
    public int resultInto() {
        return result() == '0' || result() == '1' ? result() - '0' : -1;
    }

    /** Whether the result points to a new object. {@code posix_memalign} writes that pointer instead. */
    public boolean resultIsNew() {
        return result() == 'n';
    }

    /** Whether a call has no effect, and its result depends on nothing but the values of its arguments. */
    public boolean isPure() {
        if (state != State.NONE || (kind != Kind.PLAIN && kind != Kind.MATH)) return false;
        for (int i = 0; i < shape.length(); i++) {
            if ("vidx:".indexOf(shape.charAt(i)) < 0) return false;
        }
        return true;
    }

    public boolean isRandom() {
        return kind == Kind.DRAW || owner.equals("Randoms");
    }

    public char result() {
        return shape.charAt(0);
    }

    public boolean isVariadic() {
        return shape.endsWith("*");
    }

    /** How many parameters come before the variadic ones. */
    public int parameters() {
        return shape.length() - (isVariadic() ? 4 : 2);
    }

    /** The letter of a parameter. */
    public char parameter(int index) {
        if (index < parameters()) return shape.charAt(2 + index);
        return isVariadic() ? shape.charAt(shape.length() - 2) : 'i';
    }
}
