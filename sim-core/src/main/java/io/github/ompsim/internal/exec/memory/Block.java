package io.github.ompsim.internal.exec.memory;

import org.jspecify.annotations.Nullable;

/** One object. Its bytes are little-endian words, in pages that exist only once something other than 0 is stored. */
public final class Block {
    /** Stands for the space of a block whose accesses must all take the slow, fully checked path. */
    static final int NOWHERE = Integer.MIN_VALUE;

    private static final int MIN_PAGE_BITS = 16;
    private static final int MAX_TABLE_BITS = 20;

    final long base;
    long size;
    /** The address space that holds it, unless it is a literal or has been freed. */
    int home = NOWHERE;
    /** The same space, if accesses from there may take the fast path. */
    int space = NOWHERE;

    boolean live;
    boolean pinned;
    Origin origin;
    /** Its address as tools see it, or 0 until it has been shown to one. */
    long alias;

    /** Whether its bytes are in the tool's process, at its {@link #alias}. */
    boolean inTool;

    /** What its alias must be a multiple of, if the program asked for that. */
    long alignment;

    /** Whether the program has cast its address to an integer, under a native tool. */
    boolean cast;

    int pageBits;
    /** The storage of a block of one page. */
    long @Nullable [] words;

    long @Nullable [] @Nullable [] pages;

    /** Holds the pages that do not exist yet, which are otherwise zeros. */
    @Nullable
    MappedFile file;

    @Nullable
    UnwrittenBytes unwritten;

    /** In its owner's list, or in the queue of freed blocks. */
    public @Nullable Block next;

    Block(long base, Origin origin) {
        this.base = base;
        this.origin = origin;
    }

    public long address() {
        return base;
    }

    void resize(long bytes) {
        size = bytes;
        pageBits = Math.max(MIN_PAGE_BITS, Long.SIZE - Long.numberOfLeadingZeros(bytes) - MAX_TABLE_BITS);
    }

    /** A block with unwritten bytes is taken off the fast path, so that the fast path need not test for them. */
    void track(@Nullable UnwrittenBytes bytes) {
        unwritten = bytes == null || bytes.isEmpty() ? null : bytes;
        space = unwritten == null && !inTool ? home : NOWHERE;
    }

    void written(long offset, long bytes) {
        if (unwritten == null) return;
        unwritten.set(offset, offset + bytes, false);
        track(unwritten);
    }

    /** Whether an access is legal, and lies within one word. */
    boolean admits(int from, long offset, int bytes) {
        return space == from && offset >= 0 && offset <= size - bytes && (offset & (bytes - 1)) == 0;
    }

    boolean hasStorage() {
        return words != null || pages != null || file != null;
    }

    long @Nullable [] page(long offset) {
        long[] page = resident(offset);
        return page != null || file == null ? page : file.load(this, offset);
    }

    long @Nullable [] resident(long offset) {
        long[] only = words;
        if (only != null) return only;
        return pages == null ? null : pages[(int) (offset >>> pageBits)];
    }

    /** Null unless the access is legal, and lies within one page that exists. */
    long @Nullable [] pageWith(int from, long offset, int bytes) {
        boolean legal = space == from && offset >= 0 && offset <= size - bytes;
        return legal && inPage(offset) + bytes <= 1 << pageBits ? page(offset) : null;
    }

    int inPage(long offset) {
        return (int) offset & ((1 << pageBits) - 1);
    }

    /** The bytes from the offset to the end of its word, in the low bits. */
    long get(long offset) {
        long[] page = page(offset);
        return page == null ? 0 : get(page, inPage(offset));
    }

    static long get(long[] page, int offset) {
        return page[offset >>> 3] >>> (offset << 3);
    }

    static void put(long[] page, int offset, int bytes, long value) {
        if (bytes == Long.BYTES) {
            page[offset >>> 3] = value;
        } else {
            long mask = ((1L << (bytes << 3)) - 1) << (offset << 3);
            page[offset >>> 3] = (page[offset >>> 3] & ~mask) | (value << (offset << 3) & mask);
        }
    }
}
