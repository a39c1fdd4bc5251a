package io.github.ompsim.nativetools;

import static java.util.stream.Collectors.joining;

import java.util.List;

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

    /**
     * A call that was under way when the tool crashed.
     *
     * @param function {@code ?} if the library does not name it
     * @param place {@code FILE:LINE}, or without debugging information {@code LIBRARY+OFFSET}
     */
    public record Frame(String function, String place) {
        @Override
        public String toString() {
            return function + " (" + place + ")";
        }
    }

    private final Kind kind;
    private final transient List<Frame> stack;
    private final String callback;
    private final int exitStatus;

    public NativeFailure(Kind kind, String callback, String message) {
        this(kind, callback, message, 0, List.of());
    }

    NativeFailure(Kind kind, String callback, String message, int exitStatus, List<Frame> stack) {
        super(message + stack.stream().map(frame -> "\n  at " + frame).collect(joining()));
        this.stack = List.copyOf(stack);
        this.kind = kind;
        this.callback = callback;
        this.exitStatus = exitStatus;
    }

    public Kind kind() {
        return kind;
    }

    /** A callback's name, or another part of the tool, such as {@code initialize} or {@code finalize}. */
    public String callback() {
        return callback;
    }

    /** The status with which the tool's process ended, which tells one {@link Kind#EXIT} from another. */
    public int exitStatus() {
        return exitStatus;
    }

    /** The frames of a {@link Kind#CRASH}, innermost first, which also end the message. A sanitizer prints its own. */
    public List<Frame> stack() {
        return stack;
    }
}
