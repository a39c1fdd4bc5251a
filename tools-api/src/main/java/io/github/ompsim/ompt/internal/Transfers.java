package io.github.ompsim.ompt.internal;

import io.github.ompsim.ompt.DataOp;

/** What the kind of a data operation says of the copy that it may be. */
public final class Transfers {
    private Transfers() {}

    public static boolean is(DataOp op) {
        return op.name().startsWith("TRANSFER");
    }

    public static boolean isRectangular(DataOp op) {
        return op == DataOp.TRANSFER_RECT || op == DataOp.TRANSFER_RECT_ASYNC;
    }

    /** OpenMP 6.0's kinds name no direction, but the host's number is above those of the devices. */
    public static boolean leavesDevice(DataOp op, long from, long to, boolean fromKnownDevice) {
        if (!is(op) || op.name().contains("_TO_DEVICE")) return false;
        return op.name().contains("_FROM_DEVICE") || fromKnownDevice || from < to;
    }
}
