package io.github.ompsim.traces.internal.timeline;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.State;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.ompt.TraceRecord;
import io.github.ompsim.ompt.internal.Introspection;
import io.github.ompsim.ompt.internal.Timekeeper;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Probe;
import io.github.ompsim.traces.TraceHeader;
import io.github.ompsim.traces.TraceSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one trace, from a file or a simulation, and passes its spans on. Its totals hold after {@link #finish}. */
public final class Timeline implements TraceSink.WithBuffers {
    private final List<SpanSink> sinks;
    private final Sites sites = new Sites();
    private final Breakdown breakdown = new Breakdown(sites.serial);
    private final HostEvents threads;
    private final DeviceEvents deviceEvents;
    private final Map<Integer, Track> byNumber = new HashMap<>();
    private final List<Track> tracks = new ArrayList<>();
    private final long[] counts = new long[Callback.values().size()];
    private String runtime = "";
    private long end;
    private boolean complete;
    private @Nullable String undefined;
    private @Nullable Introspection simulation;

    public Timeline(List<SpanSink> sinks) {
        this.sinks = List.copyOf(sinks);
        threads = new HostEvents(sites, this.sinks);
        deviceEvents = new DeviceEvents(sites, this.sinks, breakdown);
    }

    /** The first value that the standard does not define, if the trace has one. */
    public @Nullable String undefined() {
        return undefined;
    }

    /** What feeds this timeline from a simulation, with the true times of overheads, waits, copies and kernels. */
    public Tool observer() {
        deviceEvents.live = true;
        Probe probe = new Probe(this);
        return new Timekeeper() {
            @Override
            public void attached(Introspection introspection) {
                simulation = introspection;
            }

            @Override
            public void hides(int thread) {
                track(thread).hide();
            }

            @Override
            public void pays(int thread, long start, long paid) {
                if (start == paid) return;
                track(thread).pay(start, paid, threads.latestFork);
                end = Math.max(end, paid);
            }

            @Override
            public void waits(int thread, State state, long start, long end) {
                track(thread).await(Activity.of(state), start, end);
            }

            @Override
            public void launches(int device, long start, long end, CodePointer code) {
                deviceEvents.launching(device, start, end, code);
            }

            @Override
            public boolean hearsReductions() {
                return false;
            }

            @Override
            public boolean start(int ompVersion, String runtimeVersion) {
                return probe.start(ompVersion, runtimeVersion);
            }

            @Override
            public boolean initialize(Ompt ompt) {
                return probe.initialize(ompt);
            }

            @Override
            public void finish() {
                probe.finish();
            }

            @Override
            public void deviceBusy(int device, TraceRecord activity, @Nullable CodePointer code) {
                deviceEvents.busy(device, activity, code);
            }
        };
    }

    @Override
    public void begin(TraceHeader header) {
        runtime = header.runtime();
        Profile.named(runtime.replaceFirst("^ompsim ", "")).ifPresent(profile -> {
            deviceEvents.reportsAfter = !profile.has(Quirk.OLD_DATA_OP_AT_BEGIN);
            deviceEvents.timesTargets = !profile.has(Quirk.TARGET_RECORD_NO_TIME);
        });
    }

    @Override
    public void event(Event event) {
        Callback<?> callback = event.callback();
        counts[callback.ordinal()]++;
        if (undefined == null && event.invalid() != null) undefined = callback + " has the " + event.invalid();
        Track track = track(simulation == null ? event.thread() : simulation.thread());
        track.before = track.now;
        track.now = Math.max(track.now, event.time());
        end = Math.max(end, track.now);
        Frame top = track.task.top;
        if (top.kind == Frame.Kind.PAUSE) {
            // Some runtimes report a failed test of a lock as an attempt to set it.
            if (top.activity == Activity.LOCK_WAIT && callback != Callback.MUTEX_ACQUIRED) track.retractPause();
            track.pop(Frame.Kind.PAUSE);
            deviceEvents.pauseEnded(track);
        }
        switch (callback.name()) {
            case "device_initialize" -> deviceEvents.initialize(event);
            case "target", "target_emi" -> deviceEvents.target(track, event);
            case "target_submit", "target_submit_emi" -> deviceEvents.operation(track, event, true);
            case "target_data_op", "target_data_op_emi" -> deviceEvents.operation(track, event, false);
            case "task_schedule" -> {
                Task prior = track.task;
                threads.event(track, event);
                deviceEvents.switched(track, prior, event);
            }
            default -> threads.event(track, event);
        }
        track.previous = callback;
        track.updateSpan();
        if (!breakdown.isFull()) return;
        for (Track each : tracks) each.foresee(end);
        breakdown.sweep(end);
    }

    @Override
    public void buffer(String name, Event event) {
        deviceEvents.buffer(event);
    }

    @Override
    public void end(long time, int thread) {
        end = Math.max(end, time);
        complete = true;
        if (simulation != null) track(simulation.thread()).await(Activity.IDLE, time, Long.MAX_VALUE);
    }

    /** Ends what is still under way at the time of the last event. */
    public void finish() {
        int helpers = 0;
        for (Track track : tracks) {
            track.name = track.isHelper() ? "helper " + helpers++ : "thread " + (track.number - helpers);
            track.now = end;
            deviceEvents.pauseEnded(track);
            track.pop(Frame.Kind.BODY);
            track.startSpan(null);
            track.endSpan();
        }
        deviceEvents.finish();
        if (!deviceEvents.live) breakdown.sweep(end);
    }

    /** Threads are numbered as they appear, which is as a well-formed trace has them. */
    private Track track(int number) {
        Track track = byNumber.get(number);
        if (track == null) {
            track = new Track(tracks.size(), deviceEvents.live, threads.idle(), sinks, breakdown);
            byNumber.put(number, track);
            tracks.add(track);
        }
        return track;
    }

    public String runtime() {
        return runtime;
    }

    /** The time of the last event, in nanoseconds. */
    public long duration() {
        return end;
    }

    /** False if the trace was cut short. */
    public boolean isComplete() {
        return complete;
    }

    /** By the numbers that sinks are given, and so with the helpers. */
    public List<Track> threads() {
        return tracks;
    }

    /** The first stands for the serial code, and the second for all code of unknown address. */
    public List<Site> sites() {
        return sites.all;
    }

    /** Whether some transfers' time is counted as their kernels', since no event or record lies between them. */
    public boolean kernelsIncludeTransfers() {
        return deviceEvents.kernelsIncludeTransfers;
    }

    /** The duration by cause and site, the largest first. It is empty for a simulation, which has its own. */
    public List<Breakdown.Share> shares() {
        return breakdown.shares(
                tracks.stream().filter(track -> !track.isHelper()).count());
    }

    /** By device number. */
    public List<DeviceTotals> devices() {
        return deviceEvents.totals;
    }

    /** How often each callback came, if it did. */
    public Map<String, Long> callbacks() {
        Map<String, Long> named = new LinkedHashMap<>();
        for (Callback<?> callback : Callback.values()) {
            if (counts[callback.ordinal()] > 0) named.put(callback.name(), counts[callback.ordinal()]);
        }
        return named;
    }
}
