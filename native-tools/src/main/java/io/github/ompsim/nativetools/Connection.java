package io.github.ompsim.nativetools;

import io.github.ompsim.nativetools.Protocol.RecordType;
import io.github.ompsim.nativetools.Protocol.Reply;
import io.github.ompsim.ompt.internal.ObserverException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;

/**
 * The stream of records to a host, up to its end. If the host ends too soon, whatever uses it throws the tool's failure.
 *
 * <p>It may <i>trust</i> the tool to register nothing where the simulation does not wait. If the tool does, the simulation is run
 * again. Up to that point it writes the same records, which are dropped, and gets the same replies, which have been kept.
 */
final class Connection {
    /** Beyond this many bytes of replies, trust ends. */
    private static final int MOST_KEPT_BYTES = 1 << 22;

    private static final int REPLY_BYTES = 64;

    final Records records = new Records();

    private final RunSettings settings;
    private final Dialect dialect;
    private final Sites sites;
    private final Host host;
    private final ArrayDeque<Object> replies = new ArrayDeque<>();
    private long keptBytes;
    private boolean trusting;

    /** How many bytes of records the host had taken when the tool registered late, or 0. */
    private long resumesAt;

    private boolean replaying;
    private boolean ended;
    private Status lastStatus = new Status(new byte[Status.BYTES]);

    Connection(RunSettings settings, Dialect dialect, Sites sites) {
        this.settings = settings;
        this.dialect = dialect;
        this.sites = sites;
        try {
            host = new Host(settings, ProgramLibrary.of(sites.all(), settings.executables.machine()));
        } catch (IOException e) {
            throw cannotRun(e);
        }
    }

    /** Must come first. */
    void trust() {
        trusting = true;
        records.begin(RecordType.TRUST, 0).word(1).word(0).end();
    }

    /** Whether the records that come next may leave out what the tool has not registered. */
    boolean trusts() {
        return replaying ? records.position() < resumesAt : trusting;
    }

    /** The host has just replied. Trust ends if it is no longer {@code wanted}, or if too much would have to be kept. */
    void reviewTrust(boolean wanted) {
        if (!trusting || replaying || (wanted && keptBytes < MOST_KEPT_BYTES)) return;
        trusting = false;
        replies.clear();
        records.begin(RecordType.TRUST, 0).word(0).word(0).end();
    }

    /** After the simulation has failed. If it is true, the next records are those of a second run. */
    boolean needsReplay() {
        try {
            catchUp();
        } catch (ObserverException lateOrFailed) {
            // A failure of the simulation's is reported, and not a later one of the tool's.
        }
        if (ended || replaying || resumesAt == 0) return false;
        records.rewind();
        records.begin(RecordType.TRUST, 0).word(0).word(1).end();
        if (!trySend()) return false;
        records.rewind();
        replaying = true;
        return true;
    }

    /** Learns whether the tool has registered late. */
    private void catchUp() {
        if (ended || !trusting || resumesAt > 0) return;
        records.begin(RecordType.ASK, 0)
                .word(Protocol.Question.NOTHING.ordinal())
                .end();
        while (receive().kind() == Protocol.ReplyKind.SETS_TIMER) receive(Protocol.TIMER_BYTES);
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
        long behind = replaying ? resumesAt - records.position() : Long.MIN_VALUE;
        ByteBuffer batch = records.take();
        if (behind > -batch.limit()) batch.position((int) Math.min(batch.limit(), batch.limit() + behind));
        try {
            host.send(batch);
            return true;
        } catch (IOException gone) {
            return false;
        }
    }

    Reply receive() {
        flush();
        if (replaying && !replies.isEmpty()) return (Reply) replies.remove();
        try {
            Reply reply = host.receive();
            if (reply.kind() != Protocol.ReplyKind.LATE) return keep(reply, REPLY_BYTES);
            resumesAt = reply.value();
            throw new ObserverException("the run must be repeated for a callback that the tool has registered late");
        } catch (IOException gone) {
            throw failure();
        }
    }

    private <T> T keep(T reply, int bytes) {
        if (trusting && !replaying) replies.add(reply);
        keptBytes += bytes;
        return reply;
    }

    /** The bytes that follow a reply. */
    ByteBuffer receive(int count) {
        if (replaying && !replies.isEmpty()) return ((ByteBuffer) replies.remove()).rewind();
        ByteBuffer bytes = ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN);
        try {
            host.receive(bytes);
            return keep(bytes.flip(), count);
        } catch (IOException gone) {
            throw failure();
        }
    }

    /** Lets the host leave through {@code exit}, and fails unless all went well. */
    void exit() {
        if (ended) return;
        catchUp();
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
            if (replaying && records.position() < resumesAt) records.rewind();
            if (records.position() == 0) replaying = false;
            records.begin(RecordType.EXIT, 0).word(0).end();
            trySend(); // Its output and counts are wanted even if it has gone.
            lastStatus = host.await().status();
        }
    }
}
