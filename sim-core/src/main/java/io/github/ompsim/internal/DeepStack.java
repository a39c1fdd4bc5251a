package io.github.ompsim.internal;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Runs a job on a stack that is deep enough for a model's recursion. Only the pages that it touches take memory. */
public final class DeepStack {
    private static final long STACK_BYTES = 1L << 30;

    private DeepStack() {}

    private static final class Deep extends Thread {
        Deep(Runnable work) {
            super(null, work, "ompsim", STACK_BYTES);
            setDaemon(true);
        }
    }

    /** A thread, not yet started, on which {@link #call} needs no other. */
    public static Thread thread(Runnable work) {
        return new Deep(work);
    }

    /** Starts such a thread, for work that is made of many short simulations. */
    public static Thread start(Runnable work) {
        Thread thread = thread(work);
        thread.start();
        return thread;
    }

    /** Whether the caller is on such a thread, as a simulation and its callbacks are. */
    public static boolean isCurrent() {
        return Thread.currentThread() instanceof Deep;
    }

    public static <T> T call(Supplier<T> job) {
        if (isCurrent()) return job.get();
        FutureTask<T> task = new FutureTask<>(job::get);
        Thread thread = start(task);
        try {
            return task.get();
        } catch (InterruptedException e) {
            thread.interrupt();
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException unchecked) throw unchecked;
            if (e.getCause() instanceof Error error) throw error;
            throw new IllegalStateException(e.getCause());
        }
    }
}
