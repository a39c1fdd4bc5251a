package io.github.ompsim.traces.internal.timeline;

import io.github.ompsim.ompt.Callback;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread: the task that it runs, and the span that is under way. */
public final class Track {
    /** Only a trace that lacks its ends gets deeper. */
    private static final int MAX_DEPTH = 256;

    final int number;

    /** Whether a simulation tells it of each pause, so that it need not infer any. */
    private final boolean live;

    boolean isWorker;
    String name = "";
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
    private final Breakdown breakdown;
    private @Nullable Frame spanFrame;
    private long since;
    private long lastEnd;
    private long busy;
    private long overhead;
    private boolean helper;

    // What a simulation has said, which holds whatever the frame says.
    private long paysUntil;
    private long waitsUntil = Long.MAX_VALUE;
    private Activity waiting = Activity.IDLE;
    private Site forking;

    Track(int number, boolean live, Task task, List<SpanSink> sinks, Breakdown breakdown) {
        this.breakdown = breakdown;
        this.live = live;
        forking = task.top.site;
        this.number = number;
        this.task = task;
        this.sinks = sinks;
    }

    /** Such as "thread 1" or "helper 0". The two kinds are numbered separately. */
    public String name() {
        return name;
    }

    /** Whether it is one of the runtime's hidden helper threads, which totals leave out. */
    public boolean isHelper() {
        return helper;
    }

    /** Nanoseconds in the program's code. */
    public long busy() {
        return busy;
    }

    /** Nanoseconds of overhead. A trace shows only that of forks, joins and barriers. */
    public long overhead() {
        return overhead;
    }

    Task.@Nullable Region region() {
        return implicit == null ? null : implicit.region;
    }

    /** Without a task, it pays for the fork at this site. */
    void pay(long start, long end, Site fork) {
        now = Math.max(now, start);
        if (start > paysUntil) endSpan();
        paysUntil = Math.max(paysUntil, end);
        forking = fork;
    }

    void await(Activity activity, long start, long end) {
        now = Math.max(now, start);
        // The pauses of a polling loop make one span.
        if (start != waitsUntil || activity != waiting) endSpan();
        waitsUntil = end;
        waiting = activity;
    }

    /** It turns out to be a hidden helper, which has been idle since it began to wait for tasks. */
    void hide() {
        if (helper) return;
        helper = true;
        if (spanFrame != null) spanFrame.site.leave(since);
        spanFrame = null;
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
            endChunks(frame);
            task.top = frame.outer;
            task.depth--;
            if (frame == found) return;
        }
    }

    void endChunks(Frame frame) {
        if (frame.iterations == 0) return;
        for (SpanSink sink : sinks) sink.chunksEnded(number, frame.site, now);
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
    void waited(Activity activity, Site site) {
        if (live || since > before) return;
        long end = now;
        now = before;
        push(Frame.Kind.PAUSE, activity, site).movesData = activity == Activity.DEVICE_WAIT;
        updateSpan();
        now = end;
        pop(Frame.Kind.PAUSE);
    }

    /** Starts a new span if the thread now does something else. LLVM's workers report a region's end late. */
    void updateSpan() {
        Task.Region region = task.region;
        boolean awaitsTask = helper && region != null && (region.apart || task.outer == null);
        boolean idle = task.top.activity == Activity.IDLE || awaitsTask || (region != null && region.ended);
        startSpan(idle ? null : task.top);
    }

    void startSpan(@Nullable Frame next) {
        if (next == spanFrame) return;
        endSpan();
        if (spanFrame != null) spanFrame.site.leave(now);
        if (next != null) next.site.enter(now);
        if (next != null && next.phase != null) next.phase.arrive(now);
        spanFrame = next;
    }

    /** An idle worker has been woken since the region's fork. */
    void forked(Task.Region region) {
        if (live || spanFrame != null) return;
        since = Math.min(now, Math.max(lastEnd, region.forkedAt));
        traced(Activity.FORK, new Frame(Frame.Kind.REGION, Activity.FORK, region.site), now);
    }

    /** If it is in a barrier, the time since the last arrival is overhead. */
    void released() {
        Frame frame = spanFrame;
        if (live || frame == null || frame.phase == null) return;
        traced(Activity.BARRIER, frame, Math.min(now, frame.phase.lastArrival));
        traced(Activity.OVERHEAD, frame, now);
    }

    /** Gives the breakdown the span that is under way, as far as this time. */
    void foresee(long time) {
        if (spanFrame != null) breakdown.thread(this, spanFrame.activity, spanFrame, since, time);
    }

    /** Ends the span that is under way. */
    void endSpan() {
        if (live) simulated(spanFrame == null ? task.top : spanFrame, spanFrame == null);
        else if (spanFrame != null) traced(spanFrame.activity, spanFrame, now);
        since = now;
    }

    private void traced(Activity activity, Frame frame, long end) {
        if (end <= since) return;
        // Work in a nested region is work in those around it.
        Task member = implicit;
        for (int level = 0; member != null && level < (activity.isBusy() ? MAX_DEPTH : 1); level++) {
            member.phase.add(member, activity, frame.site, end - since);
            member = member.outer;
        }
        breakdown.thread(this, activity, frame, since, end);
        span(activity, frame.site, end, frame);
        lastEnd = end;
    }

    /** A runtime may report neither a wait nor the task that interrupts it, so the frame gives only the name. */
    private void simulated(Frame frame, boolean idle) {
        Activity named = frame.activity;
        Activity overheads = idle || named == Activity.FORK ? Activity.FORK : Activity.OVERHEAD;
        span(overheads, idle ? forking : frame.site, Math.min(now, paysUntil), null);
        long resumed = Math.min(now, waitsUntil);
        if (idle || waiting == Activity.IDLE) since = Math.max(since, resumed);
        else span(named.isWait() ? named : waiting, frame.site, resumed, null);
        span(named.isBusy() ? named : Activity.TASK, frame.site, now, frame);
    }

    private void span(Activity activity, Site site, long end, @Nullable Frame chunk) {
        long time = end - since;
        if (time <= 0) return;
        site.add(activity, time);
        if (activity.isBusy()) busy += time;
        else if (activity.isOverhead()) overhead += time;
        for (SpanSink sink : sinks)
            sink.thread(
                    number,
                    activity,
                    site,
                    since,
                    end,
                    chunk == null ? 0 : chunk.first,
                    chunk == null ? 0 : chunk.iterations);
        since = end;
    }
}
