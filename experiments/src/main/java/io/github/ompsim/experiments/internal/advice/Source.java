package io.github.ompsim.experiments.internal.advice;

import io.github.ompsim.Position;
import io.github.ompsim.Program;
import io.github.ompsim.internal.analysis.CountedLoop;
import io.github.ompsim.internal.driver.TreeProgram;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.passes.cost.Reachable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a program's text has at a line, so that advice can fit it. */
public final class Source {
    final TreeProgram program;

    /** Names a line for the user. */
    final Function<Position, String> place;

    /** A recording has the program's constructs, but its clauses, serial loops and arrays are the recorder's. */
    final boolean isRecording;

    private final List<Stmt> statements = new ArrayList<>();
    private final List<Expr> expressions = new ArrayList<>();
    private final IdentityHashMap<Stmt, @Nullable Stmt> parents = new IdentityHashMap<>();
    private final Set<Variable> outliving = new HashSet<>();

    public Source(Program program, Function<Position, String> place) {
        this.program = TreeProgram.of(program);
        this.place = place;
        isRecording = this.program.recorded().isRecording();
        new Rewriter() {
            private final List<Variable> counting = new ArrayList<>();
            private @Nullable Stmt parent;

            @Override
            public Stmt statement(Stmt statement) {
                statements.add(statement);
                parents.put(statement, parent);
                parent = statement;
                CountedLoop loop = statement instanceof Stmt.For s && s.start() != null ? CountedLoop.of(s) : null;
                if (loop != null) counting.add(loop.counter());
                super.statement(statement);
                if (loop != null) counting.remove(counting.size() - 1);
                parent = parents.get(statement);
                return statement;
            }

            @Override
            public Expr expression(Expr expression) {
                expressions.add(expression);
                // A construct's own expressions are in its clauses.
                if (expression instanceof Expr.Name name
                        && !counting.contains(name.variable())
                        && !(parent instanceof Stmt.Construct)) outliving.add(name.variable());
                return super.expression(expression);
            }
        }.unit(Reachable.of(this.program.unit()));
    }

    static boolean sameLine(Position one, Position other) {
        return one.line() == other.line() && one.file().equals(other.file());
    }

    public static boolean modifies(Stmt.Construct construct, Keyword modifier) {
        return construct.clauses().stream()
                .anyMatch(clause -> clause.modifiers().contains(modifier));
    }

    static boolean has(Stmt.Construct construct, ClauseKind kind) {
        return construct.clause(kind) != null;
    }

    int size() {
        return expressions.size();
    }

    Stream<Stmt> statements() {
        return statements.stream();
    }

    public Stream<Stmt.Construct> constructs() {
        return statements().filter(Stmt.Construct.class::isInstance).map(Stmt.Construct.class::cast);
    }

    Optional<Stmt.Construct> construct(Position line) {
        return constructs().filter(each -> sameLine(each.position(), line)).findFirst();
    }

    /** A recording has a combined construct as two on one line. */
    Optional<Stmt.Construct> loop(Position line) {
        return constructs()
                .filter(each -> sameLine(each.position(), line) && each.leaves().contains(Directive.FOR))
                .findFirst();
    }

    /** Whether its threads may reach another construct while some are still in it. */
    public boolean overlapsNext(Stmt.Construct construct) {
        return has(construct, ClauseKind.NOWAIT) && !precedesBarrier(construct);
    }

    private boolean precedesBarrier(Stmt statement) {
        return beside(statement, true)
                .filter(each -> Nodes.statements(each).stream().anyMatch(Stmt.Construct.class::isInstance))
                .findFirst()
                .map(next -> next instanceof Stmt.Construct c && c.outermost() == Directive.BARRIER)
                .orElseGet(() -> endsRegion(
                        isRecording && parents.get(statement) instanceof Stmt.Block block ? block : statement));
    }

    boolean is(Position line, Directive leaf) {
        return construct(line).filter(each -> each.leaves().contains(leaf)).isPresent();
    }

    Stream<Expr> expressions(Position line) {
        return expressions.stream().filter(each -> sameLine(each.position(), line));
    }

    boolean calls(Position line, String function) {
        return expressions(line).anyMatch(each -> Nodes.calls(each, function));
    }

    /** The innermost statement that starts on the line, and then those around it in its function. */
    Stream<Stmt> around(Position line) {
        return statements().filter(each -> sameLine(each.position(), line)).reduce((outer, inner) -> inner).stream()
                .flatMap(this::around);
    }

    Stream<Stmt> around(Stmt statement) {
        return Stream.iterate(statement, Objects::nonNull, parents::get);
    }

    boolean holds(Position construct, Position line) {
        return sameLine(construct, line) || around(line).anyMatch(each -> sameLine(each.position(), construct));
    }

    /** The statements of its block that follow it, or those that precede it, the nearest first. */
    @SuppressWarnings("ReferenceEquality") // An equal statement may stand elsewhere.
    Stream<Stmt> beside(Stmt statement, boolean after) {
        if (!(parents.get(statement) instanceof Stmt.Block block)) return Stream.empty();
        List<Stmt> all = new ArrayList<>(block.statements());
        if (!after) Collections.reverse(all);
        return all.stream().dropWhile(each -> each != statement).skip(1);
    }

    /** Whether a variable is used outside the loops that count with it, so that its value matters after one. */
    boolean outlivesLoops(Variable counter) {
        return outliving.contains(counter);
    }

    /** Whether nothing follows a construct in its parallel region, whose own barrier then comes at once. */
    boolean endsRegion(Stmt statement) {
        Stmt parent = parents.get(statement);
        if (parent instanceof Stmt.Block)
            return beside(statement, true).findAny().isEmpty() && endsRegion(parent);
        return parent instanceof Stmt.Construct region && region.innermost() == Directive.PARALLEL;
    }

    /** The program with each statement replaced, the inner ones first. */
    Program edited(UnaryOperator<Stmt> edit) {
        return program.edited(
                new Rewriter() {
                    @Override
                    public Stmt statement(Stmt statement) {
                        return edit.apply(super.statement(statement));
                    }
                }.unit(program.unit()));
    }
}
