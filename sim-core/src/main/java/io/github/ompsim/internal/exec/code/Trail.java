package io.github.ompsim.internal.exec.code;

import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.internal.StackFrame;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The calls that one task's code is in, for a native tool's stack. Frames are made only when they are asked for. */
public final class Trail {
    private static final int[] NO_SITES = {};
    private static final StackFrame[] NO_FRAMES = {};

    private final CodePointer[] places;
    private final boolean outermost;
    private int[] sites = NO_SITES;
    private StackFrame[] frames = NO_FRAMES;
    private int count;

    /** How many of the {@link #frames} are still right. */
    private int made;

    private @Nullable Op request;
    private boolean placed;
    private @Nullable StackFrame beneath;
    private @Nullable StackFrame exit;
    private @Nullable StackFrame enter;

    /** @param outermost whether it is {@code main}'s, which the runtime did not call */
    Trail(CodePointer[] places, boolean outermost) {
        this.places = places;
        this.outermost = outermost;
    }

    void call(int site) {
        if (count == sites.length) sites = Arrays.copyOf(sites, 2 * count + 4);
        sites[count++] = site;
    }

    void leave() {
        if (--count < made) made = count;
    }

    @SuppressWarnings("ReferenceEquality") // An op is made once, and storing it again is slow.
    void stop(Op op) {
        if (op != request) request = op;
    }

    public boolean isPlaced() {
        return placed;
    }

    /** Puts the task on top of these frames of its thread. */
    public void place(@Nullable StackFrame under) {
        if (placed && under == beneath) return;
        placed = true;
        beneath = under;
        exit = outermost ? null : new StackFrame(null, under);
        made = 0;
    }

    /** The depth of the runtime's frame that called the code. */
    public int exitDepth() {
        return exit == null ? 0 : exit.depth;
    }

    /** The frame that called the function which is running. */
    public @Nullable StackFrame callers() {
        if (frames.length < count) frames = Arrays.copyOf(frames, sites.length);
        for (; made < count; made++)
            frames[made] = new StackFrame(places[sites[made]], made == 0 ? exit : frames[made - 1]);
        return count == 0 ? exit : frames[count - 1];
    }

    /** The runtime's frame that serves the latest request. Before the code starts and after it ends, that is the only one. */
    @SuppressWarnings("ReferenceEquality") // A place is made once.
    public StackFrame top() {
        if (request == null || request instanceof Op.Done) return exit == null ? new StackFrame(null, null) : exit;
        StackFrame callers = callers();
        StackFrame known = enter;
        StackFrame asking = known == null ? null : known.caller;
        if (known == null || asking == null || asking.caller != callers || asking.place != request.code()) {
            known = new StackFrame(null, new StackFrame(request.code(), callers));
            enter = known;
        }
        return known;
    }
}
