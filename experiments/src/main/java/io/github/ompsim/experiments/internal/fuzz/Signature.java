package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.nativetools.NativeFailure;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What failures of one cause share, such as {@code crash in inner (tool.c:3) < on_task (tool.c:9)}. */
record Signature(String text) implements Serializable {
    static final Signature NONE = new Signature("");

    /** More would split one fault by the ways to it, and fewer would join all that fail in one helper. */
    private static final int FRAMES = 3;

    private static final int LONGEST_NAME = 60;
    private static final Pattern PLACE = Pattern.compile(" \\([^()]*(:[0-9]+|\\+0x\\p{XDigit}+)\\)");

    /** Frames that say nothing of the cause: the C and C++ libraries', a sanitizer's, and a tool's way to give up. */
    private static final Pattern SYSTEM = Pattern.compile("(__|_IO_|_int_|_Unwind|std::|operator (new|delete)"
            + "|(v?fatal|panic|die|abort|raise|pthread_kill|malloc_printerr) ).*"
            + "|.*(\\(|/)lib(c|m|pthread|stdc\\+\\+|c\\+\\+(abi)?|gcc_s|[atl]san)\\.so.*"
            + "|.*(/libsanitizer/|/compiler-rt/|\\.\\./sysdeps/|\\(\\./(nptl|stdlib|malloc|assert|libio|string)/).*");

    /** A frame as AddressSanitizer or ThreadSanitizer prints it. */
    private static final Pattern PRINTED = Pattern.compile(
            " +#[0-9]+ (?:0x\\p{XDigit}+ +)?(?:in )?(.*?) ?(?:(\\S+:[0-9]+)(?::[0-9]+)?|\\((\\S+)\\))(?: \\(.*\\))?");

    private static final Pattern SUMMARY = Pattern.compile("(?m)^SUMMARY: \\w+: ([a-zA-Z-]+(?: race)?)");

    static Signature of(String what, String where) {
        return new Signature(where.isEmpty() ? what : what + " in " + where);
    }

    static Signature ofNative(NativeFailure failure, String errors) {
        String callback = failure.callback();
        return switch (failure.kind()) {
            case CRASH -> of("crash", failure.stack().stream().map(Object::toString), FRAMES, callback);
            case HANG -> of("hang", callback);
            case EXIT -> of("exit with status " + failure.exitStatus(), callback);
            case SANITIZER -> ofSanitizer(errors, callback);
        };
    }

    /** @param stack the tool's own frames */
    static Signature ofJava(String what, List<StackTraceElement> stack) {
        return of(
                what,
                stack.stream()
                        // Another thread's stack shows these classes, whose names differ in each JVM.
                        .filter(frame -> !frame.getClassName().contains("$$Lambda"))
                        .map(frame -> frame.getClassName() + "."
                                // The compiler numbers lambdas, so an edit elsewhere may rename one.
                                + frame.getMethodName().replaceFirst("^(lambda\\$.*)\\$[0-9]+$", "$1")
                                + " (" + frame.getFileName() + ":" + Math.max(0, frame.getLineNumber()) + ")"),
                FRAMES,
                "");
    }

    /** Its stack goes on into ompsim's own code, so only the first frame is sure to be the tool's. */
    private static Signature ofSanitizer(String errors, String callback) {
        Matcher summary = SUMMARY.matcher(errors);
        Stream<String> frames = errors.lines()
                .dropWhile(line -> !line.contains("Sanitizer"))
                .map(PRINTED::matcher)
                .filter(Matcher::matches)
                .map(frame -> frame.group(1) + " (" + frame.group(frame.group(2) == null ? 3 : 2) + ")");
        return of(summary.find() ? summary.group(1) : "sanitizer error", frames, 1, callback);
    }

    private static Signature of(String what, Stream<String> frames, int most, String otherwise) {
        String top = frames.filter(frame -> !SYSTEM.matcher(frame).matches())
                // Directories differ between builds.
                .map(frame -> frame.replaceFirst("\\([^()]*/([^()/]*\\))$", "($1"))
                .distinct()
                .limit(most)
                .collect(Collectors.joining(" < "));
        return of(what, top.isEmpty() ? otherwise : top);
    }

    /** Without lines and offsets, which any edit of the tool may move. */
    Signature coarse() {
        return new Signature(PLACE.matcher(text).replaceAll(""));
    }

    /** Such as {@code crash-in-inner}. */
    String directoryName() {
        String name = coarse().text
                .replaceFirst("(?s)( <|\\().*", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9_]+", "-");
        return name.substring(0, Math.min(name.length(), LONGEST_NAME)).replaceFirst("(-in)?-$", "");
    }

    @Override
    public String toString() {
        return text;
    }
}
