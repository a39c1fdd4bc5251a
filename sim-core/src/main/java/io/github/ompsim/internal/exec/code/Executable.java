package io.github.ompsim.internal.exec.code;

import io.github.ompsim.internal.ir.op.Op;
import org.jspecify.annotations.Nullable;

/** A program compiled for the simulator. It holds no state, so simulations on several Java threads may share it. */
public interface Executable {
    /** A fresh copy of the program's memory, for one simulation. */
    Instance load(Launch launch);

    /** Whether every iteration of the loop costs the same and computes nothing, so that only their number matters. */
    boolean isUniform(Op.Next loop);

    /** The same, but the iterations may have constructs of their own. */
    boolean isAlike(Op.Next loop);

    /** Why a worksharing loop cannot be sampled, or "" if it can. Null if it is not run iteration by iteration. */
    @Nullable
    String obstacle(Op.Next loop);
}
