package io.github.ompsim.internal.analysis;

import io.github.ompsim.internal.ir.Builtin;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Library;
import io.github.ompsim.internal.ir.Unit;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the calls of library functions from those of the program's own. */
public final class Builtins {
    /** The functions of {@code math.h} that are an instruction or two, by the names that the library runs them under. */
    private static final Set<String> QUICK_MATH =
            Set.of("abs", "fmin", "fmax", "fdim", "fma", "floor", "ceil", "rint", "trunc", "lrint", "copySign");

    private Builtins() {}

    /** Null unless the call names a function of the library that the program does not define itself. */
    public static @Nullable Builtin calledBy(Expr.Call call, Unit unit) {
        if (!(call.callee() instanceof Expr.FunctionName name)) return null;
        return unit.functions().containsKey(name.function())
                ? null
                : Library.find(name.function().name());
    }

    /** Whether the call is of such a function, or squares by {@code pow}. */
    public static boolean isQuickMath(Expr.Call call, Unit unit) {
        Builtin builtin = calledBy(call, unit);
        if (builtin == null || !builtin.name().equals("pow"))
            return builtin != null && QUICK_MATH.contains(builtin.name());
        Expr exponent = call.arguments().get(call.arguments().size() - 1).uncast();
        return exponent instanceof Expr.Whole whole
                ? whole.value() == 2
                : exponent instanceof Expr.Real real && real.value() == 2;
    }

    /** The arguments that point to memory which the library copies or fills. */
    static List<Expr> copiedOrFilled(Expr.Call call, Unit unit) {
        // On the host, the routines for device memory do what the functions in their names do.
        Builtin builtin = call.callee() instanceof Expr.FunctionName name
                        && name.function().name().startsWith("omp_target_mem")
                ? Library.find(name.function().name().split("_")[2])
                : calledBy(call, unit);
        if (builtin == null) return List.of();
        int count = builtin.kind() == Builtin.Kind.COPY ? 2 : builtin.kind() == Builtin.Kind.FILL ? 1 : 0;
        return call.arguments().stream().limit(count).toList();
    }
}
