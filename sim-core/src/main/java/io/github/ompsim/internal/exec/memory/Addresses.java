package io.github.ompsim.internal.exec.memory;

/**
 * An address is a block's number above a 40-bit offset. An object starts a quarter of the way into its range, so that a
 * pointer which strays from it, or is the base of a mapped section, still names it.
 */
public final class Addresses {
    static final int OFFSET_BITS = 40;
    static final int BLOCKS = 1 << (Long.SIZE - 1 - OFFSET_BITS);
    private static final long START = 1L << (OFFSET_BITS - 2);

    public static final long MAX_SIZE = (1L << OFFSET_BITS) - START - 1;

    /** Function pointers and {@code FILE} pointers point into blocks that do not exist. */
    public static final long FUNCTIONS = (1L << OFFSET_BITS) + START;

    public static final long FILES = (2L << OFFSET_BITS) + START;

    /** Objects lie above every address of a real process, so a pointer into a tool's memory can be told from them. */
    static final int FIRST_BLOCK = 256;

    private Addresses() {}

    /** The address of one of the objects that are allocated first, counted from 0. */
    public static long ofStatic(int index) {
        return base(FIRST_BLOCK + index);
    }

    static long base(int number) {
        return ((long) number << OFFSET_BITS) + START;
    }

    static int number(long address) {
        return (int) (address >>> OFFSET_BITS);
    }
}
