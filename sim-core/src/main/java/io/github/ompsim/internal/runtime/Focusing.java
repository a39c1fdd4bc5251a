package io.github.ompsim.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Loss;
import io.github.ompsim.Position;
import io.github.ompsim.Result;
import io.github.ompsim.internal.exec.code.CallStack;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.passes.focus.Focus;
import io.github.ompsim.internal.runtime.core.Cursor;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.Ledger;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Phase;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.settings.Remarks;
import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Limits a result to the time in which some task is in the focus. */
final class Focusing {
    private final Focus focus;
    private final Ledger ledger;
    private final Runnable reportLosses;

    /** How often the code of each task has entered the focus and not yet left it. */
    private final Map<CallStack, Integer> depths = new HashMap<>();

    /** Null until it has run. */
    private @Nullable CodePointer entered;

    Focusing(Focus focus, Ledger ledger, Runnable reportLosses) {
        this.focus = focus;
        this.ledger = ledger;
        this.reportLosses = reportLosses;
    }

    String name() {
        return focus.name();
    }

    static boolean isInIteration(OmpThread t) {
        Cursor cursor = t.task.cursor;
        return cursor != null && (cursor.op.work() == Op.Work.FOR || cursor.op.work() == Op.Work.DISTRIBUTE);
    }

    void cross(OmpThread t, Op.Focus op) {
        if (op.enters() && depths.isEmpty() && isInIteration(t)) {
            Position loop = Positions.of(requireNonNull(t.task.cursor).op.code());
            throw new BadInputException(
                    Positions.of(op.code()),
                    "the focus runs in the iterations of a worksharing loop, which is timed as a whole\nhelp: try --focus "
                            + Focus.name(loop));
        }
        if (op.enters()) entered = op.code();
        CallStack code = t.task.stack();
        int depth = depths.getOrDefault(code, 0) + (op.enters() ? 1 : -1);
        if (depth > 0) depths.put(code, depth);
        else depths.remove(code);
        update(t);
        // Threads that leave together, as after a barrier, must all have left before one starts on the code that
        // follows.
        if (depth <= 0 && t.task instanceof ImplicitTask && t.task.cursor == null && t.team().size > 1)
            t.until(t.now() + 1, t::proceed);
        else t.proceed();
    }

    /** A task that is cancelled ends without leaving. */
    void done(OmpThread t) {
        if (depths.remove(t.task.stack()) != null) update(t);
    }

    private void update(OmpThread t) {
        if (depths.isEmpty() != ledger.isInFocus()) return;
        Phase phase = t.team().active().phase;
        if (phase != null) phase.report(requireNonNull(entered));
        reportLosses.run();
        ledger.crossFocus();
    }

    /** The run has ended. */
    void finish(Supplier<Result> whole, Remarks remarks) {
        if (entered != null) {
            ledger.keepFocus();
            if (whole.get().makespanNs() == 0)
                remarks.warn("the focus '" + name() + "' takes no time: its code is free on this machine, or is an arm"
                        + " of an 'if' whose arms cost the same, which has their time");
            return;
        }
        Result result = whole.get();
        List<Position> ran = new ArrayList<>();
        result.loops().forEach(loop -> ran.add(loop.position()));
        result.kernels().forEach(kernel -> ran.add(kernel.position()));
        for (Loss loss : result.losses()) ran.add(loss.position());
        throw focus.neverRan(ran);
    }
}
