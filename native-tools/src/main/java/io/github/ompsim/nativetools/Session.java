package io.github.ompsim.nativetools;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.nativetools.Protocol.RecordType;
import io.github.ompsim.nativetools.Protocol.Reply;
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
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One simulation's connection to a host. The simulation runs ahead of the tool, and waits only where the tool is likely
 * to return a value or register more callbacks: in the first callback of each kind, {@code device_initialize} and
 * {@code control_tool}.
 */
final class Session {
    private final RunSettings settings;
    private final Ompt ompt;
    private final Introspection introspection;
    private final Dialect dialect;
    private final Sites sites;
    private final Records records = new Records();
    private final StateMirror mirror;
    private final Host host;
    private @Nullable Marshaller marshaller;
    /** A bit for each callback number that the tool had registered at the last reply. */
    private long registered;
    /** A bit for each callback number that has been sent. */
    private long sent;
    /** Whether the tool is inside {@code ompt_finalize_tool}. */
    private boolean finalizing;

    private boolean finalized;
    private boolean ended;
    private Status lastStatus = new Status(new byte[Status.BYTES]);

    Session(RunSettings settings, Ompt ompt, Introspection introspection) {
        this.settings = settings;
        this.ompt = ompt;
        this.introspection = introspection;
        dialect = Dialect.of(introspection.profile().abi());
        sites = new Sites(introspection.codePointers());
        mirror = new StateMirror(ompt, introspection, dialect, records);
        try {
            host = new Host(settings, ProgramLibrary.of(sites.all(), settings.executables.machine()));
        } catch (IOException e) {
            throw cannotRun(e);
        }
    }

    /** Returns whether the tool accepts. */
    boolean start(int ompVersion, String runtimeVersion) {
        mirror.update(0);
        for (int place = ompt.numPlaces() - 1; place >= 0; place--) {
            List<Integer> processors = ompt.placeProcIds(place);
            records.begin(RecordType.PLACE, 0).word(place).word(processors.size());
            processors.forEach(records::word);
            records.end();
        }
        records.begin(RecordType.START, 0).word(dialect.draft).word(ompVersion);
        records.word(ompt.initialDevice()).word(ompt.numDevices()).word(ompt.numPlaces());
        records.word(settings.simulatedClock ? 1 : 0).word(settings.timed ? 1 : 0);
        records.word(introspection.profile().has(Quirk.BUFFER_RETURNED_IN_PARTS) ? 1 : 0);
        records.word(Introspection.FIRST_HOST_ADDRESS).word(AddressMap.MEMORY_BYTES);
        records.bytes(answersToRegistration()).ints(mirror.answers(0));
        records.bytes(new Bytes().string(runtimeVersion).toArray()).end();
        Reply reply = await();
        if (reply.value() == 0) {
            exit();
            return false;
        }
        AddressMap addresses = new AddressMap(sites, host.status());
        Call call = new Call(mirror, addresses, this::deliver);
        marshaller = new Marshaller(ompt, call, dialect, addresses, device -> openDevice(device, addresses));
        syncRegistrations(reply.registered());
        return true;
    }

    /** For each callback number: what registering it returns, and the callback that cannot be registered with it. */
    private byte[] answersToRegistration() {
        Profile profile = introspection.profile();
        byte[] table = new byte[2 * Protocol.CALLBACKS];
        for (Callback<?> callback : Callback.values()) {
            int number = dialect.number(callback);
            if (number == 0) continue;
            table[2 * number] = (byte) dialect.number(profile.answer(callback));
            Callback<?> other = profile.has(Quirk.BOTH_TARGET_FORMS_ACCEPTED) ? null : callback.counterpart();
            if (other != null) table[2 * number + 1] = (byte) dialect.number(other);
        }
        return table;
    }

    /** Copies the tool's registrations. A callback that it removes is still sent, so it can be set again later. */
    private void syncRegistrations(long now) {
        if (now == registered) return;
        registered = now;
        for (Callback<?> callback : Callback.values()) {
            if (!isRegistered(callback) || ompt.get(callback) != null) continue;
            Callback<?> other = callback.counterpart();
            if (other != null && !isRegistered(other)) ompt.set(other, null);
            requireNonNull(marshaller).register(callback);
        }
    }

    private boolean isRegistered(Callback<?> callback) {
        return (registered >> dialect.number(callback) & 1) != 0;
    }

    private long deliver(Call call) {
        if (finalized) return 0;
        Callback<?> callback = call.callback;
        int number = dialect.number(callback);
        boolean awaited = settings.lockstep
                || (sent >> number & 1) == 0
                || callback == Callback.CONTROL_TOOL
                || callback == Callback.DEVICE_INITIALIZE;
        sent |= 1L << number;
        int thread = introspection.thread();
        mirror.update(thread);
        records.begin(RecordType.CALL, thread).word(ompt.time());
        call.write(records, number, awaited, sites.number(call.code != null ? call.code : introspection.place()));
        endRecord();
        if (!awaited) return 0;

        Reply reply = await();
        if (reply.wantsFinalize()) reply = finalizeEarly();
        else syncRegistrations(reply.registered());
        return reply.value();
    }

    /** The tool waits in {@code ompt_finalize_tool} for the last events. Returns the reply of the callback around it. */
    private Reply finalizeEarly() {
        finalizing = true;
        try {
            ompt.finalizeTool();
        } catch (ToolMisuse insideRegion) {
            finish();
        }
        finalizing = false;
        Reply reply = await();
        exit();
        return reply;
    }

    /** Traces everything on a device, one record at a time. The host drops those that the tool has not enabled. */
    private void openDevice(Device device, AddressMap addresses) {
        records.begin(RecordType.DEVICE, 0)
                .word(device.number())
                .word(device.numProcs())
                .end();
        DeviceTracing tracing = device.tracing();
        if (tracing == null) return;
        tracing.setTrace(true, null);
        tracing.start(number -> new TraceBuffer(1), (number, buffer, owned) -> {
            for (TraceRecord record : buffer.records()) trace(number, record, addresses);
        });
    }

    private void trace(int device, TraceRecord record, AddressMap addresses) {
        if (finalized) return;
        int thread = introspection.thread();
        mirror.update(thread);
        records.begin(RecordType.TRACE, thread)
                .word(ompt.time())
                .word(sites.number(introspection.place()))
                .word(device);
        DeviceRecords.write(record, records, addresses);
        endRecord();
    }

    void edge(RecordType type, long edge) {
        if (finalized) return;
        records.begin(type, introspection.thread()).word(edge);
        endRecord();
    }

    void retire(Data slot) {
        if (finalized) return;
        mirror.retire(slot);
        if (records.isFull()) flush();
    }

    void runExitHandlers() {
        if (finalized) return;
        mirror.update(0);
        records.begin(RecordType.EXIT_HANDLERS, 0).word(ompt.time()).end();
    }

    void finish() {
        if (finalized) return;
        finalized = true;
        mirror.update(introspection.thread());
        records.begin(RecordType.FINALIZE, 0).word(ompt.time()).end();
        if (!finalizing) exit();
    }

    /** Lets the host leave through {@code exit}, and fails unless all went well. */
    void exit() {
        if (ended) return;
        records.begin(RecordType.EXIT, 0).word(1).end();
        flush();
        HostExit hostExit = end();
        if (!hostExit.isClean()) throw hostExit.failure(settings, dialect, sites);
    }

    private void endRecord() {
        records.end();
        if (records.isFull()) flush();
    }

    private void flush() {
        try {
            host.send(records.take());
        } catch (IOException gone) {
            throw end().failure(settings, dialect, sites);
        }
    }

    private Reply await() {
        flush();
        try {
            return host.receive();
        } catch (IOException gone) {
            throw end().failure(settings, dialect, sites);
        }
    }

    private HostExit end() {
        ended = true;
        finalized = true;
        try (host) {
            HostExit hostExit = host.await();
            lastStatus = hostExit.status();
            return hostExit;
        } catch (IOException e) {
            throw cannotRun(e);
        }
    }

    private ObserverException cannotRun(IOException cause) {
        var cannotRun = new ObserverException("cannot run " + settings.executables.name() + ": " + cause.getMessage());
        cannotRun.initCause(cause);
        return cannotRun;
    }

    /** Stops the host after the simulation has failed. That failure is reported, so a later one of the tool is not. */
    void close() throws IOException {
        if (ended) return;
        ended = true;
        try (host) {
            records.begin(RecordType.EXIT, 0).word(0).end();
            try {
                host.send(records.take());
            } catch (IOException gone) {
                // Its output and counts are still wanted.
            }
            lastStatus = host.await().status();
        }
    }

    Map<Callback<?>, CallbackTime> times() {
        Map<Callback<?>, CallbackTime> times = new LinkedHashMap<>();
        for (Callback<?> callback : Callback.values()) {
            CallbackTime time = lastStatus.time(dialect.number(callback));
            if (time.calls() > 0) times.put(callback, time);
        }
        return times;
    }
}
