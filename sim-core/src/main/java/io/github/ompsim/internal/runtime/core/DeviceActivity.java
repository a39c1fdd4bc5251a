package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.Cause;
import io.github.ompsim.ompt.CodePointer;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** What the devices have been given to do, which explains the time in which every thread of the host waits. */
public final class DeviceActivity {
    /** Where they overlap, the first of these gets the time. */
    private static final List<Cause> ORDER = List.of(Cause.KERNELS, Cause.COPIES, Cause.LAUNCHES);

    private record Span(Cause cause, CodePointer code, long start, long end) {}

    private final Breakdown breakdown;
    private final List<PriorityQueue<Span>> queues = Stream.generate(
                    () -> new PriorityQueue<Span>(Comparator.comparingLong(Span::start)))
            .limit(ORDER.size())
            .toList();

    DeviceActivity(Breakdown breakdown) {
        this.breakdown = breakdown;
    }

    public void add(Cause cause, CodePointer code, long now, long start, long end) {
        breakdown.advance();
        PriorityQueue<Span> queue = queues.get(ORDER.indexOf(cause));
        dropEnded(queue, now);
        if (end > start) queue.add(new Span(cause, code, start, end));
    }

    void divide(long from, long to) {
        for (long time = from; time < to; ) {
            long until = to;
            Span foremost = null;
            for (PriorityQueue<Span> queue : queues) {
                dropEnded(queue, time);
                Span span = queue.peek();
                if (span == null || foremost != null) continue;
                if (span.start <= time) foremost = span;
                until = Math.min(until, foremost == null ? span.start : span.end);
            }
            // With no device at work, it is one of the runtime's hidden threads that runs a task.
            breakdown.add(
                    foremost == null ? Cause.TASKS : foremost.cause,
                    foremost == null ? Breakdown.NOWHERE : foremost.code,
                    Breakdown.Weight.EVERY_THREAD,
                    until - time);
            time = until;
        }
    }

    private static void dropEnded(PriorityQueue<Span> queue, long time) {
        while (!queue.isEmpty() && queue.element().end <= time) queue.remove();
    }
}
