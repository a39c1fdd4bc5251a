package io.github.ompsim.c.internal.printing;

import io.github.ompsim.BadInputException;
import io.github.ompsim.c.internal.preprocessor.Precedence;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells the directive of a construct. */
final class PragmaPrinter {
    private final ExprPrinter expressions;

    PragmaPrinter(ExprPrinter expressions) {
        this.expressions = expressions;
    }

    String print(Stmt.Construct construct) {
        if (construct.clause(ClauseKind.C_ATOMIC) != null)
            throw new BadInputException(
                    construct.position(), "printing an operation on an _Atomic object is not supported");
        var text = new StringBuilder("#pragma omp");
        for (Directive leaf : construct.leaves()) text.append(' ').append(leaf);
        for (Clause clause : construct.clauses()) {
            String arguments = arguments(clause);
            if (!clause.kind().is(ClauseKind.Group.ARGUMENT)) text.append(' ').append(clause.kind());
            if (!arguments.isEmpty()) text.append('(').append(arguments).append(')');
        }
        return text.toString();
    }

    /** The name under which {@link UnitPrinter} declares the reduction that has this combiner. */
    static String reductionName(String combiner) {
        return "with_" + combiner;
    }

    private String arguments(Clause clause) {
        String modifiers = list(clause.modifiers());
        String items = list(clause.items());
        if (clause instanceof Clause.Flag) return "";
        if (clause instanceof Clause.Name c) return c.name();
        if (clause instanceof Clause.Value c) return colons(modifiers, c.value());
        if (clause instanceof Clause.Choice c)
            return c.kind() == ClauseKind.DEFAULT ? colons(c.choice(), modifiers) : colons(modifiers, c.choice());
        if (clause instanceof Clause.If c) return colons(c.leaf(), c.value());
        if (clause instanceof Clause.NumTeams c) return colons(c.lower(), c.value());
        if (clause instanceof Clause.Defaultmap c) return colons(c.behaviour(), c.category());
        if (clause instanceof Clause.Schedule c) return colons(modifiers, commas(c.type(), c.value()));
        if (clause instanceof Clause.Linear c) return colons(items, c.step());
        if (clause instanceof Clause.Doacross c) return (c.source() ? "source : " : "sink : ") + list(c.sink());
        if (clause instanceof Clause.Affinity c) return colons(iterators(c.iterators()), items);
        if (clause instanceof Clause.Mapping c)
            return colons(commas(modifiers, c.kind() == ClauseKind.MAP ? c.type() : null), items);
        if (clause instanceof Clause.Depend c) {
            String all = commas(items, c.allMemory() ? "omp_all_memory" : null);
            return colons(commas(iterators(c.iterators()), c.type()), all);
        }
        if (clause instanceof Clause.Reduction c) {
            String name = c.declared() == null
                    ? c.identifier()
                    : reductionName(spell(c.declared().combiner()));
            return colons(commas(modifiers, name), items);
        }
        if (clause.kind() == ClauseKind.USES_ALLOCATORS && items.isEmpty()) return "omp_default_mem_alloc";
        if (clause instanceof Clause.Items) return colons(modifiers, items);
        throw Nodes.unhandled(clause);
    }

    private String iterators(List<Clause.Iterator> iterators) {
        List<String> definitions = new ArrayList<>();
        for (Clause.Iterator i : iterators) {
            definitions.add(
                    i.variable().type() + " " + spell(i.variable()) + " = " + colons(i.begin(), i.end(), i.step()));
        }
        return iterators.isEmpty() ? "" : "iterator(" + list(definitions) + ")";
    }

    private String list(List<?> parts) {
        return commas(parts.toArray());
    }

    private String commas(@Nullable Object... parts) {
        return join(", ", parts);
    }

    private String colons(@Nullable Object... parts) {
        return join(" : ", parts);
    }

    /** Leaves out the parts that are null or empty. */
    private String join(String separator, @Nullable Object... parts) {
        return Stream.of(parts).map(this::spell).filter(text -> !text.isEmpty()).collect(Collectors.joining(separator));
    }

    private String spell(@Nullable Object part) {
        return part instanceof Expr e ? expressions.print(e, Precedence.CONDITIONAL + 1) : Objects.toString(part, "");
    }
}
