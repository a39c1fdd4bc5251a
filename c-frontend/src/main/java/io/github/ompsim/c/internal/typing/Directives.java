package io.github.ompsim.c.internal.typing;

import static io.github.ompsim.internal.ir.Directive.DISTRIBUTE;
import static io.github.ompsim.internal.ir.Directive.FOR;
import static io.github.ompsim.internal.ir.Directive.LOOP;
import static io.github.ompsim.internal.ir.Directive.MASKED;
import static io.github.ompsim.internal.ir.Directive.MASTER;
import static io.github.ompsim.internal.ir.Directive.PARALLEL;
import static io.github.ompsim.internal.ir.Directive.SECTIONS;
import static io.github.ompsim.internal.ir.Directive.SIMD;
import static io.github.ompsim.internal.ir.Directive.TARGET;
import static io.github.ompsim.internal.ir.Directive.TASKLOOP;
import static io.github.ompsim.internal.ir.Directive.TEAMS;

import io.github.ompsim.BadInputException;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.Cursor;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.ClauseKind.Group;
import io.github.ompsim.internal.ir.Directive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which leaves combine into a directive, and which clauses it takes. */
final class Directives {
    private static final List<String> EXCLUSIVE = List.of(
            "grainsize num_tasks",
            "nogroup reduction",
            "copyprivate nowait",
            "detach mergeable",
            "inclusive exclusive",
            "read write update",
            "seq_cst acq_rel release acquire relaxed",
            "parallel sections for taskgroup");

    private static final Set<String> UNSUPPORTED =
            Set.of("dispatch", "interop", "split", "taskgraph", "task_iteration");

    private Directives() {}

    /** Takes the words of a directive's name. */
    static List<Directive> read(Cursor line) {
        Token first = line.peek();
        Directive leaf = leaf(line, List.of(Directive.values()));
        if (leaf == null) {
            if (line.atEnd()) throw line.expected("an OpenMP directive");
            if (UNSUPPORTED.contains(first.text())) throw first.error("'" + first.text() + "' is not supported");
            if (LoopDirectives.NAMES.contains(first.text()))
                throw first.error("this directive must be inside a function");
            throw first.error("'" + first.text() + "' is not an OpenMP directive");
        }
        List<Directive> leaves = new ArrayList<>();
        for (; leaf != null; leaf = leaf(line, inner(leaves))) leaves.add(leaf);
        if (leaves.contains(DISTRIBUTE) && leaves.get(leaves.size() - 1) == PARALLEL) throw line.expected("'for'");
        return leaves;
    }

    /** Takes the longest of the candidates' names that the line starts with. */
    static @Nullable Directive leaf(Cursor line, List<Directive> candidates) {
        Directive found = null;
        int length = 0;
        for (Directive candidate : candidates) {
            String[] words = candidate.toString().split(" ");
            int matched = 0;
            while (matched < words.length && line.peek(matched).is(words[matched])) matched++;
            if (matched == words.length && matched > length) {
                found = candidate;
                length = matched;
            }
        }
        for (int i = 0; i < length; i++) line.take();
        return found;
    }

    private static List<Directive> inner(List<Directive> outer) {
        return switch (outer.get(outer.size() - 1)) {
            case TARGET -> List.of(PARALLEL, TEAMS, SIMD);
            case TEAMS -> List.of(DISTRIBUTE, LOOP);
            case DISTRIBUTE -> List.of(PARALLEL, SIMD);
            case PARALLEL ->
                outer.contains(DISTRIBUTE)
                        ? List.of(FOR)
                        : outer.contains(TARGET) ? List.of(FOR, LOOP) : List.of(FOR, LOOP, SECTIONS, MASKED, MASTER);
            case MASKED, MASTER -> List.of(TASKLOOP);
            case FOR, TASKLOOP -> List.of(SIMD);
            default -> List.of();
        };
    }

    static boolean allows(List<Directive> leaves, ClauseKind clause) {
        boolean target = leaves.contains(TARGET);
        if (clause == ClauseKind.NOWAIT && leaves.contains(PARALLEL)) return target;
        if (clause == ClauseKind.COPYIN && target) return false;
        if (clause == ClauseKind.ORDERED && leaves.contains(DISTRIBUTE)) return false;
        if (clause == ClauseKind.DEPEND && leaves.contains(Directive.ORDERED)) return true;
        return leaves.stream().anyMatch(leaf -> leaf.takes(clause));
    }

    /** Checks what concerns several clauses: none repeated, none in conflict, and none missing. */
    static void check(List<Directive> leaves, List<Clause> clauses, Token pragma) {
        Set<String> names = new HashSet<>();
        Set<String> seen = new HashSet<>();
        for (Clause clause : clauses) {
            String name = clause.kind().toString();
            String key = name;
            if (clause instanceof Clause.If condition) key += " " + condition.leaf();
            if (clause.kind() == ClauseKind.DEFAULT) key += " " + clause.modifiers();
            if (clause instanceof Clause.Defaultmap defaultmap) key += " " + defaultmap.category();
            if (!seen.add(key)
                    && !clause.kind().is(Group.SHARING)
                    && !clause.kind().is(Group.REPEATABLE)) {
                throw new BadInputException(clause.position(), "the clause '" + name + "' may appear only once");
            }
            checkRivals(clause, names);
            names.add(name);
        }
        checkRequired(leaves, names, pragma);
    }

    private static void checkRivals(Clause clause, Set<String> earlier) {
        String name = clause.kind().toString();
        for (String group : EXCLUSIVE) {
            List<String> rivals = List.of(group.split(" "));
            for (String rival : rivals) {
                if (rivals.contains(name) && !rival.equals(name) && earlier.contains(rival)) {
                    throw new BadInputException(
                            clause.position(), "'" + name + "' cannot be used with '" + rival + "'");
                }
            }
        }
    }

    private static void checkRequired(List<Directive> leaves, Set<String> names, Token pragma) {
        List<String> oneOf = switch (leaves.get(0)) {
            case TARGET_DATA -> List.of("map", "use_device_ptr", "use_device_addr");
            case TARGET_ENTER_DATA, TARGET_EXIT_DATA -> List.of("map");
            case TARGET_UPDATE -> List.of("to", "from");
            case CANCEL, CANCELLATION_POINT -> List.of("parallel", "sections", "for", "taskgroup");
            case SCAN -> List.of("inclusive", "exclusive");
            case DEPOBJ -> List.of("depend", "destroy", "update");
            case TASKWAIT -> names.contains("nowait") ? List.of("depend") : List.of();
            default -> List.of();
        };
        if (!oneOf.isEmpty() && Collections.disjoint(oneOf, names)) {
            throw pragma.error("'" + Directive.spell(leaves) + "' needs " + Clauses.choices(oneOf));
        }
    }
}
