package io.github.ompsim.internal.exec.code.linear;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Position;
import io.github.ompsim.internal.exec.code.linear.Instruction.Label;
import io.github.ompsim.internal.exec.code.linear.Value.Implicit;
import io.github.ompsim.internal.exec.code.linear.Value.Register;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.op.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Lowers statements. */
final class Statements {
    private final Lowering lowering;
    private final Code code;
    private final Expressions expressions;
    private final DrawKeys keys;
    private final Map<String, Label> labels = new HashMap<>();
    /** For each label that has been passed, the counter of the loop around it. */
    private final Map<String, Register> passed = new HashMap<>();

    private final Deque<Label> breaks = new ArrayDeque<>();
    private final Deque<Label> continues = new ArrayDeque<>();
    private final Deque<Cases> switches = new ArrayDeque<>();

    private static final class Cases {
        final TreeMap<Long, Label> byValue = new TreeMap<>();
        Label otherwise;

        Cases(Label end) {
            otherwise = end;
        }
    }

    Statements(Lowering lowering) {
        this.lowering = lowering;
        this.code = lowering.code;
        this.expressions = lowering.expressions;
        this.keys = lowering.keys;
    }

    void lower(Stmt statement) {
        if (statement instanceof Stmt.Block s) {
            for (Stmt inner : s.statements()) lower(inner);
        } else if (statement instanceof Stmt.Evaluate s) expressions.run(s.expression());
        else if (statement instanceof Stmt.Declare s) lowering.variables.declare(s);
        else if (statement instanceof Stmt.If s) choose(s);
        else if (statement instanceof Stmt.For s) loop(s);
        else if (statement instanceof Stmt.DoWhile s) loop(s);
        else if (statement instanceof Stmt.Switch s) select(s);
        else if (statement instanceof Stmt.Case s) mark(s);
        else if (statement instanceof Stmt.Label s) mark(s);
        else if (statement instanceof Stmt.Goto s) jump(s);
        else if (statement instanceof Stmt.Break) code.jump(breaks.element());
        else if (statement instanceof Stmt.Continue) code.jump(continues.element());
        else if (statement instanceof Stmt.Return s) lowering.leave(s.value());
        else if (statement instanceof Stmt.Chunks s) chunks(s);
        else if (statement instanceof Stmt.Repeat s) repeat(expressions.value(requireNonNull(s.count())), s);
        else throw new IllegalArgumentException(statement.position() + ": a construct has not been outlined");
    }

    private void choose(Stmt.If statement) {
        Label otherwise = new Label();
        Label end = new Label();
        expressions.branch(statement.condition(), false, otherwise);
        lower(statement.then());
        if (statement.otherwise() != null) code.jump(end);
        code.add(otherwise);
        if (statement.otherwise() == null) return;
        lower(statement.otherwise());
        code.add(end);
    }

    private void loop(Stmt.For loop) {
        Label top = new Label();
        Label end = new Label();
        if (loop.start() != null) lower(loop.start());
        keys.openLoop(Numerics.ZERO);
        code.add(top);
        if (loop.condition() != null) expressions.branch(loop.condition(), false, end);
        breakable(loop.body(), end);
        if (loop.step() != null) expressions.run(loop.step());
        close(top, end, loop.position());
    }

    private void loop(Stmt.DoWhile loop) {
        Label top = new Label();
        Label end = new Label();
        keys.openLoop(Numerics.ZERO);
        code.add(top);
        breakable(loop.body(), end);
        expressions.branch(loop.condition(), false, end);
        close(top, end, loop.position());
    }

    private void breakable(Stmt body, Label end) {
        breaks.push(end);
        iteration(body);
        breaks.pop();
    }

    private void iteration(Stmt body) {
        continues.push(new Label());
        lower(body);
        code.add(continues.pop());
    }

    private void close(Label top, Label end, Position at) {
        keys.nextIteration();
        keys.closeLoop();
        step(at);
        code.jump(top);
        code.add(end);
    }

    private void step(Position at) {
        code.run(Implicit.CONTEXT.call("step", Value.VOID, lowering.site(at)));
    }

    private void select(Stmt.Switch statement) {
        Label end = new Label();
        Register value = code.copy(expressions.value(statement.value()));
        int start = code.size();
        switches.push(new Cases(end));
        breaks.push(end);
        lower(statement.body());
        code.add(breaks.pop());
        Cases cases = switches.pop();
        Code dispatch = new Code();
        search(dispatch, value, new ArrayList<>(cases.byValue.entrySet()), cases.otherwise);
        code.instructions().addAll(start, dispatch.instructions());
    }

    private static void search(Code dispatch, Value value, List<Map.Entry<Long, Label>> cases, Label otherwise) {
        if (cases.size() <= 3) {
            for (Map.Entry<Long, Label> c : cases)
                dispatch.jumpIf(value, Operator.EQUAL, new Value.Whole(c.getKey()), c.getValue());
            dispatch.jump(otherwise);
            return;
        }
        int middle = cases.size() / 2;
        Label upper = new Label();
        dispatch.jumpIf(
                value,
                Operator.GREATER_OR_EQUAL,
                new Value.Whole(cases.get(middle).getKey()),
                upper);
        search(dispatch, value, cases.subList(0, middle), otherwise);
        dispatch.add(upper);
        search(dispatch, value, cases.subList(middle, cases.size()), otherwise);
    }

    private void mark(Stmt.Case statement) {
        Label label = new Label();
        code.add(label);
        if (statement.value() == null) switches.element().otherwise = label;
        else switches.element().byValue.put(statement.value(), label);
    }

    private void mark(Stmt.Label statement) {
        code.add(label(statement.name()));
        passed.put(statement.name(), keys.innermost());
    }

    private void jump(Stmt.Goto statement) {
        Register counter = passed.get(statement.label());
        if (counter != null) {
            keys.jumpBack(counter);
            step(statement.position());
        }
        code.jump(label(statement.label()));
    }

    private Label label(String name) {
        labels.putIfAbsent(name, new Label());
        return requireNonNull(labels.get(name));
    }

    private void chunks(Stmt.Chunks loop) {
        Position at = loop.position();
        Stmt body = loop.body().unbraced();
        Stmt.Repeat repeated = body instanceof Stmt.Repeat repeat && repeat.count() == null ? repeat : null;
        boolean empty = body instanceof Stmt.Block block && block.statements().isEmpty();
        IdentityHashMap<Op.Next, Boolean> uniform = lowering.linker.uniform;
        uniform.put(loop.next(), (repeated != null || empty) && uniform.getOrDefault(loop.next(), true));

        Label next = new Label();
        Label end = new Label();
        code.add(next);
        code.add(new Instruction.Suspend(new Value.Shared(loop.next(), Op.class)));
        Register size = code.copy(Implicit.CONTEXT.call("chunkSize", Value.LONG));
        code.jumpIf(size, Operator.LESS_OR_EQUAL, Numerics.ZERO, end);
        Register number = code.copy(Implicit.CONTEXT.call("chunkStart", Value.LONG));
        keys.openWorksharing();
        if (repeated == null && !empty && loop.size() == null) {
            iterations(loop, number, size, next);
        } else {
            lowering.variables.assign(loop.iteration(), number, at);
            if (loop.size() != null) lowering.variables.assign(loop.size(), size, at);
            if (repeated != null) {
                repeat(size, repeated);
            } else {
                step(at);
                iteration(body);
            }
        }
        keys.closeWorksharing();
        code.jump(next);
        code.add(end);
    }

    /** Tests at the end, so that a chunk of one takes no backward branch and keeps its counters out of the frame. */
    private void iterations(Stmt.Chunks loop, Register number, Register left, Label next) {
        Label top = new Label();
        code.add(top);
        boolean sampled = lowering.linker.sampled.test(loop.next());
        if (sampled) {
            code.set(number, Implicit.CONTEXT.call("nextSampled", Value.LONG));
            code.jumpIf(number, Operator.LESS, Numerics.ZERO, next);
        }
        step(loop.position());
        lowering.variables.assign(loop.iteration(), number, loop.position());
        keys.openLoop(number);
        iteration(loop.body());
        keys.closeLoop();
        if (sampled) {
            code.jump(top);
            return;
        }
        code.set(number, Numerics.add(number, Numerics.ONE));
        code.set(left, Numerics.add(left, new Value.Whole(-1)));
        code.jumpIf(left, Operator.GREATER, Numerics.ZERO, top);
    }

    private void repeat(Value times, Stmt.Repeat repeat) {
        Label end = new Label();
        Register count = code.copy(times);
        code.jumpIf(count, Operator.LESS_OR_EQUAL, Numerics.ZERO, end);
        step(repeat.position());
        Register picos = code.copy(Implicit.CONTEXT.call("picos", Value.LONG));
        Register bytes = code.copy(Implicit.CONTEXT.call("bytes", Value.LONG));
        Register slept = code.copy(Implicit.CONTEXT.call("slept", Value.LONG));
        Register outer = code.copy(Implicit.CONTEXT.call("repeating", Value.LONG, count));
        iteration(repeat.body());
        code.run(Implicit.CONTEXT.call(
                "repeat", Value.VOID, count, picos, bytes, slept, outer, lowering.site(repeat.position())));
        code.add(end);
    }
}
