package io.github.ompsim.nativetools;

import io.github.ompsim.nativetools.Protocol.RecordType;
import io.github.ompsim.ompt.internal.StackFrame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the host's list of the frames of each thread, by sending those that have changed. */
final class StackMirror {
    /** Each frame's size on the host's stack. */
    static final int FRAME_BYTES = 16;

    private final Records records;
    private final AddressMap addresses;
    private final List<@Nullable StackFrame> sent = new ArrayList<>();
    private final List<StackFrame> fresh = new ArrayList<>();

    StackMirror(Records records, AddressMap addresses) {
        this.records = records;
        this.addresses = addresses;
    }

    /** Returns whether the stack had changed. */
    boolean update(int thread, StackFrame top) {
        while (sent.size() <= thread) sent.add(null);
        StackFrame old = sent.get(thread);
        if (old == top) return false;
        sent.set(thread, top);
        StackFrame kept = top;
        while (kept != old) {
            if (old != null && (kept == null || old.depth > kept.depth)) {
                old = old.caller;
            } else if (kept != null) {
                fresh.add(kept);
                kept = kept.caller;
            }
        }
        records.begin(RecordType.STACK, thread).word(kept == null ? 0 : kept.depth);
        for (int i = fresh.size() - 1; i >= 0; i--) records.word(addresses.frame(fresh.get(i).place));
        records.end();
        fresh.clear();
        return true;
    }
}
