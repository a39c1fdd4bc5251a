package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.internal.exec.code.Context;
import io.github.ompsim.internal.exec.code.Rates;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;

/** The runtime of one device, as its threads call it. */
public interface Requests {
    /** Serves the request at which the thread's task has stopped, which ends the thread's step. */
    void perform(OmpThread t, Op op);

    /** Serves the request without ending the stretch if that takes no time, and answers whether it has. */
    boolean servesInStretch(OmpThread t, Op.Combined op);

    /** Answers a routine that only reads the runtime's state. */
    long query(Task task, Routine routine, long first, long second);

    /** Creates the context in which a new thread runs compiled code. */
    Context context(Rates rates, OmpThread thread);
}
