package io.github.ompsim.internal.runtime.ompt;

import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Cursor;
import io.github.ompsim.internal.runtime.core.Workshare;
import io.github.ompsim.ompt.CodePointer;
import org.jspecify.annotations.Nullable;

/** The code pointers that reach a tool through LLVM's versions of GCC's entry points, many of which forget to store one. */
final class GccCalls {
    private GccCalls() {}

    static @Nullable CodePointer workBegin(Cursor cursor) {
        Op.WorkBegin op = cursor.op;
        if (op.gcc() == Op.GccEntry.WITH_TEAM) return cursor.index == 0 ? op.code() : null;
        return isPlainLoop(op) && !op.doacross() ? op.code() : null;
    }

    static CodePointer workEnd(Cursor cursor) {
        Op.WorkBegin op = cursor.op;
        boolean inFirstCall = cursor.chunks == 0 && op.gcc() != Op.GccEntry.WITH_TEAM;
        boolean stored = inFirstCall ? isPlainLoop(op) && !op.doacross() : op.gcc() != Op.GccEntry.UNSIGNED;
        return stored ? op.code() : CodePointer.RUNTIME;
    }

    /** @param ended the construct that the barrier ends, if any */
    static @Nullable CodePointer barrier(Op.Barrier op, @Nullable Workshare ended) {
        return op.cancellable() || (ended != null && ended.isHandedOut()) ? null : op.code();
    }

    private static boolean isPlainLoop(Op.WorkBegin op) {
        return op.work() == Op.Work.FOR && op.gcc() != Op.GccEntry.UNSIGNED;
    }
}
