package io.github.ompsim.internal.exec.memory;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.Position;
import io.github.ompsim.ompt.internal.Introspection;
import io.github.ompsim.ompt.internal.World;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The program's memory as tools see it, and a tool's memory as a program that is linked with it sees it. */
public final class ToolView {
    /** The process of a tool whose source is one of the program's files. */
    public interface Linked {
        long load(long address, int bytes);

        void store(long address, int bytes, long value);
    }

    /** No process has memory below this, so a member of a null pointer is still the program's fault. */
    private static final long FIRST_MAPPED = 1 << 16;

    private static final int MOST_REACHED = 1024;
    private static final long MOST_SEARCHED_BYTES = 1 << 16;
    private static final int PAGE_BYTES = 4096;

    /** The objects that have an alias, by it. */
    final TreeMap<Long, Block> shown = new TreeMap<>();

    private final Memory memory;
    private final Map<Long, Long> nativeFunctions = new HashMap<>();
    private final Map<Long, Long> modelFunctions = new HashMap<>();
    private @Nullable Linked linked;

    ToolView(Memory memory) {
        this.memory = memory;
    }

    public void link(Linked tool) {
        linked = tool;
    }

    /** Makes a global the same object as the tool's. */
    public void shareVariable(long address, long inTool) {
        Block block = memory.find(address);
        shown.remove(block.alias);
        block.alias = inTool;
        block.inTool = true;
        block.track(null);
        shown.put(inTool, block);
    }

    public void shareFunction(long pointer, long inTool) {
        nativeFunctions.put(pointer, inTool);
        modelFunctions.put(inTool, pointer);
    }

    /** Whether it can only be a pointer into a tool's own memory or code. */
    public static boolean isNative(long address) {
        int number = Addresses.number(address);
        return address >= FIRST_MAPPED
                && number < Addresses.FIRST_BLOCK
                && number != Addresses.number(Addresses.FUNCTIONS)
                && number != Addresses.number(Addresses.FILES);
    }

    boolean holds(long address) {
        return linked != null && (isNative(address) || memory.find(address).inTool);
    }

    long load(int space, long address, int bytes, Position at) {
        check(space, address, bytes, false, at);
        return requireNonNull(linked).load(memory.visible(address), bytes);
    }

    void store(int space, long address, int bytes, long value, Position at) {
        check(space, address, bytes, true, at);
        requireNonNull(linked).store(memory.visible(address), bytes, bytes == Long.BYTES ? outwardWord(value) : value);
    }

    private void check(int space, long address, int bytes, boolean writing, Position at) {
        if (!isNative(address)) memory.check(space, address, bytes, writing, at);
        else if (space > Memory.HOST) throw new ModelFailure(at, "uses the tool's memory on device " + space);
    }

    /** Whether it points into the linked tool's own memory. */
    public boolean isToolsOwn(long address) {
        return linked != null && isNative(address);
    }

    /** Only a program that cannot run without its tool computes with the tool's addresses. */
    long asInteger(long pointer) {
        if (linked != null) return outward(pointer);
        memory.find(pointer).cast = true;
        return pointer;
    }

    /** What to print for a number, which may have been cast from a pointer. */
    public long printed(long word) {
        Block block = pointee(word);
        return block != null && block.cast ? outward(word) : word;
    }

    /** A pointer as tools see it. */
    public long outward(long pointer) {
        if (Addresses.number(pointer) < Addresses.FIRST_BLOCK)
            return nativeFunctions.isEmpty() ? pointer : nativeFunctions.getOrDefault(pointer, pointer);
        Block block = memory.find(pointer);
        // The declared alignment is not known here, and the program may be about to test it.
        block.alignment = Math.max(block.alignment, PAGE_BYTES);
        return memory.visible(pointer);
    }

    /** The same for a word of unknown type. A number is most unlikely to be the address of a live object's byte. */
    public long outwardWord(long word) {
        return pointee(word) != null || nativeFunctions.containsKey(word) ? outward(word) : word;
    }

    private @Nullable Block pointee(long word) {
        Block block = memory.find(word);
        return block.live && word >= block.base && word - block.base <= block.size ? block : null;
    }

    /** The reverse of {@link #outward}. */
    public long inward(long address) {
        if (address < Introspection.FIRST_HOST_ADDRESS) return address;
        Block block = shownAt(address);
        return block == null ? modelFunctions.getOrDefault(address, address) : block.base + (address - block.alias);
    }

    /** The gap after an object counts as part of it, except among a tool's variables, which have none. */
    private @Nullable Block shownAt(long address) {
        Map.Entry<Long, Block> below = shown.floorEntry(address);
        if (below == null) return null;
        Block block = below.getValue();
        return address - block.alias <= (block.inTool ? block.size - 1 : block.size | 0xff) ? block : null;
    }

    /** A live object whose bytes a tool can only have as a copy. */
    private @Nullable Block copiedAt(long address) {
        Block block = shownAt(address);
        return block != null && isCopied(block) ? block : null;
    }

    private static boolean isCopied(Block block) {
        return block.live && !block.inTool && block.home <= Memory.HOST;
    }

    /** As {@link World#reachable}. */
    public List<World.Extent> reachable(long address) {
        List<Block> found = new ArrayList<>();
        Block first = copiedAt(address);
        if (first != null) found.add(first);
        for (int i = 0; i < found.size(); i++) {
            Block block = found.get(i);
            long searched = block.hasStorage() ? Math.min(block.size, MOST_SEARCHED_BYTES) : 0;
            for (long offset = 0;
                    offset + Long.BYTES <= searched && found.size() < MOST_REACHED;
                    offset += Long.BYTES) {
                Block next = pointee(block.get(offset));
                if (next != null && isCopied(next) && !found.contains(next)) found.add(next);
            }
        }
        return found.stream()
                .map(block -> new World.Extent(memory.visible(block.base), block.size))
                .toList();
    }

    /** As {@link World#computed}. */
    public long computed(long address) {
        Block block = copiedAt(address);
        return block == null || !block.hasStorage() ? 0 : Math.max(0, block.alias + block.size - address);
    }

    /** As {@link World#read}. Pointers are translated if tools have seen their objects. */
    public byte @Nullable [] read(long address, int bytes) {
        Block block = requireNonNull(shownAt(address));
        long from = address - block.alias;
        if (block.page(from) == null && block.page(from + bytes - 1) == null) return null;
        ByteBuffer copy = ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (long offset = from; copy.hasRemaining(); offset = from + copy.position()) {
            long word = block.get(offset);
            if (offset % Long.BYTES != 0 || copy.remaining() < Long.BYTES) {
                copy.put((byte) word);
                continue;
            }
            Block target = pointee(word);
            if (target != null && target.alias != 0) copy.putLong(target.alias + (word - target.base));
            else copy.putLong(nativeFunctions.isEmpty() ? word : nativeFunctions.getOrDefault(word, word));
        }
        return copy.array();
    }

    /** As {@link World#write}. A changed word is stored whole, since the rest of it may be a translated pointer's. */
    public void write(long address, byte[] before, byte[] after) {
        Block block = copiedAt(address);
        if (block == null || block.origin.kind() == Origin.Kind.LITERAL) return;
        long from = address - block.alias;
        for (int word = 0; word < after.length; word += Long.BYTES) {
            int end = Math.min(word + Long.BYTES, after.length);
            if (Arrays.equals(before, word, end, after, word, end)) continue;
            for (int i = word; i < end; i++)
                memory.storage.write(block, from + i, 1, after[i], block.origin.position());
            block.written(from + word, (long) end - word);
        }
    }
}
