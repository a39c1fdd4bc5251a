package io.github.ompsim.nativetools;

import io.github.ompsim.nativetools.Protocol.ArgumentKind;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.Frame;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One callback's C arguments, as they are gathered. The object is reused. */
final class Call {
    private static final int KIND_BITS = 4;

    private final StateMirror mirror;
    private final AddressMap addresses;
    private final ToLongFunction<Call> sender;
    private final long[] arguments = new long[Protocol.MAX_ARGUMENTS];
    private final Records attachments = new Records();
    private int count;
    private long kinds;

    Callback<?> callback = Callback.THREAD_BEGIN;

    @Nullable
    CodePointer code;

    /** The object that the tool may read and write, as the program knows it, or 0. */
    long shared;

    Call(StateMirror mirror, AddressMap addresses, ToLongFunction<Call> sender) {
        this.mirror = mirror;
        this.addresses = addresses;
        this.sender = sender;
    }

    Call of(Callback<?> next) {
        callback = next;
        code = null;
        shared = 0;
        count = 0;
        kinds = 0;
        attachments.rewind();
        return this;
    }

    Call add(ArgumentKind kind, long value) {
        kinds |= (long) kind.ordinal() << (KIND_BITS * count);
        arguments[count++] = value;
        return this;
    }

    Call value(long value) {
        return add(ArgumentKind.VALUE, value);
    }

    Call address(long address) {
        return value(addresses.data(address));
    }

    Call code(@Nullable CodePointer place) {
        code = place;
        return value(addresses.code(place));
    }

    Call slot(Data slot) {
        return add(ArgumentKind.SLOT, mirror.handle(slot));
    }

    Call frame(Data task, Frame frame) {
        mirror.frame(task, frame);
        return add(ArgumentKind.FRAME, mirror.handle(task));
    }

    /** A pointer to a copy that lasts for this callback. */
    Call bytes(byte[] bytes) {
        return attach(ArgumentKind.BYTES, bytes);
    }

    /** The same for an {@code ompt_dispatch_chunk_t}. */
    Call chunk(long start, long iterations) {
        add(ArgumentKind.BYTES, attachments.position() << 32 | 2 * Long.BYTES);
        attachments.word(start).word(iterations);
        return this;
    }

    /** A pointer to a C string that lasts for the run. */
    Call string(String text) {
        return attach(ArgumentKind.LASTING_BYTES, new Bytes().string(text).toArray());
    }

    private Call attach(ArgumentKind kind, byte[] bytes) {
        add(kind, attachments.position() << 32 | bytes.length);
        attachments.bytes(bytes);
        return this;
    }

    /** Returns the callback's result if the simulator waits for it, and otherwise 0. */
    long send() {
        return sender.applyAsLong(this);
    }

    /** Writes a {@code CallRecord} from its third word on. */
    void write(Records records, int number, boolean awaited, int site) {
        records.word(number | (long) count << 8 | (awaited ? 1L << 16 : 0) | (long) site << 32)
                .word(kinds);
        for (int i = 0; i < count; i++) records.word(arguments[i]);
        records.add(attachments);
    }
}
