package io.github.ompsim.internal.passes.outline;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.ImplicitCost;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers the constructs whose iterations, sections or one block are handed out by number. */
final class Worksharing {
    private static final int FEW_SECTIONS = 8;

    private final Leaf leaf;
    private final Scope scope;
    private final Code code;
    private final Variable iteration;
    private Op.GccEntry gcc = Op.GccEntry.PLAIN;

    Worksharing(Leaf leaf, Scope scope, Code code) {
        this.leaf = leaf;
        this.scope = scope;
        this.code = code;
        iteration = code.temporary("iteration", Type.Scalar.LONG);
    }

    /** {@code for} and {@code distribute}. */
    void loop() {
        LoopNest nest;
        List<Expr> range;
        if (leaf.follows(Directive.DISTRIBUTE)) {
            Scope.CurrentLoop chunk =
                    requireNonNull(scope.enclosing(Directive.DISTRIBUTE)).currentLoop();
            nest = chunk.nest();
            range = scope.lower(code.name(chunk.iteration()), code.name(requireNonNull(chunk.size())));
        } else {
            nest = new LoopNest(leaf.construct());
            scope.lower(nest.bounds, code);
            range = scope.lower(code.whole(0), nest.count());
        }
        range.add(code.let("chunk", scope.expression(leaf.value(scheduleClause()))));
        nest.counting().forEach(value -> range.add(scope.expression(value)));
        if (GccShapes.beginsWithTeam(leaf, scope, nest)) gcc = Op.GccEntry.WITH_TEAM;
        else if (nest.isUnsignedLong()) gcc = Op.GccEntry.UNSIGNED;
        Privates privates = new Privates(scope, leaf, nest, code);
        if (leaf.inner() != null) {
            Variable size = code.temporary("size", Type.Scalar.LONG);
            privates.inner.run(new Scope.CurrentLoop(nest, iteration, size));
            share(privates.inner, range, List.of(), size, privates.inner.inside());
        } else if (Scan.isAskedBy(leaf)) {
            new Scan(leaf, nest, privates)
                    .inTwoPasses(
                            scope, code, (number, body) -> share(privates.inner, range, List.of(), number, null, body));
            privates.finish(nest, code);
            barrier(!leaf.follows(Directive.PARALLEL), privates);
            if (leaf.follows(Directive.PARALLEL)) Synchronisation.barrier(scope, leaf, Op.BarrierKind.SILENT, code);
            return;
        } else {
            Stmt body = iteration(nest, privates, iteration, nest.body());
            if (leaf.directive() == Directive.FOR && scope.enclosing(Directive.TARGET) != null)
                body = new Code(code.at)
                        .add(ImplicitCost.ITERATION.charge(code.whole(1)))
                        .add(body)
                        .block();
            share(privates.inner, range, List.of(), null, body);
            privates.finish(nest, code);
        }
        end(privates);
    }

    /** A plain sequential loop, but for its clauses. */
    void simd() {
        LoopNest nest = new LoopNest(leaf.construct());
        scope.lower(nest.bounds, code);
        Privates privates = new Privates(scope, leaf, nest, code);
        boolean scans = Scan.isAskedBy(leaf);
        Stmt body = scans
                ? new Scan(leaf, nest, privates).inOrder(iteration)
                : iteration(nest, privates, iteration, nest.body());
        code.repeat(iteration, scope.expression(nest.count()), body);
        privates.finish(nest, code);
        if (!scans) privates.combine(code);
    }

    /** Lowers one iteration of any loop construct. */
    static Stmt iteration(LoopNest nest, Privates privates, Variable number, Stmt body) {
        Scope inner = privates.inner;
        Leaf leaf = inner.leaf();
        Code code = new Code(leaf.at());
        if (!nest.isRectangular() && privates.dependsOnOrder()) {
            throw new BadInputException(
                    code.at, "'lastprivate' and 'linear' are not supported on a non-rectangular nest");
        }
        inner.run(new Scope.CurrentLoop(nest, number, null));
        Stmt lowered = nest.iteration(inner, number, () -> inner.statement(body));
        if (isOrdered(leaf)) {
            lowered = code.set(Synchronisation.orderedIteration(inner, code.at), code.name(number))
                    .add(lowered)
                    .block();
        }
        return privates.dependsOnOrder()
                ? privates.around(lowered, code.name(number), inner.expression(nest.count()))
                : lowered;
    }

    void sections() {
        Privates privates = new Privates(scope, leaf, code);
        List<CodePointer> places = new ArrayList<>();
        List<Stmt> arms = new ArrayList<>();
        for (Stmt statement : ((Stmt.Block) leaf.body()).statements()) {
            Stmt.Construct section = (Stmt.Construct) statement;
            ClauseRules.check(section);
            Expr chosen = code.op(Operator.EQUAL, code.name(iteration), code.whole(places.size()));
            places.add(scope.outliner.place(section.position()));
            arms.add(new Stmt.If(chosen, privates.inner.statement(requireNonNull(section.body())), null, code.at));
        }
        if (GccShapes.beginsWithTeam(leaf, scope, null)) gcc = Op.GccEntry.WITH_TEAM;
        Expr count = code.whole(places.size());
        Stmt body = privates.around(search(arms, 0, arms.size()), code.name(iteration), count);
        share(privates.inner, List.of(code.whole(0), count, code.whole(Op.ABSENT)), places, null, body);
        end(privates);
    }

    /** Halves the sections until few are left, so that a construct with many does not test them all for each. */
    private Stmt search(List<Stmt> arms, int from, int to) {
        if (to - from <= FEW_SECTIONS) return new Stmt.Block(List.copyOf(arms.subList(from, to)), code.at);
        int middle = (from + to) / 2;
        Expr lower = code.op(Operator.LESS, code.name(iteration), code.whole(middle));
        return new Stmt.If(lower, search(arms, from, middle), search(arms, middle, to), code.at);
    }

    /** {@code single} and {@code scope}. */
    void block() {
        Privates privates = new Privates(scope, leaf, code);
        List<Expr> range = List.of(code.whole(0), code.whole(1), code.whole(Op.ABSENT));
        privates.inner.closesWith(new Op.WorkEnd(leaf.code()));
        Code body = new Code(code.at).add(privates.inner.inside());
        if (!leaf.has(ClauseKind.COPYPRIVATE)) {
            share(privates.inner, range, List.of(), null, body.block());
            end(privates);
            return;
        }
        gcc = Op.GccEntry.COPYING;
        List<Expr> own = leaf.variables(ClauseKind.COPYPRIVATE).stream()
                .map(variable -> scope.place(variable, code.at))
                .toList();
        Expr addresses = code.declare(code.temporary("addresses", new Type.Array(Code.MEMORY, own.size())), null);
        for (int i = 0; i < own.size(); i++) body.set(code.index(addresses, code.whole(i)), code.address(own.get(i)));
        body.ask(new Op.Broadcast(leaf.code()), Exprs.decay(addresses));
        share(privates.inner, range, List.of(), null, body.block());
        code.ask(new Op.Barrier(leaf.code(), Op.BarrierKind.COPYPRIVATE, false));
        Expr theirs = code.let(
                "addresses", code.cast(code.request(new Op.Broadcast(leaf.code())), new Type.Pointer(Code.MEMORY)));
        for (int i = 0; i < own.size(); i++) {
            Expr source = code.cast(
                    code.index(theirs, code.whole(i)),
                    new Type.Pointer(own.get(i).type()));
            code.set(own.get(i), Exprs.dereference(source, code.at));
        }
        code.ask(new Op.Barrier(leaf.code(), Op.BarrierKind.COPYPRIVATE, false));
        code.ask(new Op.Barrier(leaf.code(), Op.BarrierKind.GCC_ONLY, false));
    }

    private void share(Scope inner, List<Expr> range, List<CodePointer> sections, @Nullable Variable size, Stmt body) {
        share(inner, range, sections, iteration, size, body);
    }

    private void share(
            Scope inner,
            List<Expr> range,
            List<CodePointer> sections,
            Variable number,
            @Nullable Variable size,
            Stmt body) {

        Op.Next next = new Op.Next(leaf.code());
        Op.Work work = Op.Work.valueOf(leaf.directive().name());
        code.run(code.request(
                new Op.WorkBegin(
                        leaf.code(),
                        work,
                        schedule(),
                        isOrdered(leaf),
                        isDoacross(leaf),
                        leaf.inner() != null,
                        gcc,
                        sections,
                        next),
                range,
                null));
        code.add(new Stmt.Chunks(next, number, size, body, code.at));
        inner.markExit(code);
        code.ask(new Op.WorkEnd(leaf.code()));
    }

    private ClauseKind scheduleClause() {
        return leaf.directive() == Directive.DISTRIBUTE ? ClauseKind.DIST_SCHEDULE : ClauseKind.SCHEDULE;
    }

    private List<String> schedule() {
        if (!(leaf.find(scheduleClause()) instanceof Clause.Schedule clause)) return List.of();
        return Stream.concat(clause.modifiers().stream(), Stream.of(clause.type()))
                .map(Keyword::toString)
                .toList();
    }

    static boolean isDoacross(Leaf leaf) {
        return leaf.find(ClauseKind.ORDERED) instanceof Clause.Value;
    }

    /** Whether its {@code ordered} regions take turns, as those of a doacross loop do not. */
    static boolean isOrdered(Leaf leaf) {
        return leaf.find(ClauseKind.ORDERED) instanceof Clause.Flag;
    }

    private void end(Privates privates) {
        boolean reduces = privates.combine(code);
        if (leaf.directive() == Directive.DISTRIBUTE) return;
        if (reduces)
            code.when(
                    privates.hasWork,
                    privates.requestReduce(!hasBarrier(), false, new Code(code.at))
                            .block());
        // As with clang, nobody goes on before a lastprivate variable has its value.
        boolean copiesOut = leaf.all(ClauseKind.LASTPRIVATE).stream()
                .anyMatch(clause -> !clause.modifiers().contains(Keyword.PREDETERMINED));
        barrier(
                leaf.has(ClauseKind.LASTPRIVATE, Keyword.CONDITIONAL)
                        || (copiesOut && !leaf.follows(Directive.PARALLEL)),
                privates);
    }

    private void barrier(boolean neededByCopies, Privates privates) {
        if (hasBarrier()) {
            boolean last = scope.outliner.gccShapes().dropsBarrier(leaf);
            Synchronisation.barrier(scope, leaf, last ? Op.BarrierKind.LAST_WORKSHARE : Op.BarrierKind.WORKSHARE, code);
        } else if (neededByCopies) {
            Code barrier = new Code(code.at);
            boolean needed = Scan.isAskedBy(leaf) || leaf.has(ClauseKind.LASTPRIVATE, Keyword.CONDITIONAL);
            Synchronisation.barrier(scope, leaf, needed ? Op.BarrierKind.COPY : Op.BarrierKind.CLANG_COPY, barrier);
            code.when(privates.hasWork, barrier.block());
        } else if (leaf.follows(Directive.PARALLEL)
                && leaf.construct().clause(ClauseKind.BIND) != null
                && scope.enclosing(Directive.TARGET) == null
                && !scope.outliner.gccShapes().dropsBarrier(leaf)) {
            Synchronisation.barrier(scope, leaf, Op.BarrierKind.GCC_ONLY, code);
        }
    }

    private boolean hasBarrier() {
        return !leaf.has(ClauseKind.NOWAIT) && !leaf.follows(Directive.PARALLEL);
    }
}
