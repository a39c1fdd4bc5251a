package io.github.ompsim.internal.runtime.world;

import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.internal.exec.code.Queries;
import io.github.ompsim.internal.exec.code.Trail;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.internal.StackFrame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Knows the function that each thread is in, at any time. */
final class Samples implements Instance.ThreadCosts {
    /** Weighs memory traffic against time within one stretch, as at 10 GB/s. */
    private static final double PICOS_PER_BYTE = 100;

    private final List<CodePointer> places;
    private final List<Stretch> stretches = new ArrayList<>();

    Samples(List<CodePointer> places) {
        this.places = places;
    }

    private Stretch stretch(OmpThread t) {
        while (stretches.size() <= t.number) stretches.add(new Stretch());
        return stretches.get(t.number);
    }

    @Override
    public void charging(Queries thread, int site, double picos, double bytes) {
        if (!(thread instanceof OmpThread t) || picos + bytes <= 0) return;
        Trail trail = Stacks.trail(t.task);
        if (t.context.picos == 0 && t.context.bytes == 0) stretch(t).begin(t.now());
        if (trail != null) stretch(t).add(places.get(site), trail.callers(), picos + PICOS_PER_BYTE * bytes);
    }

    /** Null if the thread is in the runtime. */
    @Nullable
    StackFrame inProgram(OmpThread t) {
        long end = t.stretchEnd();
        return end == 0 || t.isBlocked() ? null : stretch(t).at(t.now(), end);
    }
}
