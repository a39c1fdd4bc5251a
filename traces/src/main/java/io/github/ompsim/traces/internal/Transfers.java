package io.github.ompsim.traces.internal;

import io.github.ompsim.ompt.DataOp;

/** What the kind of a data operation says of its direction. */
public final class Transfers {
    private Transfers() {}

    public static boolean is(DataOp op) {
        return op.name().startsWith("TRANSFER");
    }

    /** OpenMP 6.0's kinds name no direction, but the host's number is above those of the devices. */
    public static boolean leavesDevice(DataOp op, long from, long to, boolean fromKnownDevice) {
        if (!is(op) || op.name().contains("_TO_DEVICE")) return false;
        return op.name().contains("_FROM_DEVICE") || fromKnownDevice || from < to;
    }
}
