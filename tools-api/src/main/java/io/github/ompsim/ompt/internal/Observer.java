package io.github.ompsim.ompt.internal;

import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.ompt.TraceRecord;
import org.jspecify.annotations.Nullable;

/**
 * A tool that is also told what no callback says. These calls come whatever it has registered, cost no simulated time,
 * and like callbacks happen on "this thread".
 */
public interface Observer extends Tool {
    /** The first call, before {@link #start}. */
    default void attached(Introspection introspection) {}

    /** The program's exit handlers run now, ahead of its last events. Without this call they follow {@link #finish}. */
    default void exiting() {}

    /** This thread's work so far happens before all that follows a later {@link #acquired} of the same edge. */
    default void released(long edge) {}

    default void acquired(long edge) {}

    /** The runtime copies one of this tool's slots to another. */
    default void copy(Data from, Data to) {
        to.value = from.value;
        to.ptr = from.ptr;
    }

    /** No later callback or inquiry returns this slot or its task's frame, so both can be freed. */
    default void retired(Data slot) {}

    /** A transfer or kernel has been given its time on a device, which may lie in the future. */
    default void deviceBusy(int device, TraceRecord activity, @Nullable CodePointer code) {}
}
