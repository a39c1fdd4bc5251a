package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.ompt.Data;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Each tool's {@link Data} for one thread, region, task or operation, and how long they must last. */
public final class Slots {
    /** Unique in a run, and a multiple of 4: the object's happens-before edges are numbered from it. */
    public final long edge;

    /** Most runs have one tool, which needs no array. */
    private @Nullable Data first;

    private @Nullable Data @Nullable [] data;

    /** The object that must outlive this one: a task's parent or region, or a region's encountering task. */
    public @Nullable Slots owner;

    private @Nullable Slots lender;

    public int holds = 1;

    public Slots(long edge) {
        this.edge = edge;
    }

    public Data of(int tool) {
        if (lender != null) return lender.of(tool);
        if (tool != 0) return ofLater(tool);
        if (first == null) first = new Data();
        return first;
    }

    private Data ofLater(int tool) {
        if (data == null) data = new Data[tool + 1];
        else if (tool >= data.length) data = Arrays.copyOf(data, tool + 1);
        Data slot = data[tool];
        if (slot == null) data[tool] = slot = new Data();
        return slot;
    }

    /** From now on, tools are shown the other's data in place of these. */
    public void standsFor(Slots other) {
        lender = other;
    }

    public boolean isBorrowed() {
        return lender != null;
    }

    /** Its own data, whatever it stands for. */
    public Slots reclaimed() {
        lender = null;
        return this;
    }

    public void exchange(Slots other) {
        if (other.lender != null) {
            exchange(other.lender);
            return;
        }
        Data ownFirst = first;
        @Nullable Data[] own = data;
        first = other.first;
        data = other.data;
        other.first = ownFirst;
        other.data = own;
    }

    public Slots within(Slots outer) {
        owner = outer;
        outer.holds++;
        return this;
    }
}
