package io.github.ompsim.experiments.internal.jobs;

import java.io.PrintStream;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Where long work shows how far it has come. */
public final class Progress {
    /** Shows nothing. */
    public static final Progress NONE = new Progress(null);

    /** The steps of work whose end is not known. */
    public static final long ENDLESS = Long.MAX_VALUE;

    private static final int COLUMNS = 78;
    private static final int REFRESH_MILLIS = 200;

    private final @Nullable PrintStream terminal;

    private Progress(@Nullable PrintStream terminal) {
        this.terminal = terminal;
    }

    public static Progress on(PrintStream terminal) {
        return new Progress(terminal);
    }

    public Bar start(String title, long steps) {
        if (terminal == null) return new Bar(null);
        return new Bar(new ProgressBarBuilder()
                .setTaskName(title)
                .setInitialMax(steps == ENDLESS ? -1 : steps)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(REFRESH_MILLIS)
                .setConsumer(new ConsoleProgressBarConsumer(terminal, COLUMNS) {
                    @Override
                    public void close() {
                        // It would start a new line, and so leave a blank one for each bar.
                    }
                })
                .clearDisplayOnFinish()
                .build());
    }

    /** One piece of work. Any thread may step it, and closing wipes it from the terminal. */
    public static final class Bar implements AutoCloseable {
        private final @Nullable ProgressBar bar;

        private Bar(@Nullable ProgressBar bar) {
            this.bar = bar;
        }

        public void step() {
            if (bar != null) bar.step();
        }

        @Override
        public void close() {
            if (bar != null) bar.close();
        }
    }
}
