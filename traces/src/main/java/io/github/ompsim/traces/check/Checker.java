package io.github.ompsim.traces.check;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import io.github.ompsim.traces.TraceHeader;
import io.github.ompsim.traces.TraceSink;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks a trace against every {@link Rule}, as a reader or a probe delivers it. Its memory does not grow with what has
 * finished. One checker serves one trace; {@link #finish()} comes last.
 */
public final class Checker implements TraceSink.WithBuffers {
    private interface Handler {
        void handle(TracedThread thread, Event event);
    }

    private final Profile profile;
    private final Consumer<Violation> listener;
    private final Handler[] handlers = new Handler[Callback.values().size()];
    private final boolean[] unregistered = new boolean[handlers.length];
    private final Entity afterFinalize = new Entity();

    private @Nullable Trace trace;
    private long nextLine = 1;
    private long events;
    private long finalizeLine;

    /** The profile's quirks excuse the violations that they explain. The listener gets those too. */
    public Checker(Profile profile, Consumer<Violation> listener) {
        this.profile = profile;
        this.listener = listener;
    }

    @Override
    public void line(long number) {
        nextLine = number;
    }

    @Override
    public void buffer(String name, Event event) {
        nextLine++;
    }

    @Override
    public void begin(TraceHeader header) {
        Registrations registered = new Registrations(header, profile);
        Findings findings = new Findings(profile, registered, listener);
        findings.line = nextLine++;
        trace = new Trace(registered, findings);
        route(trace);
        HeaderRules.check(header, registered, findings);
    }

    private void route(Trace trace) {
        Arrays.fill(handlers, (Handler) (thread, event) -> {});
        on(trace.threads::end, Callback.THREAD_END);
        on(trace.regions::begin, Callback.PARALLEL_BEGIN);
        on(trace.regions::end, Callback.PARALLEL_END);
        on(trace.members::implicitTask, Callback.IMPLICIT_TASK);
        on(trace.work::work, Callback.WORK);
        on(trace.work::masked, Callback.MASKED);
        on(trace.chunks::dispatch, Callback.DISPATCH);
        on(trace.sync::region, Callback.SYNC_REGION);
        on(trace.sync::inner, Callback.SYNC_REGION_WAIT, Callback.REDUCTION);
        on(trace.mutexes::init, Callback.LOCK_INIT);
        on(trace.mutexes::destroy, Callback.LOCK_DESTROY);
        on(trace.mutexes::acquire, Callback.MUTEX_ACQUIRE);
        on(trace.mutexes::acquired, Callback.MUTEX_ACQUIRED);
        on(trace.mutexes::released, Callback.MUTEX_RELEASED);
        on(trace.mutexes::nest, Callback.NEST_LOCK);
        on(trace.tasks::create, Callback.TASK_CREATE);
        on(trace.tasks::schedule, Callback.TASK_SCHEDULE);
        on(trace.dependences::declare, Callback.DEPENDENCES);
        on(trace.dependences::edge, Callback.TASK_DEPENDENCE);
        on(trace.cancels::cancel, Callback.CANCEL);
        on((thread, event) -> trace.devices.initialize(event), Callback.DEVICE_INITIALIZE);
        on((thread, event) -> trace.devices.finalizeDevice(event), Callback.DEVICE_FINALIZE);
        on((thread, event) -> trace.devices.load(event), Callback.DEVICE_LOAD);
        on((thread, event) -> trace.devices.unload(event), Callback.DEVICE_UNLOAD);
        on(trace.targets::target, Callback.TARGET, Callback.TARGET_EMI);
        on((thread, event) -> trace.targets.dataOp(event), Callback.TARGET_DATA_OP, Callback.TARGET_DATA_OP_EMI);
        on((thread, event) -> trace.targets.submit(event), Callback.TARGET_SUBMIT, Callback.TARGET_SUBMIT_EMI);
        on((thread, event) -> trace.targets.map(event), Callback.TARGET_MAP, Callback.TARGET_MAP_EMI);
    }

    private void on(Handler handler, Callback<?>... callbacks) {
        for (Callback<?> callback : callbacks) handlers[callback.ordinal()] = handler;
    }

    @Override
    public void event(Event event) {
        Callback<?> callback = event.callback();
        Trace trace = advance(callback.name());
        if (!trace.registered.accepted(callback) && !unregistered[callback.ordinal()]) {
            unregistered[callback.ordinal()] = true;
            trace.findings.add(
                    Rule.ONLY_REGISTERED_CALLBACKS,
                    callback + " comes, though the header does not show it as accepted");
        }
        if (event.invalid() != null)
            trace.findings.add(
                    Rule.VALUES_VALID,
                    callback + " has the " + event.invalid() + ", which the standard does not define");
        TracedThread thread = trace.threads.enter(event);
        trace.current.checkForLostRegion(thread, event);
        trace.mutexes.checkPendingRelease(thread, event);
        trace.dependences.checkFollowsCreate(thread, event);
        // Without its endpoint, an event can only mislead the rules about scopes.
        if (event.has(Field.ENDPOINT) && event.constant(Field.ENDPOINT) == null) return;
        handlers[callback.ordinal()].handle(thread, event);
    }

    @Override
    public void end(long time, int thread) {
        Trace trace = advance("finalize");
        trace.threads.checkTime(thread, time);
        finalizeLine = trace.findings.line;
    }

    /** Reports what the trace leaves undone, unless it is cut short. */
    public Verdict finish() {
        if (trace == null) return new Findings.Counts(0, 0, 0, true, List.of());
        trace.regions.reportAllDeferred();
        trace.work.reportMissingEnds();
        if (finalizeLine > 0) {
            trace.findings.line = finalizeLine;
            trace.threads.finish();
            trace.tasks.finish();
            trace.cancels.finish();
            trace.targets.finish();
            trace.devices.finish();
        }
        return trace.findings.verdict(events, finalizeLine == 0);
    }

    private Trace advance(String callback) {
        if (trace == null) throw new IllegalStateException("a trace begins with its header");
        trace.findings.line = nextLine++;
        events++;
        if (finalizeLine > 0)
            trace.findings.once(
                    afterFinalize,
                    Rule.NOTHING_AFTER_FINALIZE,
                    callback + " comes after the finalize of line " + finalizeLine);
        return trace;
    }
}
