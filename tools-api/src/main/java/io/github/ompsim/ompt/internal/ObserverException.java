package io.github.ompsim.ompt.internal;

/** What an {@link Observer} throws to end the run in its own words, which the runtime passes on unchanged. */
public final class ObserverException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean badInput;

    /** The observer could not do its job, and so found nothing. */
    public ObserverException(String message) {
        super(message);
        badInput = true;
    }

    /** The tool for which the observer stands has failed. */
    public ObserverException(Throwable finding) {
        super(finding.getMessage(), finding);
        badInput = false;
    }

    public boolean isBadInput() {
        return badInput;
    }
}
