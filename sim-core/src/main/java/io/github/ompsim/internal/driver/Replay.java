package io.github.ompsim.internal.driver;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Result;
import io.github.ompsim.internal.runtime.settings.Settings;
import io.github.ompsim.ompt.internal.NativeCode;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Supplier;

/** Runs a simulation a second time if it had run ahead of events that its native tool then registered. */
final class Replay {
    private Replay() {}

    static Result ifNeeded(Settings settings, Supplier<Result> run) {
        if (settings.tools.size() != 1 || !(settings.tools.get(0) instanceof NativeCode tool)) return run.get();
        Once out = new Once(settings.out);
        Once err = new Once(settings.err);
        settings.out = out;
        settings.err = err;
        try {
            return run.get();
        } catch (BadInputException | ModelFailure stopped) {
            if (!tool.needsReplay()) throw stopped;
            out.rewind();
            err.rewind();
            return run.get();
        } finally {
            settings.out = out.to;
            settings.err = err.to;
        }
    }

    /** Drops what the first run has already printed. */
    private static final class Once extends OutputStream {
        private final OutputStream to;

        /** Negative while it is behind the first run. */
        private long written;

        Once(OutputStream to) {
            this.to = to;
        }

        void rewind() {
            written = to instanceof NativeCode.Relay ? 0 : -written;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            int known = (int) Math.min(count, Math.max(0, -written));
            written += count;
            to.write(bytes, from + known, count - known);
        }
    }
}
