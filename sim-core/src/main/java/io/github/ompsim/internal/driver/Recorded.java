package io.github.ompsim.internal.driver;

import java.util.ArrayList;
import java.util.List;

/**
 * What the first comments of a model from {@code ompsim record} say of it.
 *
 * @param notes what every run repeats
 */
public record Recorded(boolean isRecording, List<String> notes) {
    public static final Recorded NO = new Recorded(false, List.of());

    private static final String LACKS = "not recorded: ";

    public static Recorded of(String source) {
        if (!source.startsWith("// Recorded by ompsim")) return NO;
        List<String> head =
                source.lines().takeWhile(line -> line.startsWith("//")).toList();
        List<String> notes = new ArrayList<>();
        if (head.stream().noneMatch(line -> line.startsWith("// Memory traffic was sampled")))
            notes.add("this recording holds no memory traffic, so a larger team may be predicted far too fast");
        for (String line : head) {
            if (line.startsWith("// - ") && !line.startsWith("// - memory traffic:"))
                notes.add(LACKS + line.substring(5));
        }
        return new Recorded(true, List.copyOf(notes));
    }

    Recorded and(String note) {
        List<String> more = new ArrayList<>(notes);
        more.add(0, note);
        return new Recorded(isRecording, List.copyOf(more));
    }

    /** Whether a kernel is only a measured time, which says nothing of how well it fills a GPU. */
    boolean hasTimedKernels() {
        return lacks("what happens inside kernels");
    }

    /** Whether the macro {@code BOUND} chooses the least or the greatest costs of kernels. */
    public boolean hasBounds() {
        return lacks("the operations of kernels");
    }

    private boolean lacks(String what) {
        return notes.stream().anyMatch(note -> note.startsWith(LACKS + what));
    }
}
