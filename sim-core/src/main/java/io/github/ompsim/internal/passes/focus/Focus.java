package io.github.ompsim.internal.passes.focus;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.passes.cost.Trips;
import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The code to which a result is limited: a function, or the statements that start on some lines. */
public final class Focus {
    private static final Pattern LINES = Pattern.compile("(.+):([0-9]{1,9})(?:-([0-9]{1,9}))?");
    private static final int LISTED = 5;

    private final String name;

    /** Null for a function. */
    private final @Nullable String file;

    private final int first;
    private final int last;

    /** Where the statements start that could be a focus. */
    private final List<Position> starts = new ArrayList<>();

    /** Where to look for lines that would do instead. */
    private Position near;

    private Focus(String name, Unit unit) {
        Matcher lines = LINES.matcher(name);
        this.name = name;
        file = lines.matches() ? lines.group(1) : null;
        first = file == null ? 0 : Integer.parseInt(lines.group(2));
        last = file == null || lines.group(3) == null ? first : Integer.parseInt(lines.group(3));
        near = unit.main().position();
    }

    /** Refuses a name that fits nothing in the unit. */
    public static Focus in(Unit unit, String name) {
        Focus focus = new Focus(name, unit);
        focus.new Marker().unit(unit);
        if (focus.file == null) {
            Function named = unit.functions().keySet().stream()
                    .max(Comparator.comparingInt(function -> focus.likeness(function.name())))
                    .orElseThrow();
            focus.near = requireNonNull(unit.functions().get(named)).body().position();
            if (named.name().equals(name)) return focus;
            throw focus.refusal(
                    "is neither FILE:LINE nor a function that the program defines and uses; the nearest name is "
                            + named,
                    focus.starts);
        }
        if (focus.starts.stream().anyMatch(focus::covers)) return focus;
        throw focus.refusal(
                "names no statement that can be timed: none starts there, outside the iterations of "
                        + "constructs and outside kernels",
                focus.starts);
    }

    public String name() {
        return name;
    }

    /** The name of the focus on a line. */
    public static String name(Position line) {
        return line.file() + ":" + line.line();
    }

    /** Puts an {@link Op.Focus} on each way in and out. The unit has its costs already, so that they do not change. */
    public Unit mark(Unit costed) {
        return new Focus(name, costed).new Marker().unit(costed);
    }

    /** The error for a run that has never come to the focus, but has to these places. */
    public BadInputException neverRan(List<Position> ran) {
        Set<String> names = ran.stream().map(Focus::name).collect(Collectors.toSet());
        List<Position> others = starts.stream().filter(at -> !covers(at)).toList();
        List<Position> known =
                others.stream().filter(at -> names.contains(name(at))).toList();
        return refusal("never runs", known.isEmpty() ? others : known);
    }

    private BadInputException refusal(String reason, List<Position> places) {
        String nearest = places.stream()
                .sorted(Comparator.comparingLong(this::distance))
                .map(Focus::name)
                .distinct()
                .limit(LISTED)
                .collect(Collectors.joining(", "));
        return new BadInputException("the focus '" + name + "' " + reason
                + (nearest.isEmpty() ? "" : "\nhelp: the nearest lines that would do are " + nearest));
    }

    private long distance(Position at) {
        boolean sameFile = file == null ? at.file().equals(near.file()) : Trips.isIn(at, file);
        return Math.abs((long) at.line() - (file == null ? near.line() : first)) + (sameFile ? 0 : 1L << 32);
    }

    /** The pairs of letters that both names have, less the difference in length. */
    private int likeness(String other) {
        if (other.equals(name)) return Integer.MAX_VALUE;
        int pairs = 0;
        for (int i = 2; i <= name.length(); i++) pairs += other.contains(name.substring(i - 2, i)) ? 1 : 0;
        return 4 * pairs - Math.abs(other.length() - name.length());
    }

    private boolean covers(Position at) {
        return file != null && first <= at.line() && at.line() <= last && Trips.isIn(at, file);
    }

    /** Whether the statements in it have no time of their own: they are iterations, a kernel or one atomic access. */
    static boolean isWhole(Stmt statement) {
        return statement instanceof Stmt.Construct s
                && (s.innermost().hasLoop() || s.outermost() == Directive.TARGET || s.outermost() == Directive.ATOMIC);
    }

    /** A marker causes no callback, so its address only has to be fixed. */
    static CodePointer code(Position at) {
        return new CodePointer(0, at.file(), at.line(), at.column(), "");
    }

    private static Stmt marker(Position at, boolean enters) {
        return new Stmt.Evaluate(new Expr.Request(new Op.Focus(code(at), enters), List.of(), null, at));
    }

    private final class Marker extends Rewriter {
        @Override
        public Unit.Definition definition(Function function, Unit.Definition definition) {
            Stmt.Block body = definition.body();
            if (!function.name().equals(name)) return super.definition(function, definition);
            Stmt.Block marked = new Stmt.Block(marked(List.of(body)), body.position());
            return new Unit.Definition(definition.parameters(), marked, definition.refusal());
        }

        @Override
        public Stmt statement(Stmt statement) {
            if (isFocus(statement)) return new Stmt.Block(marked(List.of(statement)), statement.position());
            if (!(statement instanceof Stmt.Block block))
                return isWhole(statement) ? statement : super.statement(statement);
            List<Stmt> all = block.statements();
            List<Stmt> statements = new ArrayList<>();
            for (int from = 0, to = 0; from < all.size(); from = to) {
                while (to < all.size() && isFocus(all.get(to))) to++;
                if (to > from) statements.addAll(marked(all.subList(from, to)));
                else statements.add(statement(all.get(to++)));
            }
            return new Stmt.Block(statements, block.position());
        }

        /** A construct also starts where its loop does. */
        private boolean isFocus(Stmt statement) {
            Stmt inner = statement.statements().isEmpty()
                    ? statement
                    : statement.statements().get(0);
            boolean isSection = inner instanceof Stmt.Construct s && s.outermost() == Directive.SECTION;
            if (statement.isLabelOrJump() || isSection) return false;
            starts.add(statement.position());
            if (covers(statement.position())) return true;
            if (!(statement instanceof Stmt.Construct s) || !s.innermost().hasLoop() || s.body() == null) return false;
            if (!covers(s.body().position())) return false;
            starts.add(s.body().position());
            return true;
        }

        private List<Stmt> marked(List<Stmt> statements) {
            Position at = statements.get(0).position();
            Stmt whole = new Stmt.Block(statements, at);
            List<Stmt> marked = new ArrayList<>(List.of(marker(at, true)));
            marked.addAll(new Jumps().statement(whole).statements());
            marked.add(marker(at, false));
            return marked;
        }

        /** Marks the jumps out of the focus and into it. Every {@code goto} leaves it, and every label in it enters. */
        private static final class Jumps extends Rewriter {
            private boolean inLoop;
            private boolean inSwitch;

            @Override
            public Stmt statement(Stmt statement) {
                // No jump leaves a construct.
                if (statement instanceof Stmt.Construct) return statement;
                Position at = statement.position();
                if (statement instanceof Stmt.Label || (statement instanceof Stmt.Case && !inSwitch))
                    return new Stmt.Block(List.of(marker(at, false), statement, marker(at, true)), at);
                if (statement instanceof Stmt.Return s && s.value() != null) {
                    Expr value = expression(s.value());
                    if (value.type() == Type.Scalar.VOID)
                        return new Stmt.Block(
                                List.of(new Stmt.Evaluate(value), statement(new Stmt.Return(null, at))), at);
                    Variable result = new Variable("result", value.type(), at);
                    Stmt leave = new Stmt.Return(new Expr.Name(result, at), at);
                    return new Stmt.Block(List.of(Stmt.Declare.of(result, value), marker(at, false), leave), at);
                }
                if (statement instanceof Stmt.Return
                        || statement instanceof Stmt.Goto
                        || (statement instanceof Stmt.Continue && !inLoop)
                        || (statement instanceof Stmt.Break && !inLoop && !inSwitch))
                    return new Stmt.Block(List.of(marker(at, false), statement), at);
                boolean wasInLoop = inLoop;
                boolean wasInSwitch = inSwitch;
                inLoop |= statement.isLoop();
                inSwitch |= statement instanceof Stmt.Switch;
                Stmt marked = super.statement(statement);
                inLoop = wasInLoop;
                inSwitch = wasInSwitch;
                return marked;
            }
        }
    }
}
