package io.github.ompsim.traces.internal.timeline;

import io.github.ompsim.ompt.Callback;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread: the task that it runs, and the span that is under way. */
public final class Track {
    /** Only a trace that lacks its ends gets deeper. */
    private static final int MAX_DEPTH = 256;

    final int number;
    Task task;
    long now;

    /** The time and the callback of the event before the latest. */
    long before;

    @Nullable
    Callback<?> previous;

    /** The innermost of its implicit tasks. */
    @Nullable
    Task implicit;

    private final List<SpanSink> sinks;
    private @Nullable Frame spanFrame;
    private long since;
    private long busy;
    private long overhead;

    Track(int number, Task task, List<SpanSink> sinks) {
        this.number = number;
        this.task = task;
        this.sinks = sinks;
    }

    /** Nanoseconds in the program's code. */
    public long busy() {
        return busy;
    }

    /** Nanoseconds in forks and joins, which are the only overhead that callbacks delimit. */
    public long overhead() {
        return overhead;
    }

    Frame push(Frame.Kind kind, Activity activity, Site site) {
        Frame frame = new Frame(kind, activity, site);
        if (task.depth == MAX_DEPTH) return frame;
        frame.outer = task.top;
        task.top = frame;
        task.depth++;
        return frame;
    }

    /** Closes the innermost frame of a kind, if there is one, and those in it whose ends never came. */
    void pop(Frame.Kind kind) {
        Frame found = task.top;
        while (found != null && found.kind != kind) found = found.outer;
        if (found == null) return;
        endSpan();
        for (Frame frame = task.top; frame.outer != null; frame = task.top) {
            if (frame.execution != null) frame.execution.leave(now, busy - frame.busyBefore);
            task.top = frame.outer;
            task.depth--;
            if (frame == found) return;
        }
    }

    /** Counts the current wait as time in the enclosing frame, since the thread turned out not to be waiting. */
    void retractPause() {
        Frame outer = task.top.outer;
        if (outer == null || spanFrame != task.top) return;
        task.top.site.leave(since);
        outer.site.enter(since);
        spanFrame = outer;
    }

    /** Counts the time since the event before as a wait, unless it has been counted. */
    void waitedForDevice(Site site) {
        if (since > before) return;
        long end = now;
        now = before;
        push(Frame.Kind.PAUSE, Activity.DEVICE_WAIT, site);
        updateSpan();
        now = end;
        pop(Frame.Kind.PAUSE);
    }

    /** Starts a new span if the thread now does something else. LLVM's workers report a region's end late. */
    void updateSpan() {
        boolean idle = task.top.activity == Activity.IDLE || (task.region != null && task.region.ended);
        startSpan(idle ? null : task.top);
    }

    void startSpan(@Nullable Frame next) {
        if (next == spanFrame) return;
        endSpan();
        if (spanFrame != null) spanFrame.site.leave(now);
        if (next != null) next.site.enter(now);
        spanFrame = next;
    }

    /** Ends the span that is under way. */
    void endSpan() {
        Frame frame = spanFrame;
        long time = now - since;
        if (frame != null && time > 0) {
            frame.site.add(frame.activity, time);
            if (frame.activity.isBusy()) busy += time;
            else if (frame.activity == Activity.FORK) overhead += time;
            for (SpanSink sink : sinks)
                sink.thread(number, frame.activity, frame.site, since, now, frame.first, frame.iterations);
        }
        since = now;
    }
}
