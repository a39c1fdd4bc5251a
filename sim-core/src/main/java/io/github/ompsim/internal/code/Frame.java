package io.github.ompsim.internal.code;

import io.github.ompsim.internal.op.Op;
import org.jspecify.annotations.Nullable;

/** One call of a resumable procedure. A generated subclass has a field for each value that outlives a suspension. */
public abstract class Frame {
    /** Where the next run starts. */
    public int entry;

    @Nullable
    Frame caller;

    /** Returns the op to suspend on, or null once the strand's top frame has changed. */
    public abstract @Nullable Op run(Strand strand, Context context);

    /**
     * Null unless it waits for a chunk of a <i>pure</i> loop. Such a chunk changes nothing but its context's cost, which
     * depends only on the chunk, the context's rates, memory, and the values that this returns.
     */
    public long @Nullable [] inputs() {
        return null;
    }

    /** Another frame for the same procedure, at its start. */
    public abstract Frame fresh();
}
