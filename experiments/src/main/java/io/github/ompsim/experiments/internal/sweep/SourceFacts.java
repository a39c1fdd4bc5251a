package io.github.ompsim.experiments.internal.sweep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.Position;
import io.github.ompsim.Program;
import io.github.ompsim.internal.DeepStack;
import io.github.ompsim.internal.TreeProgram;
import io.github.ompsim.internal.tree.Clause;
import io.github.ompsim.internal.tree.Directive;
import io.github.ompsim.internal.tree.Expr;
import io.github.ompsim.internal.tree.Rewriter;
import io.github.ompsim.internal.tree.Stmt;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a sweep needs from a program's text: the files it may name, and which clauses its loops allow. */
final class SourceFacts {
    /** What a worksharing loop's other clauses mean for its schedule. */
    record Loop(boolean takesSchedule, boolean monotonic, boolean nowait) {}

    private final Set<String> strings = new LinkedHashSet<>();
    private final Set<String> files = new LinkedHashSet<>();
    private final Map<Position, Loop> loops = new HashMap<>();

    SourceFacts(Program program) {
        Rewriter visitor = new Rewriter() {
            @Override
            public Stmt statement(Stmt statement) {
                if (statement instanceof Stmt.Construct construct
                        && construct.leaves().contains(Directive.FOR)) note(construct);
                return super.statement(statement);
            }

            @Override
            public Expr expression(Expr expression) {
                if (expression instanceof Expr.Text text) {
                    strings.add(new String(text.value().getBytes(ISO_8859_1), UTF_8));
                    files.add(text.position().file());
                }
                return super.expression(expression);
            }
        };
        DeepStack.call(() -> {
            TreeProgram.of(program).unit().globals().forEach(visitor::statement);
            return visitor.unit(TreeProgram.of(program).unit());
        });
    }

    Set<String> strings() {
        return strings;
    }

    /** Those of the source files that hold the strings. */
    List<Path> directories() {
        return files.stream().map(file -> Path.of(file).resolveSibling("")).toList();
    }

    /** A {@code loop} construct runs as a worksharing loop too, but takes no schedule. */
    Loop loop(Position position) {
        return loops.getOrDefault(line(position), new Loop(false, false, false));
    }

    static Position line(Position position) {
        return new Position(position.file(), position.line(), 0);
    }

    private void note(Stmt.Construct construct) {
        List<Clause> clauses = construct.clauses();
        loops.put(
                line(construct.position()),
                new Loop(
                        !has(clauses, "reduction", "inscan"),
                        has(clauses, "schedule", "monotonic"),
                        clauses.stream().anyMatch(clause -> clause.name().equals("nowait"))));
    }

    private static boolean has(List<Clause> clauses, String name, String word) {
        return clauses.stream()
                .anyMatch(clause -> clause.name().equals(name) && clause.words().contains(word));
    }
}
