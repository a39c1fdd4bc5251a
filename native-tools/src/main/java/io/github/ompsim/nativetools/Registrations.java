package io.github.ompsim.nativetools;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.SetResult;
import io.github.ompsim.profile.Profile;
import java.util.function.Consumer;

/**
 * Which callbacks are sent to the host. The tool may register more in a callback that the simulation has not waited for. Unless the
 * {@link Connection} trusts it not to, from then until the next reply the others are sent too, and the host drops those that are still not registered.
 */
final class Registrations {
    /** Sending this many callbacks in vain costs about as much as waiting for a reply. */
    private static final int MOST_IN_VAIN = 256;

    private final Ompt ompt;
    private final Dialect dialect;
    private final Consumer<Callback<?>> register;
    private final Runnable catchUp;

    /** Each of these has a bit for each callback's number. */
    private final long offered;

    private long ofTool;
    private long inRuntime;

    private boolean behind;
    private int inVain;

    /** @param catchUp waits for a reply */
    Registrations(Ompt ompt, Profile profile, Dialect dialect, Consumer<Callback<?>> register, Runnable catchUp) {
        this.ompt = ompt;
        this.dialect = dialect;
        this.register = register;
        this.catchUp = catchUp;
        long bits = 0;
        for (Callback<?> callback : Callback.values()) {
            if (dialect.number(callback) != 0 && profile.answer(callback) != SetResult.NEVER) bits |= bit(callback);
        }
        offered = bits;
    }

    private long bit(Callback<?> callback) {
        return 1L << dialect.number(callback);
    }

    /** As of the last reply. */
    boolean has(Callback<?> callback) {
        return (ofTool & bit(callback)) != 0;
    }

    /** The host has caught up, and has these. */
    void replied(long registered) {
        ofTool = registered;
        behind = false;
        if (inRuntime == registered) return;
        for (Callback<?> callback : Callback.values()) {
            if ((inRuntime & ~registered & bit(callback)) != 0) ompt.set(callback, null);
        }
        for (Callback<?> callback : Callback.values()) {
            if ((registered & ~inRuntime & bit(callback)) != 0) register.accept(callback);
        }
        inRuntime = registered;
    }

    /** The tool will run, and the simulation does not wait. */
    void runsBehind() {
        inVain = 0;
        if (behind) return;
        behind = true;
        passing(Callback.DISPATCH); // The runtime does not ask about each chunk.
    }

    /** A callback has been sent that the tool did not have. */
    void sentInVain() {
        if (++inVain >= MOST_IN_VAIN) catchUp.run();
    }

    /** The runtime has an event for which nothing is registered. */
    void passing(Callback<?> callback) {
        if (!behind || (offered & ~inRuntime & bit(callback)) == 0) return;
        Callback<?> other = callback.counterpart();
        if (other != null && has(other)) return;
        // What the runtime sends for a device depends on which forms the tool really has.
        if (other != null || callback == Callback.DEVICE_INITIALIZE) {
            catchUp.run();
        } else {
            inRuntime |= bit(callback);
            register.accept(callback);
        }
    }
}
