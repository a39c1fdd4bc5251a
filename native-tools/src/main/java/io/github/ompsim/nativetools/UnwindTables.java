package io.github.ompsim.nativetools;

import java.util.ArrayList;
import java.util.List;

/** The sections by which unwinders step over generated functions, on x86-64. Each is stopped only where it has a frame pointer. */
final class UnwindTables {
    /** Encodings of pointers: four bytes that are signed and relative to their own place or to the index, or unsigned. */
    private static final int PC_RELATIVE = 0x1b;

    private static final int INDEX_RELATIVE = 0x3b;
    private static final int UNSIGNED = 0x03;

    private static final int ENTRY_BYTES = 24;

    private record Function(long address, int bytes) {}

    private final List<Function> functions = new ArrayList<>();

    /** By rising address. */
    void add(long address, int bytes) {
        functions.add(new Function(address, bytes));
    }

    /** {@code .eh_frame}: one common entry, and one for each function. */
    Bytes frames(long address) {
        // Version 1; the factors 1 and -8; the return address in column 16; CFA = rbp + 16, with both saved below it.
        Bytes common = new Bytes().u32(0).u8(1).string("zR").u8(1, 0x78, 16, 1, PC_RELATIVE);
        Bytes table = new Bytes().addSized(common.u8(0x0c, 6, 16, 0x90, 1, 0x86, 2));
        for (Function function : functions) {
            table.u32(ENTRY_BYTES - Integer.BYTES);
            table.u32(table.size());
            table.u32((int) (function.address - address - table.size()));
            table.u32(function.bytes).zeros(Long.BYTES);
        }
        return table.u32(0);
    }

    /** {@code .eh_frame_hdr}, which lists those entries for a binary search. */
    Bytes index(long address, long frames) {
        Bytes index = new Bytes().u8(1, PC_RELATIVE, UNSIGNED, INDEX_RELATIVE);
        index.u32((int) (frames - address - index.size())).u32(functions.size());
        long entry = frames;
        for (Function function : functions) {
            entry += ENTRY_BYTES;
            index.u32((int) (function.address - address)).u32((int) (entry - address));
        }
        return index;
    }
}
