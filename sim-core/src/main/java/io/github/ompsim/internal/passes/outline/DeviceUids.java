package io.github.ompsim.internal.passes.outline;

import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.ir.Variable;
import java.util.List;
import java.util.Locale;

/**
 * Lowers the routines that name devices. As in LLVM the host is {@code HOST}; a device is {@code GPU-} and its number.
 *
 * @param devices how many there are, which is also the host's number
 */
record DeviceUids(Outliner outliner, Code code, Expr devices) {
    /** As many as a machine may have. */
    private static final int MOST = 1024;

    private static final int WIDTH = "GPU-0000\0".length();
    private static final long INITIAL_DEVICE = -1;
    private static final long INVALID_DEVICE = -2;

    /** Null for a device that does not exist. */
    Expr uid(Expr device) {
        Expr number = code.let("device", code.cast(device, Scalar.LONG));
        Expr isHost = code.op(
                Operator.OR,
                code.op(Operator.EQUAL, number, devices),
                code.op(Operator.EQUAL, number, code.whole(INITIAL_DEVICE)));
        Expr exists = code.op(Operator.LESS, code.cast(number, Scalar.ULONG), devices);
        Expr ofDevice = code.op(Operator.ADD, table(), code.op(Operator.MULTIPLY, number, code.whole(WIDTH)));
        return code.choose(
                isHost,
                new Expr.Text("HOST", code.at),
                code.choose(exists, ofDevice, code.cast(code.whole(0), Code.BYTES)));
    }

    Expr device(Expr uid) {
        Expr wanted = code.let("uid", code.cast(uid, Code.BYTES));
        Expr found = code.declare(code.temporary("found", Scalar.LONG), code.whole(INVALID_DEVICE));
        Variable number = code.temporary("device", Scalar.LONG);
        Code body = new Code(code.at);
        Expr name = new DeviceUids(outliner, body, devices).uid(code.name(number));
        Expr order = outliner.library("strcmp", Scalar.INT, List.of(wanted, name), code.at);
        body.when(
                Exprs.unary(Operator.NOT, order, code.at),
                new Code(code.at).set(found, code.name(number)).block());
        Expr count = code.choose(wanted, code.op(Operator.ADD, devices, code.whole(1)), code.whole(0));
        code.repeat(number, code.let("count", count), body.block());
        return found;
    }

    private Expr table() {
        StringBuilder uids = new StringBuilder();
        for (int number = 0; number < MOST; number++) uids.append(String.format(Locale.ROOT, "GPU-%04d\0", number));
        return new Expr.Text(uids.toString(), code.at);
    }
}
