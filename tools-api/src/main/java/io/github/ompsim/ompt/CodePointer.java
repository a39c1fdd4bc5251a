package io.github.ompsim.ompt;

/**
 * The place in the program that caused an event ({@code codeptr_ra}), already resolved to its source.
 *
 * @param address the same for every event from this place, and never 0
 * @param line from 1, or 0 if unknown
 * @param column from 1, or 0 if unknown
 */
public record CodePointer(long address, String file, int line, int column, String function) {
    /** Stands for all code of the runtime itself. */
    public static final CodePointer RUNTIME = new CodePointer(0x3ff000, "", 0, 0, "openmp_runtime");

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
