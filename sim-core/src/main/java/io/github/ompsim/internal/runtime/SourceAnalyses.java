package io.github.ompsim.internal.runtime;

import io.github.ompsim.Position;
import io.github.ompsim.internal.analysis.ArrayUses;
import io.github.ompsim.internal.analysis.PointsTo;
import io.github.ompsim.internal.analysis.StackLayout;
import io.github.ompsim.internal.analysis.Writes;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.passes.cost.Reachable;
import io.github.ompsim.internal.passes.libc.Variadics;
import io.github.ompsim.internal.passes.table.Tables;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The analyses of a program's source that the runtime uses. Few runs need them, so each is made on first use and then kept. */
public final class SourceAnalyses {
    public final Unit unit;
    public final Tables tables;
    private @Nullable DeviceUse devices;
    private @Nullable PointsTo pointsTo;
    private @Nullable Writes writes;
    private @Nullable StackLayout stacks;
    private ArrayUses.@Nullable Table accesses;

    public SourceAnalyses(Unit unit) {
        this.unit = unit;
        tables = new Tables(unit);
    }

    /** Whether it has a device construct or routine, without which LLVM loads no offload library. */
    boolean usesDevices() {
        return devices().any;
    }

    /** Whether a compiler would build anything for a device. It leaves out a kernel whose {@code if} is always false. */
    public boolean hasDeviceCode() {
        return devices().code;
    }

    boolean callsGetenv() {
        return devices().named.contains("getenv");
    }

    /** Whether the program could tell which thread has run an iteration. */
    boolean asksThreadNumber() {
        return devices().named.contains("omp_get_thread_num")
                || devices().named.contains("omp_get_ancestor_thread_num");
    }

    /** The directives in the text of the {@code target} region on a line. */
    Set<Directive> inKernel(Position line) {
        return devices().kernels.getOrDefault(new Position(line.file(), line.line(), 0), Set.of());
    }

    synchronized StackLayout stacks() {
        if (stacks == null) stacks = new StackLayout(unit);
        return stacks;
    }

    synchronized Writes writes() {
        if (writes == null) writes = new Writes(pointsTo());
        return writes;
    }

    synchronized ArrayUses.Table accesses() {
        if (accesses == null) accesses = ArrayUses.of(pointsTo());
        return accesses;
    }

    /** With {@code stdarg.h} spelt out, so that pointers are followed through it. */
    private synchronized PointsTo pointsTo() {
        if (pointsTo == null) pointsTo = new PointsTo(Variadics.of(Reachable.of(unit)));
        return pointsTo;
    }

    private synchronized DeviceUse devices() {
        if (devices == null) devices = new DeviceUse(unit);
        return devices;
    }

    private static final class DeviceUse extends Rewriter {
        boolean any;
        boolean code;
        final Set<String> named = new HashSet<>();
        final Map<Position, Set<Directive>> kernels = new HashMap<>();

        DeviceUse(Unit unit) {
            for (Stmt.Declare global : unit.globals()) code |= global.variable().is(Variable.Trait.ON_DEVICE);
            unit(unit);
        }

        @Override
        public Stmt statement(Stmt statement) {
            if (statement instanceof Stmt.Construct construct) {
                any |= construct.outermost().isDevice();
                code |= construct.outermost() == Directive.TARGET && !staysOnHost(construct);
                if (construct.outermost() == Directive.TARGET) {
                    Position at = construct.position();
                    Set<Directive> inside =
                            kernels.computeIfAbsent(new Position(at.file(), at.line(), 0), line -> new HashSet<>());
                    for (Stmt each : Nodes.statements(construct)) {
                        if (each instanceof Stmt.Construct inner) inside.addAll(inner.leaves());
                    }
                }
            }
            return super.statement(statement);
        }

        @Override
        public Expr expression(Expr expression) {
            if (expression instanceof Expr.FunctionName name) {
                named.add(name.function().name());
                any |= name.function().name().startsWith("omp_target_");
            }
            return super.expression(expression);
        }

        private static boolean staysOnHost(Stmt.Construct target) {
            for (Clause clause : target.clauses()) {
                if (clause instanceof Clause.If c
                        && c.leaf() != Directive.PARALLEL
                        && c.value().isZero()) return true;
            }
            return false;
        }
    }
}
