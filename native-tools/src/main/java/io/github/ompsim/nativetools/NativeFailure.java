package io.github.ompsim.nativetools;

/** A native tool failed. It is the cause of the {@code ToolFailure} that the simulation throws. */
public final class NativeFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** How a tool fails. */
    public enum Kind {
        /** A signal ended it, as after a bad access or {@code abort}. */
        CRASH,
        HANG,
        /** It exited before it was finalised, or with a status other than 0. */
        EXIT,
        SANITIZER
    }

    private final Kind kind;
    private final String callback;

    public NativeFailure(Kind kind, String callback, String message) {
        super(message);
        this.kind = kind;
        this.callback = callback;
    }

    public Kind kind() {
        return kind;
    }

    /** A callback's name, or another part of the tool, such as {@code initialize} or {@code finalize}. */
    public String callback() {
        return callback;
    }
}
