package io.github.ompsim.nativetools;

import io.github.ompsim.nativetools.Protocol.Question;
import io.github.ompsim.nativetools.Protocol.RecordType;
import io.github.ompsim.nativetools.Protocol.Reply;
import io.github.ompsim.nativetools.Protocol.ReplyKind;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.Device;
import io.github.ompsim.ompt.DeviceTracing;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.TraceBuffer;
import io.github.ompsim.ompt.TraceRecord;
import io.github.ompsim.ompt.internal.Introspection;
import io.github.ompsim.ompt.internal.ObserverException;
import io.github.ompsim.ompt.internal.ToolMisuse;
import io.github.ompsim.ompt.internal.World;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * One simulation's conversation with a host. The simulation runs ahead of the tool. It waits where the tool answers or
 * is likely to start something: in the first callback of each kind, {@code device_initialize} and {@code control_tool}.
 * For a tool that has timers it always waits, since any callback may set one.
 */
final class Session {
    final Connection connection;
    final Registrations registrations;
    final AddressMap addresses;
    final SharedData data;
    final boolean accepted;

    /** Whether the tool had registered the last callback. */
    boolean wasRegistered;

    private final RunSettings settings;
    private final Ompt ompt;
    private final Introspection introspection;
    private final World world;
    private final Dialect dialect;
    private final Sites sites;
    private final Records records;
    private final StateMirror mirror;
    private final Marshaller marshaller;
    /** A bit for each callback number that has been sent. */
    private long sent;

    private boolean hasTimers;
    /** Whether the tool is inside {@code ompt_finalize_tool}. */
    private boolean finalizing;

    private boolean finalized;

    /** Starts the tool. */
    Session(RunSettings settings, Ompt ompt, Introspection introspection, World world, Handshake handshake) {
        this.settings = settings;
        this.ompt = ompt;
        this.introspection = introspection;
        this.world = world;
        dialect = handshake.dialect;
        sites = handshake.sites;
        connection = handshake.connection;
        records = connection.records;
        mirror = new StateMirror(ompt, introspection, world, dialect, records);
        if (!isAlwaysAwaited() && world.canReplay() && !settings.executables.isLinked()) connection.trust();
        update(0, false);
        handshake.write(mirror.answers(0));
        Reply reply = receive();
        connection.reviewTrust(!hasTimers);
        accepted = reply.value() != 0;
        finalized = !accepted;
        addresses = new AddressMap(sites, connection.status(), settings.executables.isLinked());
        mirror.stacks = new StackMirror(records, addresses);
        data = new SharedData(world, connection, addresses, this::await);
        marshaller = new Marshaller(
                ompt, new Call(mirror, addresses, this::deliver), dialect, addresses, data, this::openDevice);
        registrations = new Registrations(
                ompt, introspection.profile(), dialect, marshaller::register, () -> ask(Question.NOTHING));
        registrations.replied(reply.registered());
    }

    /** Brings the host up to date on this thread, before the tool runs on it. */
    private void update(int thread, boolean forChunk) {
        mirror.update(thread, forChunk);
        if (!hasTimers) return;
        records.begin(RecordType.CLOCKS, thread).word(world.processTime());
        for (long used : world.threadTimes()) records.word(used);
        records.end();
    }

    private long deliver(Call call) {
        if (finalized) return 0;
        Callback<?> callback = call.callback;
        // A callback that takes simulated time must be known to be one.
        if (!registrations.has(callback) && world.isCharged(callback)) {
            ask(Question.NOTHING);
            wasRegistered = false;
            if (!registrations.has(callback)) return -1;
        }
        wasRegistered = registrations.has(callback);
        int number = dialect.number(callback);
        boolean awaited = callback == Callback.CONTROL_TOOL
                || callback == Callback.DEVICE_INITIALIZE
                || (wasRegistered && (isAlwaysAwaited() || (sent >> number & 1) == 0));
        if (wasRegistered) sent |= 1L << number;
        int thread = introspection.thread();
        List<SharedData.Lent> lent = call.shared == 0 ? List.of() : data.lend(call.shared);
        update(thread, callback == Callback.DISPATCH);
        records.begin(RecordType.CALL, thread).word(ompt.time());
        call.write(records, number, awaited, sites.number(call.code != null ? call.code : introspection.place()));
        connection.endRecord();
        if (awaited) return result(lent);
        if (wasRegistered) runsBehind();
        else registrations.sentInVain();
        return 0;
    }

    private boolean isAlwaysAwaited() {
        return settings.lockstep || hasTimers;
    }

    private void runsBehind() {
        if (!connection.trusts()) registrations.runsBehind();
    }

    /** The program calls one of the tool's functions. */
    long call(long function, long[] integers, double[] reals, boolean real) {
        if (integers.length > Protocol.MAX_ARGUMENTS || reals.length > Protocol.MAX_REALS)
            throw new ObserverException(introspection.place() + ": a call of the tool has at most "
                    + Protocol.MAX_ARGUMENTS + " integers and pointers, and " + Protocol.MAX_REALS + " doubles");
        List<SharedData.Lent> lent = data.lend(integers);
        int thread = introspection.thread();
        if (accepted) update(thread, false);
        records.begin(RecordType.INVOKE, thread).word(ompt.time()).word(sites.number(introspection.place()));
        records.word(function).word(real ? 1 : 0);
        for (long integer : Arrays.copyOf(integers, Protocol.MAX_ARGUMENTS)) records.word(integer);
        for (double each : Arrays.copyOf(reals, Protocol.MAX_REALS)) records.word(Double.doubleToRawLongBits(each));
        records.end();
        return result(lent);
    }

    private long result(List<SharedData.Lent> lent) {
        Reply reply = await();
        if (reply.kind() == ReplyKind.WANTS_FINALIZE) reply = finalizeEarly();
        data.takeBack(lent);
        connection.reviewTrust(!hasTimers);
        return reply.value();
    }

    void expired(long timer, long overruns) {
        if (finalized) return;
        int thread = introspection.thread();
        update(thread, false);
        records.begin(RecordType.SIGNAL, thread).word(ompt.time()).word(sites.number(world.stack().place));
        records.word(timer).word(overruns).end();
        await();
    }

    long ask(Question question) {
        records.begin(RecordType.ASK, introspection.thread())
                .word(question.ordinal())
                .end();
        return await().value();
    }

    private Reply await() {
        Reply reply = receive();
        registrations.replied(reply.registered());
        return reply;
    }

    private Reply receive() {
        Reply reply = connection.receive();
        for (; reply.kind() == ReplyKind.SETS_TIMER; reply = connection.receive()) {
            ByteBuffer words = connection.receive(Protocol.TIMER_BYTES);
            expectTimers();
            World.Clock clock = World.Clock.values()[(int) words.getLong()];
            int owner = (int) Math.max(0, words.getLong());
            world.set(new World.Timer(
                    reply.value(), clock, owner, (int) words.getLong(), words.getLong(), words.getLong()));
        }
        return reply;
    }

    private void expectTimers() {
        if (!hasTimers) world.expectTimers();
        hasTimers = true;
    }

    /** The tool waits in {@code ompt_finalize_tool} for the last events. Returns the reply of the call around it. */
    private Reply finalizeEarly() {
        finalizing = true;
        try {
            ompt.finalizeTool();
        } catch (ToolMisuse insideRegion) {
            // The standard leaves this open. The tool is finalised with no last events.
        }
        finish();
        finalizing = false;
        return await();
    }

    /** Traces everything on a device, one record at a time. The host drops those that the tool has not enabled. */
    private void openDevice(Device device) {
        records.begin(RecordType.DEVICE, 0)
                .word(device.number())
                .word(device.numProcs())
                .end();
        DeviceTracing tracing = device.tracing();
        if (tracing == null) return;
        tracing.setTrace(true, null);
        tracing.start(number -> new TraceBuffer(1), (number, buffer, owned) -> {
            for (TraceRecord record : buffer.records()) trace(number, record);
        });
    }

    private void trace(int device, TraceRecord record) {
        if (finalized) return;
        int thread = introspection.thread();
        update(thread, false);
        records.begin(RecordType.TRACE, thread)
                .word(ompt.time())
                .word(sites.number(introspection.place()))
                .word(device);
        DeviceRecords.write(record, records, addresses);
        connection.endRecord();
        if (!isAlwaysAwaited()) runsBehind();
    }

    void edge(RecordType type, long edge) {
        if (finalized) return;
        records.begin(type, introspection.thread()).word(edge);
        connection.endRecord();
    }

    void copy(Data from, Data to) {
        if (finalized) return;
        mirror.copy(from, to);
        connection.flushIfFull();
    }

    void retire(Data slot) {
        if (finalized) return;
        mirror.retire(slot);
        connection.flushIfFull();
    }

    void runExitHandlers() {
        if (finalized) return;
        update(0, false);
        records.begin(RecordType.EXIT_HANDLERS, 0).word(ompt.time()).end();
        runsBehind();
    }

    void finish() {
        if (finalized) return;
        finalized = true;
        update(introspection.thread(), false);
        records.begin(RecordType.FINALIZE, 0).word(ompt.time()).end();
        // A program that is linked with the tool may go on using its memory.
        if (!finalizing && !settings.executables.isLinked()) connection.exit();
    }
}
