package io.github.ompsim.c.internal.typing;

import io.github.ompsim.Position;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.CParser.ParameterContext;
import io.github.ompsim.c.internal.syntax.Cursor;
import io.github.ompsim.c.internal.syntax.Declarators;
import io.github.ompsim.c.internal.syntax.Syntax;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the clauses of one executable directive. */
final class Clauses {
    private static final String DEPENDENCES = "in out inout mutexinoutset inoutset";
    private static final String CATEGORIES = "scalar aggregate pointer all";
    private static final Set<String> UNSUPPORTED =
            Set.of("transparent", "replayable", "induction", "safesync", "memscope", "device_type", "dyn_groupprivate");

    private static final Set<ClauseKind> DEFERRING =
            Set.of(ClauseKind.NOWAIT, ClauseKind.DETACH, ClauseKind.IN_REDUCTION);

    private final Translation unit;
    private final List<Directive> leaves;
    private @Nullable Token mapper;

    Clauses(Translation unit, List<Directive> leaves) {
        this.unit = unit;
        this.leaves = leaves;
    }

    List<Clause> read(Cursor line, Token pragma) {
        List<Clause> clauses = new ArrayList<>();
        Directive first = leaves.get(0);
        if (first == Directive.DEPOBJ && !line.at("(")) throw line.expected("a depend object in parentheses");
        while (!line.atEnd()) {
            mapper = null;
            Clause clause = line.at("(") ? directiveArgument(line, clauses.isEmpty()) : clause(line);
            if (clause instanceof Clause.Reduction reduction) clauses.addAll(new Reductions(unit).resolve(reduction));
            else if (clause instanceof Clause.Mapping map) clauses.addAll(new Mappers(unit).apply(map, mapper, first));
            else clauses.add(clause);
            line.accept(",");
        }
        Directives.check(leaves, clauses, pragma);
        return clauses;
    }

    /** Reads the next {@code map} clause of a mapper, as it is written. */
    Clause.Mapping mapOfMapper(Cursor line) {
        Position at = line.peek().position();
        line.expect("map");
        Clause.Mapping clause = map(line.parenthesised(), at);
        line.accept(",");
        return clause;
    }

    /** The mapper that the latest clause names. */
    @Nullable
    Token mapper() {
        return mapper;
    }

    private Clause directiveArgument(Cursor line, boolean first) {
        Position at = line.peek().position();
        Directive leaf = leaves.get(0);
        if (leaf == Directive.CRITICAL && first) {
            Cursor inside = line.parenthesised();
            String name = inside.name("the name of the critical section").text();
            inside.expectEnd();
            return new Clause.Name(name, at);
        }
        if (leaf != Directive.FLUSH && !(leaf == Directive.DEPOBJ && first)) throw line.expected("a clause");
        return new Clause.Items(ClauseKind.LIST, List.of(), items(line.parenthesised()), at);
    }

    private Clause clause(Cursor line) {
        Token token = line.name("a clause");
        ClauseKind kind = ClauseKind.named(token.text());
        if (UNSUPPORTED.contains(token.text())) throw token.error("the clause '" + token.text() + "' is not supported");
        if (kind == null) throw token.error("'" + token.text() + "' is not an OpenMP clause");
        if (leaves.contains(Directive.TARGET_DATA) && DEFERRING.contains(kind))
            throw token.error("the clause '" + kind + "' is not supported on 'target data'");
        if (!Directives.allows(leaves, kind))
            throw token.error("'" + Directive.spell(leaves) + "' does not take the clause '" + kind + "'");
        boolean bare = switch (kind) {
            case UPDATE -> leaves.contains(Directive.ATOMIC);
            case ORDERED, DESTROY, NOWAIT -> !line.at("(");
            default -> kind.is(ClauseKind.Group.FLAG);
        };
        Position at = token.position();
        if (bare) return new Clause.Flag(kind, at);
        Cursor inside = line.parenthesised();
        Clause clause = leaves.contains(Directive.ORDERED) ? doacross(inside, at) : arguments(kind, inside, at);
        inside.expectEnd();
        return clause;
    }

    private Clause arguments(ClauseKind kind, Cursor inside, Position at) {
        List<Keyword> modifiers = switch (kind) {
            case GRAINSIZE, NUM_TASKS, NUM_THREADS -> modifiers(inside, "strict");
            case DEVICE -> modifiers(inside, "ancestor device_num");
            case ORDER -> modifiers(inside, "reproducible unconstrained");
            case SCHEDULE -> modifiers(inside, "monotonic nonmonotonic simd");
            case TO, FROM -> modifiers(inside, "present");
            case LASTPRIVATE -> modifiers(inside, "conditional");
            default -> List.of();
        };
        Function<Expr, Clause> value = expression -> new Clause.Value(kind, modifiers, expression, at);
        Function<String, Clause> choice = allowed -> new Clause.Choice(kind, modifiers, keyword(inside, allowed), at);
        Function<List<Expr>, Clause> list = items -> new Clause.Items(kind, modifiers, items, at);
        return switch (kind) {
            case IF -> condition(inside, at);
            case FINAL, NOWAIT -> value.apply(Exprs.condition(unit.expressions.expression(inside)));
            case NUM_THREADS, THREAD_LIMIT, GRAINSIZE, NUM_TASKS -> value.apply(integer(unit, inside, kind, 1));
            case PRIORITY -> value.apply(integer(unit, inside, kind, 0));
            case FILTER, HINT, DEVICE -> value.apply(integer(unit, inside, kind, Long.MIN_VALUE));
            case COLLAPSE, ORDERED, SAFELEN, SIMDLEN -> value.apply(constant(unit, inside, kind));
            case MESSAGE -> value.apply(message(inside));
            case NUM_TEAMS -> {
                Expr first = integer(unit, inside.until(":"), kind, 1);
                yield inside.accept(":")
                        ? new Clause.NumTeams(first, integer(unit, inside, kind, 1), at)
                        : new Clause.NumTeams(null, first, at);
            }
            case DEFAULT -> {
                Keyword attribute = keyword(inside, "shared none private firstprivate");
                Keyword category = inside.accept(":") ? keyword(inside, CATEGORIES) : Keyword.ALL;
                yield new Clause.Choice(kind, category == Keyword.ALL ? List.of() : List.of(category), attribute, at);
            }
            case THREADSET -> choice.apply("omp_team omp_pool");
            case PROC_BIND -> choice.apply("primary master close spread");
            case BIND -> choice.apply("teams parallel thread");
            case ORDER -> choice.apply("concurrent");
            case AT -> choice.apply("compilation execution");
            case SEVERITY -> choice.apply("fatal warning");
            case FAIL -> choice.apply("seq_cst acquire relaxed");
            case UPDATE -> choice.apply(DEPENDENCES);
            case SCHEDULE, DIST_SCHEDULE -> schedule(kind, modifiers, inside, at);
            case DEFAULTMAP -> {
                Keyword behaviour = keyword(inside, "alloc to from tofrom firstprivate none default present");
                Keyword category = inside.accept(":") ? keyword(inside, CATEGORIES) : null;
                yield new Clause.Defaultmap(behaviour, category, at);
            }
            case REDUCTION, IN_REDUCTION, TASK_REDUCTION -> reduction(kind, inside, at);
            case MAP -> map(inside, at);
            case TO, FROM -> new Clause.Mapping(kind, modifiers, Keyword.valueOf(kind.name()), items(inside), at);
            case DEPEND -> iterated(inside, ",", iterators -> depend(iterators, inside, at));
            case AFFINITY -> iterated(inside, ":", iterators -> new Clause.Affinity(iterators, items(inside), at));
            case LINEAR -> linear(inside, at);
            case ALIGNED -> list.apply(aligned(inside));
            case ALLOCATE -> list.apply(allocate(inside));
            case USES_ALLOCATORS -> list.apply(usesAllocators(inside));
            case HAS_DEVICE_ADDR, USE_DEVICE_ADDR, INCLUSIVE, EXCLUSIVE, DESTROY -> list.apply(items(inside));
            case SHARED, PRIVATE, FIRSTPRIVATE, LASTPRIVATE, COPYIN, COPYPRIVATE -> list.apply(variables(inside));
            case NONTEMPORAL, DETACH, IS_DEVICE_PTR, USE_DEVICE_PTR -> list.apply(variables(inside));
            default -> throw Nodes.unhandled(kind);
        };
    }

    static String choices(List<String> words) {
        int last = words.size() - 1;
        return (last == 0 ? "'" : "'" + String.join("', '", words.subList(0, last)) + "' or '") + words.get(last) + "'";
    }

    private Keyword keyword(Cursor inside, String allowed) {
        Token token = inside.peek();
        if (token.is("iterator"))
            throw token.error("the 'iterator' modifier is supported only in 'depend' and 'affinity'");
        List<String> choices = List.of(allowed.split(" "));
        if (inside.atEnd() || !choices.contains(token.text())) {
            throw token.error("expected " + choices(choices) + (inside.atEnd() ? "" : ", not '" + token.text() + "'"));
        }
        return Keyword.of(inside.take().text());
    }

    /** Takes the keywords before a colon, if there is one. */
    private List<Keyword> modifiers(Cursor inside, String allowed) {
        List<Keyword> modifiers = new ArrayList<>();
        if (!inside.has(":")) return modifiers;
        do {
            if (allowed.contains("present") && inside.accept("mapper"))
                mapper = inside.parenthesised().name("the name of a mapper");
            else modifiers.add(keyword(inside, allowed));
        } while (inside.accept(",") || !inside.accept(":"));
        return modifiers;
    }

    private Clause condition(Cursor inside, Position at) {
        Directive leaf = null;
        if (inside.has(":")) {
            leaf = Directives.leaf(inside, leaves);
            if (leaf == null || !leaf.takes(ClauseKind.IF)) {
                throw inside.peek().error("this names no part of '" + Directive.spell(leaves) + "' that takes 'if'");
            }
            inside.expect(":");
        }
        return new Clause.If(leaf, Exprs.condition(unit.expressions.expression(inside)), at);
    }

    static Expr integer(Translation unit, Cursor inside, Object what, long least) {
        Token first = inside.peek();
        Expr value = unit.expressions.expression(inside);
        if (!value.type().isInteger()) throw first.error(what + " needs an integer, not '" + value.type() + "'");
        if (value instanceof Expr.Whole whole && whole.value() < least) {
            throw first.error(what + " must be at least " + least + ", not " + whole.value());
        }
        return value;
    }

    static Expr constant(Translation unit, Cursor inside, Object what) {
        Token first = inside.peek();
        long value = unit.constants.integer(unit.expressions.expression(inside), "the argument of " + what);
        if (value < 1 || value > Integer.MAX_VALUE) throw first.error(what + " must be a positive int, not " + value);
        return Exprs.ofInt((int) value, first.position());
    }

    private Expr message(Cursor inside) {
        Token first = inside.peek();
        Expr text = unit.expressions.expression(inside);
        if (!(text instanceof Expr.Text)) throw first.error("a message must be a string in quotes");
        return text;
    }

    private Clause schedule(ClauseKind kind, List<Keyword> modifiers, Cursor inside, Position at) {
        Token token = inside.peek();
        Keyword type = keyword(inside, kind == ClauseKind.SCHEDULE ? "static dynamic guided auto runtime" : "static");
        if (modifiers.contains(Keyword.MONOTONIC) && modifiers.contains(Keyword.NONMONOTONIC)) {
            throw token.error("a schedule cannot be both monotonic and nonmonotonic");
        }
        if (!inside.accept(",")) return new Clause.Schedule(kind, modifiers, type, null, at);
        if (type == Keyword.AUTO || type == Keyword.RUNTIME)
            throw token.error("schedule(" + type + ") takes no chunk size");
        return new Clause.Schedule(kind, modifiers, type, integer(unit, inside, "a chunk size", 1), at);
    }

    private Clause reduction(ClauseKind kind, Cursor inside, Position at) {
        List<Keyword> modifiers = List.of();
        if (kind == ClauseKind.REDUCTION && inside.has(":") && inside.peek(1).is(",")) {
            modifiers = List.of(keyword(inside, "default inscan task"));
            inside.expect(",");
        }
        String identifier = Reductions.identifier(inside);
        inside.expect(":");
        return new Clause.Reduction(kind, modifiers, identifier, null, items(inside), at);
    }

    private Clause.Mapping map(Cursor inside, Position at) {
        Token first = inside.peek();
        List<Keyword> types = leaves.get(0).mapTypes();
        List<Keyword> modifiers = modifiers(inside, join(" ", types) + " always close present self");
        List<Expr> items = items(inside);
        List<Keyword> given = modifiers.stream().filter(types::contains).toList();
        if (given.size() > 1) throw first.error("a map clause has one map type, not " + join(" and ", given));
        modifiers.removeAll(given);
        Keyword type = given.isEmpty() ? leaves.get(0).defaultMapType() : given.get(0);
        return new Clause.Mapping(ClauseKind.MAP, modifiers, type, items, at);
    }

    private static String join(String separator, List<Keyword> words) {
        return words.stream().map(Keyword::toString).collect(Collectors.joining(separator));
    }

    /** Reads a leading {@code iterator} modifier, if there is one, and the rest of the clause in its scope. */
    private Clause iterated(Cursor inside, String separator, Function<List<Clause.Iterator>, Clause> rest) {
        unit.enterScope();
        List<Clause.Iterator> iterators = new ArrayList<>();
        if (inside.peek(1).is("(") && inside.accept("iterator")) {
            for (Cursor definition : inside.parenthesised().items()) iterators.add(iterator(definition));
            inside.expect(separator);
        }
        Clause clause = rest.apply(iterators);
        unit.leaveScope();
        return clause;
    }

    private Clause.Iterator iterator(Cursor definition) {
        Cursor declared = definition.until("=");
        Token name = declared.peek();
        Type type = Type.Scalar.INT;
        if (declared.peek(1).kind() != Token.Kind.END) {
            ParameterContext parsed = new Syntax(declared.rest(), unit).parameter();
            type = unit.types.declared(parsed).type();
            name = Objects.requireNonNullElse(Declarators.name(parsed.declarator()), name);
        }
        if (!name.isName() || !type.isScalar() || type.isFloating())
            throw name.error("an iterator must be a named integer or pointer");
        Position at = name.position();
        definition.expect("=");
        Expr begin = Exprs.convert(unit.expressions.expression(definition.until(":")), type);
        definition.expect(":");
        Expr end = Exprs.convert(unit.expressions.expression(definition.until(":")), type);
        Expr step = definition.accept(":")
                ? integer(unit, definition, "an iterator's step", Long.MIN_VALUE)
                : Exprs.ofInt(1, at);
        Variable variable = new Variable(name.text(), type, at);
        unit.scope.declare(name, new Symbol.OfVariable(variable));
        return new Clause.Iterator(new Expr.Name(variable, at), begin, end, step);
    }

    private Clause depend(List<Clause.Iterator> iterators, Cursor inside, Position at) {
        Keyword type = keyword(inside, DEPENDENCES + " depobj");
        inside.expect(":");
        boolean allMemory = false;
        List<Expr> items = new ArrayList<>();
        for (Cursor item : inside.items()) {
            if (item.at("omp_all_memory")) {
                if (type != Keyword.OUT && type != Keyword.INOUT)
                    throw item.peek().error("omp_all_memory needs 'out' or 'inout'");
                allMemory = item.accept("omp_all_memory");
                item.expectEnd();
            } else {
                items.addAll(items(item));
            }
        }
        return new Clause.Depend(iterators, type, allMemory, items, at);
    }

    private Clause doacross(Cursor inside, Position at) {
        if (keyword(inside, "source sink") == Keyword.SOURCE) {
            if (inside.accept(":")) inside.accept("omp_cur_iteration");
            return new Clause.Doacross(true, List.of(), at);
        }
        inside.expect(":");
        if (inside.at("omp_cur_iteration")) throw inside.peek().error("omp_cur_iteration in a sink is not supported");
        return new Clause.Doacross(
                false, inside.items().stream().map(unit.expressions::expression).toList(), at);
    }

    private Clause linear(Cursor inside, Position at) {
        Cursor list = inside.until(":");
        boolean wrapped = list.peek(1).is("(") && list.accept("val");
        List<Expr> items = variables(wrapped ? list.parenthesised() : list);
        if (wrapped) list.expectEnd();
        Expr step = null;
        for (Cursor part : inside.accept(":") ? inside.items() : List.<Cursor>of()) {
            if (part.at("val") && part.peek(1).kind() == Token.Kind.END && unit.scope.find("val") == null) continue;
            if (step != null) throw part.peek().error("a linear clause has one step");
            if (part.peek(1).is("(")) part.accept("step");
            step = integer(unit, part, "a linear step", Long.MIN_VALUE);
        }
        return new Clause.Linear(
                items, step != null ? step : Exprs.ofInt(1, inside.peek().position()), at);
    }

    /** Alignments, like allocators, do not change a run, so they are checked and only the variables are kept. */
    private List<Expr> aligned(Cursor inside) {
        List<Expr> items = variables(inside.until(":"));
        if (inside.accept(":")) unit.alignments.constant(unit.expressions.expression(inside));
        return items;
    }

    private List<Expr> allocate(Cursor inside) {
        for (Cursor modifier : beforeColon(inside)) {
            if (modifier.peek(1).is("(") && !modifier.accept("allocator")) modifier.accept("align");
            unit.expressions.expression(modifier);
        }
        return variables(inside);
    }

    private List<Expr> usesAllocators(Cursor inside) {
        for (Cursor modifier : beforeColon(inside)) {
            if (!modifier.accept("traits") && !modifier.accept("memspace"))
                throw modifier.expected("'traits' or 'memspace'");
            unit.expressions.expression(modifier);
        }
        List<Expr> items = new ArrayList<>();
        for (Cursor item : inside.items()) {
            if (item.peek().isName()) items.addAll(variables(item.until("(")));
            if (!item.atEnd()) unit.expressions.expression(item);
        }
        return items;
    }

    /** Takes the items before a colon, and the colon, if there is one. */
    private static List<Cursor> beforeColon(Cursor inside) {
        if (!inside.has(":")) return List.of();
        List<Cursor> items = inside.until(":").items();
        inside.expect(":");
        return items;
    }

    private List<Expr> variables(Cursor inside) {
        List<Expr> items = new ArrayList<>();
        for (Cursor item : inside.items()) {
            Token name = item.name("the name of a variable");
            if (!item.atEnd()) throw name.error("this clause takes whole variables, separated by commas");
            Expr variable = unit.expressions.name(name, false);
            if (!(variable instanceof Expr.Name)) throw name.error("'" + name.text() + "' is not a variable");
            items.add(variable);
        }
        return items;
    }

    private List<Expr> items(Cursor inside) {
        List<Expr> items = new ArrayList<>();
        for (Cursor item : inside.items()) {
            Token first = item.peek();
            Expr value = unit.expressions.listItem(item);
            if (!(value instanceof Expr.Section) && !Exprs.isLvalue(value)) {
                throw first.error("expected a variable, an element or an array section");
            }
            items.add(value);
        }
        return items;
    }
}
