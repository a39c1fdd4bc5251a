package io.github.ompsim.experiments.internal.fuzz;

import java.io.Serializable;
import java.util.Map;

/**
 * How a tool did in one case.
 *
 * @param received how many calls of each callback it got, by name
 * @param events how many of the true trace's events had begun when it failed, or 0 if that is not known
 * @param out what it printed to standard output, a character for each byte
 */
record Outcome(
        Kind kind, String message, Signature signature, Map<String, Long> received, long events, String out, String err)
        implements Serializable {
    enum Kind {
        PASSED,
        DECLINED,
        NEVER_CALLED,
        /** The tool cannot be loaded, which is no finding. */
        UNUSABLE,
        /** A fault in ompsim, which is not a finding either. */
        INTERNAL,
        CRASH,
        THROW,
        EXIT,
        HANG,
        SANITIZER,
        ORACLE
    }

    static Outcome of(Kind kind, Map<String, Long> received, Capture out, Capture err) {
        return new Outcome(kind, "", Signature.NONE, received, 0, out.text(), err.text());
    }

    Outcome as(Kind newKind, String newMessage, Signature newSignature) {
        return new Outcome(newKind, newMessage, newSignature, received, events, out, err);
    }

    Outcome after(long eventsBegun) {
        return new Outcome(kind, message, signature, received, eventsBegun, out, err);
    }

    boolean failed() {
        return kind.compareTo(Kind.CRASH) >= 0;
    }
}
