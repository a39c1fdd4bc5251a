package io.github.ompsim.internal.runtime.ompt;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.runtime.core.Ledger;
import io.github.ompsim.internal.runtime.core.Ledger.Figure;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Slots;
import io.github.ompsim.internal.runtime.settings.Environment;
import io.github.ompsim.internal.runtime.settings.Remarks;
import io.github.ompsim.internal.runtime.settings.Settings;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.DispatchInstance;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.SetResult;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.ompt.internal.Introspection;
import io.github.ompsim.ompt.internal.Observer;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The attached tools: which of them receive an event, and what that costs. */
public final class Tools {

    public final Notes notes;
    public final Ancestry ancestry;
    public final SlotMoves moves;
    final Profile profile;
    final Environment environment;
    final Remarks remarks;
    private final Attachment[] attached;
    private final Attachment[] observers;
    private final long[] picos;
    private final boolean chargesEveryCallback;

    /** The callbacks that a tool which registers everything would get. */
    private final boolean[] offered = new boolean[Callback.values().size()];

    private final long[] counts = new long[offered.length];
    private final Figure[] totals = new Figure[offered.length];
    private final DispatchInstance instance = new DispatchInstance();
    private final boolean dispatchCosts;

    /** A chain, since a loop over an array of one tool is slow to enter. */
    private @Nullable Attachment firstToHearDispatch;

    /** Dispatch events beside those in {@link #counts}. */
    private long dispatches;

    /** Reports the end of the program. */
    private Runnable shutdown = () -> {};

    /** Whether tools are receiving their last events, which {@code ompt_finalize_tool} must not start again. */
    private boolean ending;

    /** Set before each call of a tool. */
    public @Nullable OmpThread current;

    /** Rises before a dispatch, unless only other chunks have been taken and run since the last. */
    public long chunkSeries;

    /** While one tool finalises early, that tool. */
    private @Nullable Attachment only;

    public Tools(Settings settings, Environment environment, Remarks remarks, Ledger ledger) {
        Arrays.setAll(
                totals,
                kind -> ledger.gauge(
                        () -> counts[kind] + (offered[kind] && kind == Callback.DISPATCH.ordinal() ? dispatches : 0)));
        this.environment = environment;
        this.remarks = remarks;
        profile = settings.profile;
        notes = new Notes(profile);
        ancestry = new Ancestry(profile);
        moves = new SlotMoves(this, profile);
        List<Attachment> all = new ArrayList<>();
        for (Tool tool : settings.observers) all.add(new Attachment(this, tool, all.size(), false));
        for (Tool tool : settings.tools) {
            Attachment attachment = new Attachment(this, tool, all.size(), true);
            if (environment.toolsEnabled) all.add(attachment);
            else remarks.warn("OMP_TOOL is disabled, so the tool " + attachment + " was not started");
        }
        for (Callback<?> callback : Callback.values()) {
            Callback<?> other = callback.counterpart();
            offered[callback.ordinal()] = profile.answer(callback) != SetResult.NEVER
                    && !isBypassed(callback)
                    && (callback.emi() || other == null || profile.answer(other) == SetResult.NEVER);
        }
        attached = all.toArray(new Attachment[0]);
        all.removeIf(tool -> !(tool.tool instanceof Observer));
        observers = all.toArray(new Attachment[0]);
        picos = settings.callbackPicos;
        chargesEveryCallback = settings.tools.isEmpty();
        dispatchCosts = picos[Callback.DISPATCH.ordinal()] != 0;
    }

    /** Starts each tool. {@code earlyEnd} reports the end of the program to one that finalises itself. */
    public void start(OmpThread initial, Introspection introspection, Runnable earlyEnd) {
        current = initial;
        shutdown = earlyEnd;
        for (Attachment tool : attached) tool.start(introspection);
    }

    /** Reports the end of the program, and finalises every tool. */
    public void finish(OmpThread initial, Runnable lastEvents) {
        ending = true;
        lastEvents.run();
        current = initial;
        for (Attachment tool : attached) tool.finish();
    }

    /** Reports the end of the program to one tool and finalises it. The program goes on. */
    void finalizeEarly(Attachment tool) {
        if (ending) return;
        OmpThread caller = current;
        only = tool;
        ending = true;
        try {
            shutdown.run();
        } finally {
            ending = false;
            only = null;
        }
        current = caller;
        tool.finish();
    }

    /** The host's runtime is about to end its threads. LLVM's does that in a destructor, after the exit handlers. */
    public void shuttingDown(OmpThread initial) {
        if (only == null && profile.has(Quirk.EXIT_HANDLERS_FIRST))
            observe(initial, (observer, tool) -> observer.exiting());
    }

    /** The program stops its tools. Observers go on, as they belong to the simulator. */
    public void stop(OmpThread t) {
        current = t;
        for (Attachment tool : attached) tool.stop();
    }

    /** The tools that receive events now. */
    public List<Attachment> recipients() {
        return only != null ? List.of(only) : List.of(attached);
    }

    boolean isBypassed(Callback<?> callback) {
        return profile.has(Quirk.OFFLOAD_BYPASSED)
                && (callback.name().startsWith("target") || callback.name().startsWith("device"));
    }

    boolean isObserved() {
        return observers.length > 0;
    }

    public <F> void emit(OmpThread t, Callback<F> callback, BiConsumer<F, Attachment> call) {
        int deliveries = 0;
        for (Attachment tool : attached) {
            F function = only == null || only == tool ? tool.listener(callback) : null;
            if (function == null) continue;
            current = t;
            try {
                call.accept(function, tool);
            } catch (Throwable e) {
                throw tool.failure(callback.name(), e);
            }
            deliveries += tool.delivered();
        }
        if (only == null) account(t, callback, deliveries);
    }

    /** The one event whose delivery must allocate nothing. */
    public void dispatch(
            OmpThread t,
            Slots region,
            Slots task,
            DispatchKind kind,
            long start,
            long iterations,
            @Nullable CodePointer section) {
        int deliveries = 0;
        for (Attachment tool = firstToHearDispatch; tool != null; tool = tool.nextToHearDispatch) {
            current = t;
            instance.start = start;
            instance.iterations = iterations;
            instance.section = section;
            tool.dispatch(tool.data(region), tool.data(task), kind, instance);
            deliveries += tool.delivered();
        }
        if (dispatchCosts) account(t, Callback.DISPATCH, deliveries);
        else dispatches++;
    }

    /** The thread on which a tool is being called. */
    public OmpThread caller() {
        return requireNonNull(current);
    }

    private void account(OmpThread t, Callback<?> callback, int deliveries) {
        int kind = callback.ordinal();
        if (offered[kind]) counts[kind]++;
        if (picos[kind] != 0)
            t.charge(Math.multiplyExact(picos[kind], chargesEveryCallback ? chargesWithoutTool(callback) : deliveries));
    }

    /** How often a callback is charged when no tool is attached. A non-EMI form is charged only if its EMI form is free. */
    private int chargesWithoutTool(Callback<?> callback) {
        if (offered[callback.ordinal()]) return 1;
        Callback<?> other = callback.counterpart();
        return other != null && offered[other.ordinal()] && picos[other.ordinal()] == 0 ? 1 : 0;
    }

    /** Whether dispatches matter one by one, or only need {@link #countDispatches}. */
    public boolean isDispatchHeard() {
        return dispatchCosts || firstToHearDispatch != null;
    }

    public void countDispatches(long more) {
        dispatches += more;
    }

    void registrationsChanged() {
        firstToHearDispatch = null;
        for (int i = attached.length - 1; i >= 0; i--) {
            attached[i].nextToHearDispatch = firstToHearDispatch;
            if (attached[i].dispatch != null) firstToHearDispatch = attached[i];
        }
    }

    public Map<String, Long> counts() {

        Map<String, Long> named = new LinkedHashMap<>();
        for (Callback<?> callback : Callback.values()) {
            long count = totals[callback.ordinal()].count("callbacks");
            if (count > 0) named.put(callback.name(), count);
        }
        return Collections.unmodifiableMap(named);
    }

    public void observe(OmpThread t, BiConsumer<Observer, Attachment> call) {
        current = t;
        for (Attachment tool : observers) {
            if (tool.isActive() && (only == null || only == tool)) {
                try {
                    call.accept((Observer) tool.tool, tool);
                } catch (Throwable e) {
                    throw tool.failure("an observer's call", e);
                }
            }
        }
    }
}
