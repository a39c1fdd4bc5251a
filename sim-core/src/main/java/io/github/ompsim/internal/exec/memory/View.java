package io.github.ompsim.internal.exec.memory;

import io.github.ompsim.Position;

/** Memory as code in one address space sees it. A <i>site</i> numbers the place in the source that a fault names. */
public class View {
    protected final Memory memory;
    private final int space;
    private final Position[] sites;

    protected View(Memory memory, int space, Position[] sites) {
        this.memory = memory;
        this.space = memory.space(space);
        this.sites = sites;
    }

    public final Position position(int site) {
        return sites[site];
    }

    /**
     * Reads 1, 2, 4 or 8 bytes. The bits above them are arbitrary.
     *
     * @param site negated bitwise if the value is only copied, as for {@code firstprivate}: then it may be unwritten
     */
    public final long load(long address, int bytes, int site) {
        Block block = memory.find(address);
        long offset = address - block.base;
        return block.admits(space, offset, bytes) ? block.get(offset) : loadSlowly(address, bytes, site);
    }

    private long loadSlowly(long address, int bytes, int site) {
        return memory.read(space, address, bytes, site >= 0, sites[site >= 0 ? site : ~site]);
    }

    public final void store(long address, long value, int bytes, int site) {
        Block block = memory.find(address);
        long offset = address - block.base;
        long[] page = block.admits(space, offset, bytes) ? block.page(offset) : null;
        if (page != null) Block.put(page, block.inPage(offset), bytes, value);
        else memory.write(space, address, bytes, value, sites[site]);
    }

    public final double loadDouble(long address, int site) {
        return Double.longBitsToDouble(load(address, Double.BYTES, site));
    }

    public final void storeDouble(long address, double value, int site) {
        store(address, Double.doubleToRawLongBits(value), Double.BYTES, site);
    }

    public final double loadFloat(long address, int site) {
        return Float.intBitsToFloat((int) load(address, Float.BYTES, site));
    }

    public final void storeFloat(long address, double value, int site) {
        store(address, Float.floatToRawIntBits((float) value), Float.BYTES, site);
    }

    /** Stores constants, given as triples of offset, size and bits. */
    public final void storeAll(long address, long[] parts, int site) {
        for (int i = 0; i < parts.length; i += 3) store(address + parts[i], parts[i + 2], (int) parts[i + 1], site);
    }

    public final void copy(long to, long from, long bytes, int site) {
        if (!copyQuickly(to, from, bytes)) memory.copy(space, to, from, bytes, sites[site]);
    }

    /** Most copies are of one small struct or element, between pages that exist. */
    private boolean copyQuickly(long to, long from, long bytes) {
        if (bytes <= 0 || bytes > Storage.SMALL_BYTES) return false;
        Block target = memory.find(to);
        Block source = memory.find(from);
        long[] targetPage = target.pageWith(space, to - target.base, (int) bytes);
        long[] sourcePage = source.pageWith(space, from - source.base, (int) bytes);
        if (targetPage == null || sourcePage == null) return false;
        Storage.move(targetPage, target.inPage(to - target.base), sourcePage, source.inPage(from - source.base), (int)
                bytes);
        return true;
    }

    /** Copies an argument of a region, which may have been captured in another space. */
    public final void fetch(long to, long from, long bytes, int site) {
        memory.copy(to, from, bytes, sites[site]);
    }

    public final void fill(long address, long value, long bytes, int site) {
        if (bytes == 0) return;
        if (memory.isInTool(address)) {
            for (long i = 0; i < bytes; i++) store(address + i, value, 1, site);
            return;
        }
        Block block = memory.check(space, address, bytes, true, sites[site]);
        memory.storage.fill(block, address - block.base, bytes, (int) value, sites[site]);
        block.written(address - block.base, bytes);
    }

    public final long asInteger(long pointer) {
        return memory.tools == null ? pointer : memory.tools.asInteger(pointer);
    }

    /** For a word that may have been stored as a pointer, and so must equal that pointer's cast. */
    public final long asNumber(long word) {
        return memory.tools == null ? word : memory.tools.outwardWord(word);
    }

    public final long asPointer(long integer) {
        return memory.tools == null ? integer : memory.tools.inward(integer);
    }

    public final long extent(long address) {
        return memory.extent(address);
    }

    public final Block allocate(long bytes, Origin origin) {
        return memory.allocate(space, bytes, origin);
    }

    public final Block allocateUnwritten(long bytes, Origin origin) {
        return memory.allocateUnwritten(space, bytes, origin);
    }

    public final long reallocate(long address, long bytes, Origin origin, int site) {
        return memory.reallocate(space, address, bytes, origin, sites[site]);
    }
}
