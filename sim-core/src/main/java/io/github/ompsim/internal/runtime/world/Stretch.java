package io.github.ompsim.internal.runtime.world;

import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.internal.StackFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Where a thread's latest stretch spends its time. Its code has already run, so a sample looks it up here. */
final class Stretch {
    private static final int MOST_PARTS = 1 << 12;

    /** A stay on one line, up to this much of the stretch's cost. */
    private static final class Part {
        final StackFrame frame;
        double end;

        Part(StackFrame frame) {
            this.frame = frame;
        }
    }

    private final SplittableRandom random = new SplittableRandom(0);
    private List<Part> parts = new ArrayList<>();
    private long start;
    private double cost;

    /** A cost below this only extends the last part, or else takes its place by chance. */
    private double grain;

    void begin(long now) {
        parts.clear();
        start = now;
        cost = 0;
        grain = 0;
    }

    @SuppressWarnings("ReferenceEquality") // A place is made once.
    void add(CodePointer place, @Nullable StackFrame callers, double picos) {
        int last = parts.size() - 1;
        if (last < 0) parts.add(new Part(new StackFrame(place, callers)));
        else if (parts.get(last).frame.place != place || parts.get(last).frame.caller != callers) {
            double held = length(last);
            if (held >= grain) parts.add(new Part(new StackFrame(place, callers)));
            else if (isPicked(picos, held)) parts.set(last, new Part(new StackFrame(place, callers)));
        }
        cost += picos;
        parts.get(parts.size() - 1).end = cost;
        if (parts.size() == MOST_PARTS) halve();
    }

    private double length(int part) {
        return parts.get(part).end - (part == 0 ? 0 : parts.get(part - 1).end);
    }

    /** One of two parts stands for both, with a chance that keeps each line's expected share. */
    private boolean isPicked(double length, double other) {
        return random.nextDouble() * (length + other) < length;
    }

    /** Joins short neighbours, which leaves at most half as many parts. */
    private void halve() {
        grain = 4 * cost / MOST_PARTS;
        List<Part> all = parts;
        parts = new ArrayList<>();
        double from = 0;
        for (Part part : all) {
            int last = parts.size() - 1;
            double length = part.end - from;
            from = part.end;
            if (last < 0 || length + length(last) > 2 * grain) parts.add(part);
            else if (isPicked(length, length(last))) parts.set(last, part);
            else parts.get(last).end = part.end;
        }
    }

    /** @param end when the stretch ends, or less than its start if that is not yet known */
    @Nullable
    StackFrame at(long now, long end) {
        if (parts.isEmpty()) return null;
        double passed = (double) (now - start);
        double reached = end > start ? cost * passed / (double) (end - start) : passed % cost;
        for (Part part : parts) {
            if (part.end >= reached) return part.frame;
        }
        return parts.get(parts.size() - 1).frame;
    }
}
