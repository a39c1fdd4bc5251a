package io.github.ompsim.experiments.internal.advice;

import io.github.ompsim.Position;
import io.github.ompsim.Program;
import io.github.ompsim.internal.driver.TreeProgram;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.passes.cost.Reachable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a program's text has at a line, so that advice can fit it. */
final class Source {
    final TreeProgram program;

    /** Names a line for the user. */
    final Function<Position, String> place;

    private final List<Stmt> statements = new ArrayList<>();
    private final List<Expr> expressions = new ArrayList<>();
    private final IdentityHashMap<Stmt, @Nullable Stmt> parents = new IdentityHashMap<>();

    Source(Program program, Function<Position, String> place) {
        this.program = TreeProgram.of(program);
        this.place = place;
        new Rewriter() {
            private @Nullable Stmt parent;

            @Override
            public Stmt statement(Stmt statement) {
                statements.add(statement);
                parents.put(statement, parent);
                parent = statement;
                super.statement(statement);
                parent = parents.get(statement);
                return statement;
            }

            @Override
            public Expr expression(Expr expression) {
                expressions.add(expression);
                return super.expression(expression);
            }
        }.unit(Reachable.of(this.program.unit()));
    }

    static boolean sameLine(Position one, Position other) {
        return one.line() == other.line() && one.file().equals(other.file());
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

    Stream<Stmt.Construct> constructs() {
        return statements().filter(Stmt.Construct.class::isInstance).map(Stmt.Construct.class::cast);
    }

    Optional<Stmt.Construct> construct(Position line) {
        return constructs().filter(each -> sameLine(each.position(), line)).findFirst();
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

    /** Whether nothing follows a construct in its parallel region, whose own barrier then comes at once. */
    @SuppressWarnings("ReferenceEquality") // An equal statement may stand elsewhere.
    boolean endsRegion(Stmt statement) {
        Stmt parent = parents.get(statement);
        if (parent instanceof Stmt.Block block)
            return block.statements().get(block.statements().size() - 1) == statement && endsRegion(block);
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
