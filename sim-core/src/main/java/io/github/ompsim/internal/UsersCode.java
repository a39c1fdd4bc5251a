package io.github.ompsim.internal;

/** Tools and schedules are their authors' code, so even their {@code toString} may fail. */
public final class UsersCode {
    private UsersCode() {}

    /** What an object or an exception says of itself, or else its class. */
    public static String describe(Object theirs) {
        try {
            return theirs.toString().strip();
        } catch (Throwable broken) {
            return theirs.getClass().getName();
        }
    }
}
