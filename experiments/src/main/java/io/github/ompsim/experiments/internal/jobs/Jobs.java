package io.github.ompsim.experiments.internal.jobs;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.DeepStack;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered jobs side by side, in memory that does not grow with their number. Jobs start in order and those that
 * have started finish, so the lowest that fails or asks to stop is the same however many workers there are.
 */
public final class Jobs {
    /** One piece of work. */
    public interface Job {
        /** Returns whether to go on starting jobs. */
        boolean run(long number) throws IOException;
    }

    private static final int MAX_WORKERS = 4096;

    private final int workers;
    private final Progress progress;

    public Jobs(int workers, Progress progress) {
        if (workers < 1 || workers > MAX_WORKERS)
            throw new BadInputException("from 1 to " + MAX_WORKERS + " jobs can run at once, not " + workers);
        this.workers = workers;
        this.progress = progress;
    }

    /** A worker for each core, and no progress bar. */
    public static Jobs onAllCores() {
        return new Jobs(Runtime.getRuntime().availableProcessors(), Progress.NONE);
    }

    public Progress progress() {
        return progress;
    }

    /** Runs jobs 0 to {@code count - 1}. If some throw, this throws what the lowest did. */
    public void run(String title, long count, Job job) throws IOException {
        try (Progress.Bar bar = progress.start(title, count)) {
            new Batch(count, job, bar).finish((int) Math.min(workers, count));
        }
    }

    /** Applies a function to each item, and returns the results in the items' order. */
    public <A, B> List<B> map(String title, List<A> items, Function<A, B> function) throws IOException {
        AtomicReferenceArray<B> results = new AtomicReferenceArray<>(items.size());
        run(title, items.size(), number -> {
            results.set((int) number, function.apply(items.get((int) number)));
            return true;
        });
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    private static final class Batch {
        private final long count;
        private final Job job;
        private final Progress.Bar bar;
        private final AtomicLong next = new AtomicLong();
        private volatile boolean stopped;
        private long lowestFailed = Long.MAX_VALUE;
        private @Nullable Throwable failure;

        Batch(long count, Job job, Progress.Bar bar) {
            this.count = count;
            this.job = job;
            this.bar = bar;
        }

        void finish(int workers) throws IOException {
            List<Thread> threads = new ArrayList<>();
            try {
                for (int i = 0; i < workers; i++) threads.add(DeepStack.start(this::work));
                for (Thread thread : threads) thread.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted");
            } finally {
                stopped = true;
            }
            if (failure instanceof IOException io) throw io;
            if (failure instanceof RuntimeException unchecked) throw unchecked;
            if (failure instanceof Error error) throw error;
        }

        private void work() {
            while (!stopped) {
                long number = next.getAndIncrement();
                if (number >= count) return;
                try {
                    if (!job.run(number)) stopped = true;
                    bar.step();
                } catch (IOException | RuntimeException | Error e) {
                    fail(number, e);
                }
            }
        }

        private synchronized void fail(long number, Throwable thrown) {
            stopped = true;
            if (number > lowestFailed) return;
            lowestFailed = number;
            failure = thrown;
        }
    }
}
