package io.github.ompsim.internal.passes.outline;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.MapClause;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The items that a device construct maps or moves. */
final class Maps {
    /** An item; one with no bytes stands for a pointer whose target may already be present. */
    static final class Item {
        final ListItem storage;
        final MapClause.Kind kind;
        final List<Keyword> modifiers;
        final boolean implicit;
        final Expr bytes;
        int argument = -1;

        Item(ListItem storage, Expr bytes, MapClause.Kind kind, List<Keyword> modifiers, boolean implicit) {
            this.storage = storage;
            this.bytes = bytes;
            this.kind = kind;
            this.modifiers = modifiers;
            this.implicit = implicit;
        }
    }

    private final List<Item> items = new ArrayList<>();
    private final Map<Variable, List<Item>> byRoot = new HashMap<>();

    Maps(Leaf leaf) {
        Directive directive = leaf.directive();
        List<Item> written = new ArrayList<>();
        for (Clause.Mapping clause : leaf.all(Clause.Mapping.class)) {
            MapClause.Kind kind = kind(clause, directive);
            for (Expr operand : clause.items()) {
                ListItem storage = new ListItem(operand);
                // Only an update may have gaps, and it would be wrong to move them.
                Expr bytes = directive == Directive.TARGET_UPDATE ? storage.contiguousBytes() : storage.bytes();
                written.add(new Item(storage, bytes, kind, clause.modifiers(), false));
            }
        }
        if (written.isEmpty() && directive != Directive.TARGET && directive != Directive.TARGET_DATA) {
            throw new BadInputException(leaf.at(), "'" + directive + "' needs something to move");
        }
        if (directive == Directive.TARGET) written.addAll(0, otherMembers(leaf.body(), written));
        Map<Variable, List<Item>> members = new HashMap<>();
        for (Item item : written) {
            if (directive == Directive.TARGET_UPDATE || field(item.storage) == null) continue;
            members.computeIfAbsent(item.storage.root(), root -> new ArrayList<>())
                    .add(item);
        }
        for (Item item : written) {
            List<Item> siblings = members.getOrDefault(item.storage.root(), List.of());
            if (siblings.size() > 1 && siblings.get(0) == item) cover(siblings, directive);
            add(item);
        }
        for (Expr section : leaf.items(ClauseKind.OVERWRITES)) {
            ListItem storage = new ListItem(section);
            items.add(new Item(storage, storage.bytes(), MapClause.Kind.OVERWRITTEN, List.of(), true));
        }
    }

    private static MapClause.Kind kind(Clause.Mapping clause, Directive directive) {

        Keyword type = clause.type() == Keyword.TOFROM ? directive.defaultMapType() : clause.type();
        if (!directive.mapTypes().contains(type)) throw ClauseRules.unsupported(type, clause);
        return MapClause.Kind.valueOf(type.name());
    }

    /** As with clang, a region that maps parts of a struct also maps the other members that it names, and no more. */
    private static List<Item> otherMembers(Stmt body, List<Item> written) {
        Map<Variable, Set<Type.Field>> mapped = new HashMap<>();
        for (Item item : written) {
            Set<Type.Field> fields = mapped.computeIfAbsent(item.storage.root(), root -> new HashSet<>());
            Expr.Member member = field(item.storage);
            if (member != null) fields.add(member.field());
            if (item.storage.item() instanceof Expr.Name name && name.type() instanceof Type.Struct struct) {
                fields.addAll(struct.fields());
            }
        }
        List<Item> others = new ArrayList<>();
        for (Expr.Member member : Uses.of(body).members) {
            ListItem storage = new ListItem(member);
            Set<Type.Field> fields = mapped.get(storage.root());
            if (fields != null && fields.add(member.field())) {
                others.add(new Item(storage, storage.bytes(), MapClause.Kind.TOFROM, List.of(), true));
            }
        }
        // A base pointer must be beside the mapped members, to be attached.
        for (Item item : written) {
            if (!(item.storage.pointer() instanceof Expr.Member member && member.struct() instanceof Expr.Name))
                continue;
            ListItem storage = new ListItem(member);
            Set<Type.Field> fields = requireNonNull(mapped.get(storage.root()));
            if (!fields.isEmpty() && fields.add(member.field())) {
                others.add(new Item(storage, storage.bytes(), MapClause.Kind.ALLOC, List.of(), true));
            }
        }
        return others;
    }

    /** The member of the root struct in which the item lies, if it does. */
    private static Expr.@Nullable Member field(ListItem storage) {
        if (storage.pointer() != null && !storage.isPointee()) return null;
        Expr e = storage.first();
        while (true) {
            if (e instanceof Expr.Member member) {
                Expr struct = member.struct();
                if (struct instanceof Expr.Name
                        || (struct instanceof Expr.Dereference d && d.pointer() instanceof Expr.Name)) return member;
                e = struct;
            } else if (e instanceof Expr.Index index && index.pointer() instanceof Expr.Cast cast) e = cast.operand();
            else return null;
        }
    }

    /** Members of one struct must keep their distances on the device, so one allocation holds them all. */
    private void cover(List<Item> members, Directive directive) {
        List<Expr.Member> fields = members.stream()
                .map(item -> requireNonNull(field(item.storage)))
                .toList();
        Expr.Member first = Collections.min(
                fields, Comparator.comparingLong(member -> member.field().offset()));
        long end = fields.stream()
                .mapToLong(member -> member.field().offset() + member.type().size())
                .max()
                .orElseThrow();
        Expr bytes = Exprs.ofLong(end - first.field().offset(), first.position());
        MapClause.Kind kind = directive == Directive.TARGET_EXIT_DATA ? MapClause.Kind.RELEASE : MapClause.Kind.ALLOC;
        add(new Item(new ListItem(first), bytes, kind, List.of(), true));
    }

    Item add(Item item) {
        items.add(item);
        byRoot.computeIfAbsent(item.storage.root(), root -> new ArrayList<>()).add(item);
        return item;
    }

    Item addImplicit(Expr lvalue, MapClause.Kind kind, List<Keyword> modifiers) {
        ListItem storage = new ListItem(lvalue);
        return add(new Item(storage, storage.bytes(), kind, modifiers, true));
    }

    /** The items that are reached from the variable. */
    List<Item> of(Variable root) {
        return List.copyOf(byRoot.getOrDefault(root, List.of()));
    }

    /**
     * Describes each item, and adds its lowered operands.
     *
     * @param order the variables in the order in which LLVM handles them; those left out follow
     */
    List<MapClause> lower(Scope scope, Collection<Variable> order, List<Expr> operands) {
        Map<Variable, Integer> ranks = new HashMap<>();
        for (Variable variable : order) ranks.putIfAbsent(variable, ranks.size());
        List<MapClause> clauses = new ArrayList<>();
        for (Item item : items) {
            ListItem storage = item.storage;
            Code code = new Code(storage.item().position());
            operands.addAll(
                    scope.lower(storage.base(), storage.address(), item.bytes, attached(item, scope.outliner, code)));
            ranks.putIfAbsent(storage.root(), ranks.size());
            clauses.add(new MapClause(
                    Code.is(item.bytes, 0) && item.implicit ? storage.root().name() : storage.toString(),
                    storage.root().name(),
                    item.kind,
                    item.modifiers.contains(Keyword.ALWAYS),
                    item.modifiers.contains(Keyword.PRESENT),
                    item.modifiers.contains(Keyword.SELF),
                    item.implicit,
                    item.argument,
                    item.kind == MapClause.Kind.PRIVATE
                            ? Integer.MAX_VALUE
                            : requireNonNull(ranks.get(storage.root()))));
        }
        return List.copyOf(clauses);
    }

    /** A pointer that can never be present is left out, since taking its address would slow all its uses. */
    private static Expr attached(Item item, Outliner outliner, Code code) {
        Expr pointer = item.storage.pointer();
        if (pointer == null || !Exprs.isLvalue(pointer) || item.implicit) return code.whole(0);
        if (pointer instanceof Expr.Name name) {
            Variable variable = outliner.outermost(name.variable());
            if (!outliner.escapes(name.variable()) && !Kernel.isOnDevice(variable)) return code.whole(0);
        }
        return code.address(pointer);
    }
}
