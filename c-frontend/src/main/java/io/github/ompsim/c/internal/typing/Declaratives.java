package io.github.ompsim.c.internal.typing;

import io.github.ompsim.c.internal.preprocessor.Limits;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.Cursor;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Variable.Trait;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Obeys the directives that say something of declarations, or of the whole file. */
final class Declaratives {
    private static final String MEMORY_ORDER = "atomic_default_mem_order";
    private static final List<String> ORDERS = List.of("seq_cst", "acq_rel", "acquire", "release", "relaxed");
    private static final List<String> REQUIREMENTS = List.of(
            "unified_shared_memory",
            "unified_address",
            "reverse_offload",
            "dynamic_allocators",
            "self_maps",
            MEMORY_ORDER);
    private static final List<String> ASSUMPTIONS = List.of(
            "absent", "contains", "holds", "no_openmp", "no_openmp_routines", "no_openmp_constructs", "no_parallelism");
    private static final List<String> SIMD_CLAUSES =
            List.of("simdlen", "linear", "aligned", "uniform", "inbranch", "notinbranch");

    /** A {@code begin} directive that awaits its {@code end}. */
    private record Range(String name, Token pragma) {}

    private final Translation unit;
    private final Deque<Range> ranges = new ArrayDeque<>();

    Declaratives(Translation unit) {
        this.unit = unit;
    }

    boolean inDeclareTarget() {
        for (Range range : ranges) {
            if (range.name.equals("declare target")) return true;
        }
        return false;
    }

    void checkClosed() {
        Range open = ranges.peek();
        if (open != null) throw open.pragma.error("this directive has no '#pragma omp end " + open.name + "'");
    }

    void atFileScope(Token pragma) {
        if (read(pragma)) return;
        Stmt.Construct construct = new Constructs(unit).directive(pragma);
        if (!construct.leaves().contains(Directive.NOTHING) && !Constructs.isSettledAtCompilation(construct)) {
            throw pragma.error("this directive must be inside a function");
        }
    }

    /** Says whether the pragma is declarative, and obeys it if so. */
    boolean read(Token pragma) {
        Cursor line = Cursor.of(pragma);
        switch (line.take().text()) {
            case "threadprivate" -> mark(line.parenthesised(), Trait.THREADPRIVATE);
            case "groupprivate" -> {
                mark(line.parenthesised(), Trait.GROUPPRIVATE);
                skipClauses(line, List.of("device_type"));
            }
            case "requires" -> require(line);
            case "assumes" -> checkAssumptions(line);
            case "allocate" -> {
                for (Cursor item : line.parenthesised().items()) unit.expressions.expression(item);
                skipClauses(line, List.of("allocator", "align"));
            }
            case "declare" -> declare(line, pragma);
            case "begin" -> begin(line, pragma);
            case "end" -> end(line, pragma);
            default -> {
                return false;
            }
        }
        line.expectEnd();
        return true;
    }

    private void require(Cursor line) {
        for (; !line.atEnd(); line.accept(",")) {
            if (line.accept(MEMORY_ORDER)) {
                Cursor inside = line.parenthesised();
                unit.linker.require(MEMORY_ORDER + "(" + clauseName(inside, ORDERS) + ")");
                inside.expectEnd();
            } else {
                if (line.peek(1).is("(")) throw line.peek(1).error("an argument of this requirement is not supported");
                if (line.at("self_maps")) unit.linker.require("unified_shared_memory");
                unit.linker.require(clauseName(line, REQUIREMENTS));
            }
        }
    }

    private void declare(Cursor line, Token pragma) {
        Token kind = line.name("what is declared");
        switch (kind.text()) {
            case "target" -> declareTarget(line, pragma);
            case "simd" -> skipClauses(line, SIMD_CLAUSES); // A vector version of a function computes the same.
            case "reduction" -> new Reductions(unit).declare(line);
            case "variant" -> unit.variants.declare(line);
            case "mapper" -> new Mappers(unit).declare(line);
            default -> throw kind.error("'declare " + kind.text() + "' is not an OpenMP directive");
        }
    }

    private void declareTarget(Cursor line, Token pragma) {
        if (line.atEnd()) open("declare target", pragma);
        if (line.at("(")) mark(line.parenthesised(), Trait.ON_DEVICE);
        while (!line.atEnd()) {
            if (line.accept("to") || line.accept("enter")) mark(line.parenthesised(), Trait.ON_DEVICE);
            else if (line.accept("link")) mark(line.parenthesised(), Trait.LINKED);
            else clauseName(line, List.of("enter", "to", "link", "device_type", "indirect"));
            line.accept(",");
        }
    }

    private void begin(Cursor line, Token pragma) {
        if (line.accept("assumes")) {
            checkAssumptions(line);
            open("assumes", pragma);
        } else if (line.accept("declare") && line.accept("variant")) {
            unit.variants.begin(line);
            open("declare variant", pragma);
        } else if (pragma.parts().size() > 2 && line.accept("target")) {
            skipClauses(line, List.of("device_type", "indirect"));
            open("declare target", pragma);
        } else {
            throw pragma.error("'" + Token.spell(pragma.parts()) + "' is not supported");
        }
    }

    private void open(String name, Token pragma) {
        ranges.push(new Range(name, pragma));
        Limits.checkNesting(ranges.size(), "directives", pragma);
    }

    private void end(Cursor line, Token pragma) {
        String name = Token.spell(line.rest()).strip();
        if (ranges.isEmpty() || !ranges.pop().name.equals(name))
            throw pragma.error("this 'end " + name + "' has no beginning");
        if (name.equals("declare variant")) unit.variants.end();
    }

    private void mark(Cursor list, Trait trait) {
        for (Cursor item : list.items()) {
            Token name = item.name("the name of a variable");
            item.expectEnd();
            Expr named = unit.expressions.name(name, false);
            if (named instanceof Expr.Name found && found.variable().is(Trait.GLOBAL)) {
                found.variable().add(trait);
            } else if (trait != Trait.ON_DEVICE || !(named instanceof Expr.FunctionName)) {
                throw name.error("'" + name.text() + "' must be a global or static variable");
            }
        }
    }

    /** Assumptions are promises to an optimiser, and change nothing in a program that keeps them. */
    static void checkAssumptions(Cursor line) {
        skipClauses(line, ASSUMPTIONS);
    }

    private static void skipClauses(Cursor line, List<String> allowed) {
        for (; !line.atEnd(); line.accept(",")) clauseName(line, allowed);
    }

    private static String clauseName(Cursor line, List<String> allowed) {
        if (!allowed.contains(line.peek().text())) throw line.expected(Clauses.choices(allowed));
        String name = line.take().text();
        if (line.at("(")) line.parenthesised();
        return name;
    }
}
