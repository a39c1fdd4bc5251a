package io.github.ompsim.c.internal.typing;

import io.github.ompsim.BadInputException;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type.Scalar;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that each jump in a function has a target, and neither enters nor leaves an OpenMP construct. */
final class Jumps {
    /** A statement around the current one. A loop is {@code shared} if a directive divides its iterations. */
    private record Enclosing(
            Token keyword, boolean shared, @Nullable Scalar switchType, Set<@Nullable Long> cases) {
        boolean isConstruct() {
            return keyword.kind() == Token.Kind.PRAGMA;
        }
    }

    private record Place(Token label, @Nullable Token construct) {}

    private final Deque<Enclosing> enclosing = new ArrayDeque<>();
    private final Map<String, Place> labels = new HashMap<>();
    private final List<Place> gotos = new ArrayList<>();
    private final List<Token> mentioned = new ArrayList<>();

    void enterLoop(Token keyword, boolean shared) {
        enclosing.push(new Enclosing(keyword, shared, null, Set.of()));
    }

    void enterSwitch(Token keyword, Scalar type) {
        enclosing.push(new Enclosing(keyword, false, type, new HashSet<>()));
    }

    void enterConstruct(Token pragma) {
        enclosing.push(new Enclosing(pragma, false, null, Set.of()));
    }

    void leave() {
        enclosing.pop();
    }

    Stmt label(Token name) {
        if (labels.put(name.text(), new Place(name, construct())) != null) {
            throw name.error("there is already a label '" + name.text() + "'");
        }
        return new Stmt.Label(name.text(), name.position());
    }

    /** A null value is {@code default}. */
    Stmt caseLabel(Token keyword, @Nullable Long value) {
        for (Enclosing outer : enclosing) {
            if (outer.isConstruct()) break;
            if (outer.switchType == null) continue;
            Long converted = value == null ? null : Long.valueOf(outer.switchType.wrap(value));
            if (!outer.cases.add(converted)) {
                throw keyword.error("this switch already has " + (value == null ? "a default" : "a case " + value));
            }
            return new Stmt.Case(converted, keyword.position());
        }
        throw keyword.error("'" + keyword.text() + "' is not inside a switch");
    }

    Stmt jump(Token label) {
        gotos.add(new Place(label, construct()));
        return new Stmt.Goto(label.text(), label.position());
    }

    /** The label's address is taken. */
    void mention(Token label) {
        mentioned.add(label);
    }

    Stmt breakOrContinue(Token keyword) {
        boolean breaks = keyword.is("break");
        for (Enclosing outer : enclosing) {
            if (outer.isConstruct() || (breaks && outer.shared)) throw leavesConstruct(keyword);
            if (breaks) return new Stmt.Break(keyword.position());
            if (outer.switchType == null) return new Stmt.Continue(keyword.position());
        }
        throw keyword.error("'" + keyword.text() + "' is not inside a loop" + (breaks ? " or a switch" : ""));
    }

    void checkReturn(Token keyword) {
        if (construct() != null) throw leavesConstruct(keyword);
    }

    void checkGotos() {
        for (Token label : mentioned) {
            if (!labels.containsKey(label.text()))
                throw label.error("this function has no label '" + label.text() + "'");
        }
        for (Place jump : gotos) {
            Place target = labels.get(jump.label.text());
            if (target == null) throw jump.label.error("this function has no label '" + jump.label.text() + "'");
            if (!Objects.equals(target.construct, jump.construct)) {
                throw jump.label.error("'goto' cannot enter or leave an OpenMP construct");
            }
        }
    }

    private @Nullable Token construct() {
        for (Enclosing outer : enclosing) {
            if (outer.isConstruct()) return outer.keyword;
        }
        return null;
    }

    private static BadInputException leavesConstruct(Token keyword) {
        return keyword.error("'" + keyword.text() + "' cannot leave an OpenMP construct");
    }
}
