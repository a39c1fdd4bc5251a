package io.github.ompsim.ompt.internal;

import io.github.ompsim.ompt.CodePointer;
import org.jspecify.annotations.Nullable;

/** A call on a simulated thread's stack. Stacks that are alike up to some depth share those objects. */
public final class StackFrame {
    /** Where the function is, or null for a frame of the runtime. */
    public final @Nullable CodePointer place;

    public final @Nullable StackFrame caller;

    /** The outermost frame has 1. */
    public final int depth;

    public StackFrame(@Nullable CodePointer place, @Nullable StackFrame caller) {
        this.place = place;
        this.caller = caller;
        depth = caller == null ? 1 : caller.depth + 1;
    }
}
