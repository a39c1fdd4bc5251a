package io.github.ompsim.nativetools;

import io.github.ompsim.nativetools.Protocol.RecordType;
import io.github.ompsim.nativetools.Protocol.Reply;
import io.github.ompsim.ompt.internal.ObserverException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** The stream of records to a host, up to its end. If the host ends too soon, whatever uses it throws the tool's failure. */
final class Connection {
    final Records records = new Records();

    private final RunSettings settings;
    private final Dialect dialect;
    private final Sites sites;
    private final Host host;
    private boolean ended;
    private Status lastStatus = new Status(new byte[Status.BYTES]);

    Connection(RunSettings settings, Dialect dialect, Sites sites) {
        this.settings = settings;
        this.dialect = dialect;
        this.sites = sites;
        short machine = settings.executables.machine();
        try {
            host = new Host(
                    settings,
                    ProgramLibrary.of(sites.all(), machine),
                    ProgramLibrary.of(List.of(Sites.RUNTIME), machine));
        } catch (IOException e) {
            throw cannotRun(e);
        }
    }

    boolean hasEnded() {
        return ended;
    }

    Status status() {
        return ended ? lastStatus : host.status();
    }

    /** Ends the record that is being written, and sends the batch if that has filled it. */
    void endRecord() {
        records.end();
        flushIfFull();
    }

    void flushIfFull() {
        if (records.isFull()) flush();
    }

    private void flush() {
        if (!trySend()) throw failure();
    }

    /** If this fails, so does the next exchange. */
    boolean trySend() {
        try {
            host.send(records.take());
            return true;
        } catch (IOException gone) {
            return false;
        }
    }

    Reply receive() {
        flush();
        try {
            return host.receive();
        } catch (IOException gone) {
            throw failure();
        }
    }

    /** The bytes that follow a reply. */
    ByteBuffer receive(int count) {
        ByteBuffer bytes = ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN);
        try {
            host.receive(bytes);
            return bytes.flip();
        } catch (IOException gone) {
            throw failure();
        }
    }

    /** Lets the host leave through {@code exit}, and fails unless all went well. */
    void exit() {
        if (ended) return;
        records.begin(RecordType.EXIT, 0).word(1).end();
        flush();
        HostExit hostExit = end();
        if (!hostExit.isClean()) throw hostExit.failure(settings, dialect, sites);
    }

    private ObserverException failure() {
        return end().failure(settings, dialect, sites);
    }

    private HostExit end() {
        ended = true;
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
            trySend(); // Its output and counts are wanted even if it has gone.
            lastStatus = host.await().status();
        }
    }
}
