package io.github.ompsim.internal.exec.memory;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives blocks their pages, within the limit on memory, and moves bytes among them. It checks no bounds. */
final class Storage {
    static final int SMALL_BYTES = 64;

    private final long limit;
    private final Consumer<Block> onPaging;
    private long used;

    /** The listener hears when a block of several pages gets its first. */
    Storage(long limit, Consumer<Block> onPaging) {
        this.onPaging = onPaging;
        this.limit = limit;
    }

    void take(long bytes, Block block, @Nullable Position at) {
        used += bytes;
        if (used > limit) {
            throw new BadInputException(
                    at,
                    "the computed values, among them " + block.origin + ", need more than " + limit
                            + " bytes of memory; --max-memory raises the limit\nhelp: 'run --explain' says why they are computed;"
                            + " a model from 'ompsim record' needs none of them");
        }
    }

    long[] page(Block block, long offset, @Nullable Position at) {
        long[] page = block.page(offset);
        return page != null ? page : newPage(block, offset, at);
    }

    long[] newPage(Block block, long offset, @Nullable Position at) {
        long pageSize = 1L << block.pageBits;
        int words = (int) ((Math.min(pageSize, block.size - (offset & -pageSize)) + 7) >>> 3);
        take((long) words * Long.BYTES, block, at);
        long[] page = new long[words];
        if (block.pages == null && block.size <= pageSize) {
            block.words = page;
            return page;
        }
        if (block.pages == null) {
            int count = (int) ((block.size + pageSize - 1) >>> block.pageBits);
            take((long) count * Integer.BYTES, block, at);
            block.pages = new long[count][];
            onPaging.accept(block);
        }
        block.pages[(int) (offset >>> block.pageBits)] = page;
        return page;
    }

    /** Lets a small block keep its storage for the next object, which is most often a variable of the same size. */
    void retire(Block block) {
        long[] words = block.words;
        if (words == null || block.file != null || words.length > SMALL_BYTES / Long.BYTES) drop(block);
    }

    /** Makes a retired block all zeros for an object of the given size. */
    void reuse(Block block, long bytes) {
        long[] words = block.words;
        if (words == null) return;
        if (bytes > (long) words.length * Long.BYTES) drop(block);
        else Arrays.fill(words, 0);
    }

    void drop(Block block) {
        if (block.words != null) used -= (long) block.words.length * Long.BYTES;
        if (block.pages != null) {
            used -= (long) block.pages.length * Integer.BYTES;
            for (long[] page : block.pages) used -= page == null ? 0 : (long) page.length * Long.BYTES;
        }
        block.words = null;
        block.pages = null;
        block.file = null;
    }

    /** Gives a new block the first bytes of one that is about to be freed, in a time that does not grow with them. */
    void inherit(Block heir, Block old, Position at) {
        long kept = Math.min(heir.size, old.size);
        long[] first = old.page(0);
        long room = Math.max(old.size, first == null ? 0 : (long) first.length * Long.BYTES);
        // A block that has shrunk to a quarter is copied, which gives its room back.
        if (old.file != null || heir.pageBits != old.pageBits || kept <= room / 4) {
            move(heir, 0, old, 0, kept, at);
            return;
        }
        shorten(old, kept);
        drop(heir);
        heir.words = old.words;
        heir.pages = old.pages;
        old.words = null;
        old.pages = null;
        lengthen(heir, kept, at);
    }

    /** Leaves nothing but zeros after so many bytes, and no page that lies wholly there. */
    private void shorten(Block block, long bytes) {
        long next = ((bytes - 1) | ((1L << block.pageBits) - 1)) + 1;
        fill(block, bytes, Math.min(next, block.size) - bytes, 0, null);
        long[][] pages = block.pages;
        for (; pages != null && next < block.size; next += 1L << block.pageBits) {
            int index = (int) (next >>> block.pageBits);
            if (pages[index] != null) used -= (long) pages[index].length * Long.BYTES;
            pages[index] = null;
        }
    }

    /**
     * Resizes the last page and the page table, which were made for the given size, to fit the block. Both grow by
     * doubling, so this is rare.
     */
    private void lengthen(Block block, long bytes, Position at) {
        if (!block.hasStorage()) return;
        long pageSize = 1L << block.pageBits;
        long start = (bytes - 1) & -pageSize;
        long[] last = block.page(start);
        long words = (Math.min(pageSize, block.size - start) + 7) >>> 3;
        if (last != null && last.length < words) {
            int length = (int) Math.min(pageSize >>> 3, Math.max(words, 2L * last.length));
            take((long) (length - last.length) * Long.BYTES, block, at);
            last = Arrays.copyOf(last, length);
        }
        if (block.pages == null && block.size <= pageSize) {
            block.words = last;
            return;
        }
        long[][] pages = block.pages == null ? new long[0][] : block.pages;
        int count = (int) ((block.size + pageSize - 1) >>> block.pageBits);
        if (pages.length < count) {
            int length = Math.max(count, 2 * pages.length);
            take((long) (length - pages.length) * Integer.BYTES, block, at);
            pages = Arrays.copyOf(pages, length);
        }
        pages[(int) (start >>> block.pageBits)] = last;
        block.words = null;
        block.pages = pages;
    }

    /** At any alignment. */
    static long read(Block block, long offset, int bytes) {
        if ((offset & (bytes - 1)) == 0) return block.get(offset);
        long value = 0;
        for (int i = 0; i < bytes; i++) value |= (block.get(offset + i) & 0xff) << (i << 3);
        return value;
    }

    void write(Block block, long offset, int bytes, long value, @Nullable Position at) {
        if ((offset & (bytes - 1)) != 0) {
            for (int i = 0; i < bytes; i++) write(block, offset + i, 1, value >>> (i << 3) & 0xff, at);
        } else if (value != 0 || block.page(offset) != null) {
            Block.put(page(block, offset, at), block.inPage(offset), bytes, value);
        }
    }

    void fill(Block block, long offset, long bytes, int value, @Nullable Position at) {
        long word = (value & 0xffL) * 0x0101010101010101L;
        if (word == 0 && !block.hasStorage()) return;
        for (long end = offset + bytes; offset < end; ) {
            int length = (int) Math.min(end - offset, after(block, offset));
            if (word != 0 || block.page(offset) != null) {
                fill(page(block, offset, at), block.inPage(offset), length, word);
            }
            offset += length;
        }
    }

    private static void fill(long[] page, int start, int bytes, long word) {
        int end = start + bytes;
        while (start < end && (start & 7) != 0) Block.put(page, start++, 1, word);
        while (start < end && (end & 7) != 0) Block.put(page, --end, 1, word);
        Arrays.fill(page, start >>> 3, end >>> 3, word);
    }

    /** The ranges may overlap. */
    void move(Block target, long to, Block source, long from, long bytes, @Nullable Position at) {
        if (!source.hasStorage()) {
            fill(target, to, bytes, 0, at);
            return;
        }
        // A copy of a mapped file, as on a device, is read only where it is touched too.
        MappedFile file = source.file;
        boolean lazy = file != null && target != source && bytes == target.size && !target.hasStorage();
        if (file != null && lazy) target.file = new MappedFile(this, file.path(), file.start() + from);
        boolean backward = target == source && to > from;
        for (long left = bytes; left > 0; ) {
            long room = backward
                    ? Math.min(target.inPage(to + left - 1), source.inPage(from + left - 1)) + 1L
                    : Math.min(after(target, to + bytes - left), after(source, from + bytes - left));
            int length = (int) Math.min(left, room);
            long done = backward ? left - length : bytes - left;
            long[] page = lazy ? source.resident(from + done) : source.page(from + done);
            if (page == null) {
                if (!lazy) fill(target, to + done, length, 0, at);
            } else {
                move(page(target, to + done, at), target.inPage(to + done), page, source.inPage(from + done), length);
            }
            left -= length;
        }
    }

    static void move(long[] target, int to, long[] source, int from, int bytes) {
        int unit = Integer.lowestOneBit(to | from | bytes | Long.BYTES);
        if (unit == Long.BYTES) {
            System.arraycopy(source, from >>> 3, target, to >>> 3, bytes >>> 3);
        } else if (to > from) {
            for (int i = bytes - unit; i >= 0; i -= unit) Block.put(target, to + i, unit, Block.get(source, from + i));
        } else {
            for (int i = 0; i < bytes; i += unit) Block.put(target, to + i, unit, Block.get(source, from + i));
        }
    }

    private static int after(Block block, long offset) {
        return (1 << block.pageBits) - block.inPage(offset);
    }
}
