package io.github.ompsim.testkit;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.Frame;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.internal.Observer;
import io.github.ompsim.ompt.internal.UntypedCallbacks;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Probe;
import io.github.ompsim.traces.TraceHeader;
import io.github.ompsim.traces.TraceSink;
import java.lang.reflect.Proxy;
import java.util.IdentityHashMap;
import java.util.List;

/** What {@code witness.c} is to a real runtime: the probe, which also asks about the run inside every callback. */
final class Witness implements Observer, TraceSink {
    private static final int MOST_LEVELS = 32;

    private final Observation observation;
    private final Probe probe = new Probe(this);
    private final IdentityHashMap<Data, Integer> addresses = new IdentityHashMap<>();
    private final StringBuilder slots = new StringBuilder();
    private Ompt ompt;
    private int exited;

    Witness(Observation observation) {
        this.observation = observation;
    }

    @Override
    public boolean initialize(Ompt given) {
        ompt = given;
        probe.initialize(given);
        Callback.values().forEach(this::noteSlots);
        return true;
    }

    @SuppressWarnings("unchecked") // The proxy has the interfaces of the probe's function.
    private <F> void noteSlots(Callback<F> callback) {
        F function = ompt.get(callback);
        if (function == null) return;
        List<String> names = UntypedCallbacks.parameters(callback);
        Class<?> type = function.getClass();
        ompt.set(callback, (F) Proxy.newProxyInstance(
                type.getClassLoader(), type.getInterfaces(), (self, call, given) -> {
                    slots.setLength(0);
                    for (int i = 0; i < given.length; i++) {
                        if (given[i] instanceof Data slot) slots.append(names.get(i) + " " + address(slot) + ",");
                    }
                    return call.invoke(function, given);
                }));
    }

    @Override
    public void exiting() {
        exited = 1;
    }

    @Override
    public void finish() {
        probe.finish();
    }

    @Override
    public void begin(TraceHeader header) {
        observation.events.begin(header);
    }

    @Override
    public void end(long time, int thread) {
        observation.events.end(time, thread);
    }

    @Override
    public void event(Event event) {
        StringBuilder line =
                new StringBuilder(ompt.state().number() + " " + ompt.waitId() + " " + exited + ";" + slots + ";");
        for (int level = 0; level < MOST_LEVELS && ompt.taskInfo(level) != null; level++) {
            Ompt.TaskInfo task = ompt.taskInfo(level);
            Frame frame = task.frame();
            line.append("%d %d %d %d %d %d %d %d %d,"
                    .formatted(
                            task.task().value,
                            address(task.task()),
                            task.flags(),
                            task.parallel() == null ? 0 : task.parallel().value,
                            task.threadNum(),
                            frame.exitFrame,
                            frame.exitFlags,
                            frame.enterFrame,
                            frame.enterFlags));
        }
        line.append(';');
        for (int level = 0; ompt.parallelInfo(level) != null; level++) {
            Ompt.ParallelInfo region = ompt.parallelInfo(level);
            line.append(region.parallel().value + " " + address(region.parallel()) + " " + region.teamSize() + ",");
        }
        observation.add(event, event.code() != null && event.code().line() > 0, line.toString());
    }

    private int address(Data slot) {
        return addresses.computeIfAbsent(slot, key -> addresses.size() + 1);
    }
}
