package io.github.ompsim.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Says every few seconds that a model is being read and compiled, until a simulation starts or this is closed. */
final class CompilationNotes implements AutoCloseable {
    private static final int INTERVAL_SECONDS = 3;

    /** Waits for so many seconds, or less if the latch opens, and says whether it did. */
    interface Pause {
        boolean until(CountDownLatch done, int seconds) throws InterruptedException;
    }

    private final CountDownLatch done = new CountDownLatch(1);

    static CompilationNotes start(Console console, Operands model) {
        CompilationNotes notes = new CompilationNotes();
        String name = model.sources().get(0).toString();
        Thread thread = new Thread(
                () -> notes.tell(console, name, (done, seconds) -> done.await(seconds, TimeUnit.SECONDS)), "notes");
        thread.setDaemon(true);
        thread.start();
        return notes;
    }

    void tell(Console console, String model, Pause pause) {
        try {
            for (int seconds = INTERVAL_SECONDS; !pause.until(done, INTERVAL_SECONDS); seconds += INTERVAL_SECONDS)
                console.note(model + ": still compiling, after " + seconds + " s");
        } catch (InterruptedException | OutOfMemoryError e) {
            // The command is ending, and says why.
        }
    }

    @Override
    public void close() {
        done.countDown();
    }
}
