package io.github.ompsim.internal.exec.memory;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Position;
import io.github.ompsim.Progress;
import io.github.ompsim.ompt.internal.Introspection;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The objects of one run, in every address space. */
public final class Memory {
    public static final int HOST = -1;

    /** The space of the runtime, which may touch any other. */
    public static final int ANY = -2;

    /** What a block costs the Java heap besides its pages. */
    private static final int BLOCK_BYTES = 112;

    public Progress progress = (loop, number) -> {};

    /** Null unless a native tool is attached. */
    @Nullable
    ToolView tools;

    final Storage storage;
    private final boolean unified;
    private final Block none = new Block(0, new Origin(Origin.Kind.VARIABLE, "no object", null));
    // A freed block keeps its number for a while, so that a dangling pointer is caught.
    private final Freed freedVariables = new Freed(1 << 10);
    private final Freed freedHeap = new Freed(1 << 16);
    private final Map<StackPlace, Occupant> stackPlaces = new HashMap<>();
    private Block[] blocks = new Block[2 * Addresses.FIRST_BLOCK];
    private int count = Addresses.FIRST_BLOCK;
    private long nextHostAlias = Introspection.FIRST_HOST_ADDRESS;
    private long nextDeviceAlias = Introspection.FIRST_DEVICE_ADDRESS;

    /** With {@code unified} memory, every space is the host's. */
    public Memory(long limit, boolean unified) {
        this.storage = new Storage(limit, block -> foresee(block, limit));
        this.unified = unified;
        Arrays.fill(blocks, none);
    }

    /** Arrays are mostly filled, so their sizes tell long before their pages do. A small one is not worth the sum. */
    private void foresee(Block block, long limit) {
        Position at = block.origin.position();
        if (at == null || block.size < limit / 64) return;
        long bytes = Arrays.stream(blocks)
                .filter(each -> each.pages != null)
                .mapToLong(each -> each.size)
                .sum();
        if (bytes > limit) progress.outgrowing(at, bytes, limit);
    }

    int space(int space) {
        return unified && space != ANY ? HOST : space;
    }

    Block find(long address) {
        int number = Addresses.number(address);
        Block[] table = blocks;
        return number < table.length ? table[number] : none;
    }

    /** The object is all zeros. */
    public Block allocate(int space, long bytes, Origin origin) {
        Block block = freed(origin).take();
        if (block == null) block = fresh(origin);
        else storage.reuse(block, bytes);
        block.origin = origin;
        block.home = origin.kind() == Origin.Kind.LITERAL ? Block.NOWHERE : space(space);
        block.track(null);
        block.live = true;
        block.pinned = false;
        block.alignment = 0;
        block.cast = false;
        hide(block);
        resize(block, bytes);
        return block;
    }

    /** On a device, the object holds nothing that may be read until it is written or copied into. */
    public Block allocateUnwritten(int space, long bytes, Origin origin) {
        Block block = allocate(space, bytes, origin);
        if (space > HOST) markUnwritten(block, 0, bytes, origin);
        return block;
    }

    private static void markUnwritten(Block block, long from, long to, Origin source) {
        UnwrittenBytes bytes = block.unwritten == null ? new UnwrittenBytes(source) : block.unwritten;
        bytes.source = source;
        bytes.set(from, to, true);
        block.track(bytes);
    }

    /** As C's {@code realloc}. The object always moves, so that a use of the old pointer is caught. */
    long reallocate(int space, long address, long bytes, Origin origin, Position at) {
        Block old = allocated(address, at);
        long kept = Math.min(bytes, old.size);
        check(space, address, kept, false, at);
        Block block = allocate(space, bytes, origin);
        storage.inherit(block, old, at);
        block.track(old.unwritten);
        block.written(kept, old.size - kept);
        if (space > HOST) markUnwritten(block, kept, bytes, origin);
        release(old);
        return block.base;
    }

    /** Holds the text and a final zero. */
    public long allocate(byte[] text, Origin origin) {
        Block block = allocate(HOST, text.length + 1L, origin);
        for (int i = 0; i < text.length; i++) storage.write(block, i, 1, text[i], origin.position());
        return block.base;
    }

    /** Gives a variable-length array the size of its latest declaration, and zeroes it. */
    public void resize(long address, long bytes) {
        Block block = find(address);
        storage.drop(block);
        block.track(null);
        if (bytes > block.size) hide(block);
        resize(block, bytes);
    }

    private static void resize(Block block, long bytes) {
        if (bytes < 0 || bytes > Addresses.MAX_SIZE) {
            throw new BadInputException(
                    block.origin.position(),
                    block.origin.name() + " would have " + bytes + " bytes, but an object has from 0 to "
                            + Addresses.MAX_SIZE);
        }
        block.resize(bytes);
    }

    private Block fresh(Origin origin) {
        if (count == Addresses.BLOCKS) {
            throw new BadInputException(origin.position(), "the program has more than " + count + " objects at once");
        }
        if (count == blocks.length) {
            blocks = Arrays.copyOf(blocks, 2 * count);
            Arrays.fill(blocks, count, blocks.length, none);
        }
        Block block = new Block(Addresses.base(count), origin);
        storage.take(BLOCK_BYTES, block, origin.position());
        blocks[count++] = block;
        return block;
    }

    /** Ends an object's life. */
    public void release(Block block) {
        storage.retire(block);
        block.live = false;
        block.home = Block.NOWHERE;
        block.track(null);
        freed(block.origin).add(block);
    }

    /** As C's {@code free}. */
    public void free(long address, Position at) {
        if (address != 0) release(allocated(address, at));
    }

    /** The live heap object that starts at the address. */
    private Block allocated(long address, Position at) {
        Block block = find(address);
        if (block == none) throw new ModelFailure(at, "frees a pointer that points to no object");
        if (block.origin.kind() != Origin.Kind.HEAP) {
            throw new ModelFailure(at, "frees " + block.origin + ", which was not allocated by malloc or its kin");
        }
        if (!block.live) throw new ModelFailure(at, "frees " + block.origin + " a second time");
        if (address != block.base) {
            throw new ModelFailure(at, "frees a pointer to offset " + (address - block.base) + " of " + block.origin);
        }
        return block;
    }

    /** Copies between any two address spaces. */
    public void copy(long to, long from, long bytes, Position at) {
        copy(ANY, to, from, bytes, at);
    }

    void copy(int space, long to, long from, long bytes, Position at) {
        if (bytes == 0) return;
        if (isInTool(to) || isInTool(from)) {
            copyInWords(space, to, from, bytes, at);
            return;
        }
        Block source = check(space, from, bytes, false, at);
        Block target = check(space, to, bytes, true, at);
        storage.move(target, to - target.base, source, from - source.base, bytes, at);
        if (source.unwritten == null) target.written(to - target.base, bytes);
        else copyGaps(target, to - target.base, source.unwritten, from - source.base, bytes);
    }

    private void copyInWords(int space, long to, long from, long bytes, Position at) {
        int unit = (int) Long.lowestOneBit(to | from | bytes | Long.BYTES);
        for (long done = 0; done < bytes; done += unit) {
            long offset = to > from ? bytes - unit - done : done;
            write(space, to + offset, unit, read(space, from + offset, unit, at), at);
        }
    }

    /** Whether the address is of the tool's own memory, or of a variable that the program shares with it. */
    boolean isInTool(long address) {
        return tools != null && tools.holds(address);
    }

    /** Copying unwritten bytes is allowed, and the copy counts as unwritten too. */
    private static void copyGaps(Block target, long to, UnwrittenBytes gaps, long from, long bytes) {
        long[] runs = gaps.runs(from, bytes);
        target.written(to, bytes);
        // Many short gaps are the padding of structs, which must not keep a host's array off the quick path.
        long shortest = target.home == HOST && runs.length > 4 ? Long.BYTES : 1;
        for (int i = 0; i < runs.length; i += 2) {
            if (runs[i + 1] - runs[i] >= shortest) markUnwritten(target, to + runs[i], to + runs[i + 1], gaps.source);
        }
    }

    /** For the runtime, which may read what nobody wrote. */
    public long read(int space, long address, int bytes, Position at) {
        return read(space, address, bytes, false, at);
    }

    long read(int space, long address, int bytes, boolean used, Position at) {
        if (tools != null && tools.holds(address)) return tools.load(space, address, bytes, at);
        Block block = check(space, address, bytes, false, at);
        if (used) checkWritten(block, address - block.base, bytes, at);
        return Storage.read(block, address - block.base, bytes);
    }

    /** One byte may be padding, which a program may copy or hash, so it counts only if its whole word is unwritten. */
    private static void checkWritten(Block block, long offset, int bytes, Position at) {
        UnwrittenBytes gaps = block.unwritten;
        if (gaps == null) return;
        long from = bytes == 1 ? offset & -Long.BYTES : offset;
        if (!gaps.covers(from, bytes == 1 ? Math.min(block.size, from + Long.BYTES) : from + bytes)) return;
        String read = "reads " + (block.size == bytes ? "" : "offset " + offset + " of ") + block.origin + " on "
                + spaceName(block.home);
        throw new ModelFailure(
                at,
                read
                        + (gaps.source.equals(block.origin)
                                ? ", which"
                                : ", copied from a part of " + gaps.source + " on a device that")
                        + " nobody has written\nhelp: new device memory holds no values, and map(from:) and map(alloc:)"
                        + " copy none in; write it first, or map it 'to' or 'tofrom'");
    }

    public void write(int space, long address, int bytes, long value, Position at) {
        if (tools != null && tools.holds(address)) {
            tools.store(space, address, bytes, value, at);
            return;
        }
        Block block = check(space, address, bytes, true, at);
        storage.write(block, address - block.base, bytes, value, at);
        block.written(address - block.base, bytes);
    }

    /** Gives a new object the contents of a file, from an offset on. */
    public void map(Block block, Path file, long offset) {
        storage.drop(block);
        block.file = new MappedFile(storage, file, offset);
    }

    /** Whether these bytes are all of an object. */
    public boolean isWhole(long address, long bytes) {
        Block block = find(address);
        return block.live && address == block.base && bytes >= block.size;
    }

    public void pin(long address) {
        if (address != 0) find(address).pinned = true;
    }

    public boolean isPinned(long address) {
        return find(address).pinned;
    }

    /** The number of bytes from the address to the end of its object. */
    public long extent(long address) {
        Block block = find(address);
        return block.base + block.size - address;
    }

    public boolean isLiteral(long address) {
        return find(address).origin.kind() == Origin.Kind.LITERAL;
    }

    /**
     * The address as tools see it. Objects are laid out here in the order in which they are first shown, so a trace
     * does not depend on the objects that a run leaves out, and a native tool's host can map them all.
     */
    public long visible(long address) {
        Block block = find(address);
        if (block == none) return address;
        if (block.alias == 0) {
            // Aligned, and with a gap, so that the end of one object is not the start of another.
            long room = (block.size | 0xff) + 1;
            boolean onDevice = block.home > HOST;
            if (!onDevice && block.alignment > 0) nextHostAlias += -nextHostAlias & (block.alignment - 1);
            show(block, onDevice ? nextDeviceAlias : nextHostAlias);
            if (onDevice) nextDeviceAlias += room;
            else nextHostAlias += room;
        }
        return address - block.base + block.alias;
    }

    /** The same, but a local variable takes over the address of the last one in its place on this thread's stack. */
    public long visibleOnStack(long address, int thread, Function<Position, ?> places) {
        Block block = find(address);
        Position declared = block.origin.kind() == Origin.Kind.VARIABLE ? block.origin.position() : null;
        if (block.alias != 0 || block.home != HOST || declared == null) return visible(address);
        StackPlace place = new StackPlace(places.apply(declared), block.size, thread);
        Occupant last = stackPlaces.get(place);
        if (last != null && last.block.alias == last.alias && !last.block.live) hide(last.block);
        if (last != null && last.block.alias != last.alias) show(block, last.alias);
        stackPlaces.put(place, new Occupant(block, visible(block.base)));
        return visible(address);
    }

    private record StackPlace(Object place, long size, int thread) {}

    private record Occupant(Block block, long alias) {}

    private void show(Block block, long alias) {
        block.alias = alias;
        if (tools != null) tools.shown.put(alias, block);
    }

    private void hide(Block block) {
        if (block.alias != 0 && tools != null) tools.shown.remove(block.alias);
        block.alias = 0;
    }

    /** Makes an object's {@link #visible} address a multiple of a power of two. */
    public long align(long address, long alignment) {
        if (address != 0 && Long.bitCount(alignment) == 1) find(address).alignment = Math.min(alignment, 1 << 30);
        return address;
    }

    /** From now on the program prints the addresses that tools see. */
    public ToolView shareWithTools() {
        tools = new ToolView(this);
        return tools;
    }

    public @Nullable ToolView tools() {
        return tools;
    }

    /** Fails unless the range, which the user calls {@code name}, lies in one live object. */
    public void check(long address, long bytes, String name, Position at) {
        String fault = fault(address, bytes);
        if (fault != null) throw new ModelFailure(at, "'" + name + "' names " + fault);
    }

    Block check(int space, long address, long bytes, boolean writing, Position at) {
        Block block = find(address);
        String fault = fault(address, bytes);
        Origin.Kind kind = block.origin.kind();
        if (fault == null && writing && kind == Origin.Kind.LITERAL) fault = "to a string literal";
        boolean everywhere = kind == Origin.Kind.LITERAL || (kind == Origin.Kind.CONSTANT && !writing);
        if (fault == null && space != ANY && space != block.home && !everywhere) {
            fault = block.origin + " on " + spaceName(space) + ", but it is in the memory of " + spaceName(block.home)
                    + (block.home == HOST ? ": it is not mapped, or the pointer to it is not" : "");
        }
        if (fault != null) throw new ModelFailure(at, (writing ? "writes " : "reads ") + fault);
        return block;
    }

    private @Nullable String fault(long address, long bytes) {
        Block block = find(address);
        long offset = address - block.base;
        if (block == none) {
            return "memory through " + (Addresses.number(address) == 0 ? "a null pointer" : "a pointer to no object");
        }
        if (!block.live) {
            return block.origin
                    + (block.origin.kind() == Origin.Kind.HEAP ? " after it was freed" : " after its life has ended");
        }
        if (offset >= 0 && bytes >= 0 && bytes <= block.size - offset) return null;
        return "out of bounds: " + bytes + (bytes == 1 ? " byte" : " bytes") + " at offset " + offset + " of "
                + block.origin + ", which has " + block.size;
    }

    private static String spaceName(int space) {
        return space == HOST ? "the host" : "device " + space;
    }

    private Freed freed(Origin origin) {
        return origin.kind() == Origin.Kind.HEAP ? freedHeap : freedVariables;
    }

    /** A queue that gives a block back only when enough others have been freed after it. */
    private static final class Freed {
        private final int delay;
        private @Nullable Block first;
        private @Nullable Block last;
        private int length;

        Freed(int delay) {
            this.delay = delay;
        }

        void add(Block block) {
            block.next = null;
            if (last == null) first = block;
            else last.next = block;
            last = block;
            length++;
        }

        @Nullable
        Block take() {
            Block block = first;
            if (block == null || length <= delay) return null;
            first = block.next;
            block.next = null;
            length--;
            return block;
        }
    }
}
