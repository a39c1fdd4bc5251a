package io.github.ompsim.nativetools;

import io.github.ompsim.nativetools.NativeFailure.Kind;
import io.github.ompsim.nativetools.internal.FailureMessages;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.internal.ObserverException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a host ended, and what to tell the user of it.
 *
 * @param errors the last of what it printed to standard error
 */
record HostExit(int exitStatus, boolean hung, Status status, String errors) {
    /** Java reports a signal as a shell does. */
    private static final int SIGNALLED = 128;

    private static final int LAST_SIGNAL = 64;

    boolean isClean() {
        return exitStatus == 0 && status.isIn(Protocol.Stage.EXITING);
    }

    ObserverException failure(RunSettings settings, Dialect dialect, Sites sites) {
        String tool = settings.executables.name();
        if (!status.fatalError().isEmpty()) return new ObserverException(tool + ": " + status.fatalError());
        if (status.progress() == 0)
            return new ObserverException(("the host for " + tool + " did not start\n" + errors).strip());

        Kind kind = kind(settings);
        String how = switch (kind) {
            case HANG -> FailureMessages.hung(settings.timeout);
            case CRASH -> signal(exitStatus - SIGNALLED);
            case SANITIZER -> finding();
            case EXIT -> FailureMessages.exited(exitStatus, status.isIn(Protocol.Stage.EXITING));
        };
        Callback<?> callback = dialect.callback(status.stage());
        String stage = callback != null ? callback.name() : stage();
        CodePointer code = sites.numbered(status.site());
        String where = (status.running() ? "in " : "outside any callback, after ") + stage + " on thread "
                + status.thread() + (code == null || code.line() == 0 ? "" : " at " + code);
        var stack = settings.executables.symboliser().frames(status.stack(), settings);
        return new ObserverException(new NativeFailure(
                kind, stage, "the tool " + tool + " failed " + where + ": " + how, exitStatus, stack));
    }

    private String stage() {
        for (Protocol.Stage stage : Protocol.Stage.values()) {
            if (status.isIn(stage)) return stage.text;
        }
        return "an unknown callback";
    }

    private Kind kind(RunSettings settings) {
        if (hung) return Kind.HANG;
        if (exitStatus == Host.SANITIZER_STATUS && settings.executables.sanitizer() != Sanitizer.NONE)
            return Kind.SANITIZER;
        boolean signalled = exitStatus > SIGNALLED && exitStatus <= SIGNALLED + LAST_SIGNAL;
        return signalled && !status.exitCalled() ? Kind.CRASH : Kind.EXIT;
    }

    private static String signal(int number) {
        return switch (number) {
            case 4 -> "it crashed with SIGILL (illegal instruction)";
            case 5 -> "it crashed with SIGTRAP (trap)";
            case 6 -> "it aborted (SIGABRT)";
            case 7 -> "it crashed with SIGBUS (bus error)";
            case 8 -> "it crashed with SIGFPE (arithmetic error)";
            case 9 -> "it was killed (SIGKILL), perhaps for want of memory";
            case 11 -> "it crashed with SIGSEGV (segmentation fault)";
            default -> "it was ended by signal " + number;
        };
    }

    private String finding() {
        Matcher summary = Pattern.compile("^SUMMARY: (.*)", Pattern.MULTILINE).matcher(errors);
        return summary.find() ? summary.group(1) : "its sanitizer reported an error";
    }
}
