package io.github.ompsim.cli.internal.summary;

import io.github.ompsim.Loss;
import io.github.ompsim.Result;
import java.util.List;

/** A run's needless copies, the longest first. */
final class CopyTable {
    private static final int MAX_ROWS = 16;

    private CopyTable() {}

    static Table of(String model, Result result) {
        List<Loss> copies =
                result.losses().stream().filter(loss -> loss.copy().isPresent()).toList();
        Table table = new Table("lllrrl").row("Needless copy", "at", "why", "bytes", "time", "try");
        for (Loss loss : copies.subList(0, Math.min(copies.size(), MAX_ROWS))) {
            table.row(
                    loss.variable(),
                    Figures.place(loss.position(), model),
                    fault(loss),
                    Figures.bytes(loss.bytes()),
                    Figures.time((double) loss.timeNs()),
                    loss.copy().orElseThrow().remedy());
        }
        return table.hiding(copies.size() - MAX_ROWS, "shorter one");
    }

    static String fault(Loss loss) {
        String copied = loss.copy().orElseThrow().toDevice() ? "copied in" : "copied back";
        return copied
                + switch (loss.kind()) {
                    case UNREAD_COPY -> " and never read";
                    case UNWRITTEN_COPY -> " and never written";
                    case UNUSED_COPY -> " and never used";
                    default -> " again though unchanged";
                };
    }
}
