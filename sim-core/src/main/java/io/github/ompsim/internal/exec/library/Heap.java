package io.github.ompsim.internal.exec.library;

import io.github.ompsim.internal.exec.memory.Addresses;
import io.github.ompsim.internal.exec.memory.Origin;

/** Allocating, copying and filling memory. Every object is aligned to 2^38 bytes. */
public final class Heap {
    private Heap() {}

    public static long malloc(Caller caller, long bytes) {
        return fits(caller, bytes)
                ? caller.allocateUnwritten(bytes, origin(caller)).address()
                : 0;
    }

    public static long calloc(Caller caller, long count, long size) {
        long bytes = (count | size) < 0 || Math.multiplyHigh(count, size) != 0 ? -1 : count * size;
        return fits(caller, bytes) ? caller.allocate(bytes, origin(caller)).address() : 0;
    }

    private static boolean fits(Caller caller, long bytes) {
        if (bytes >= 0 && bytes <= Addresses.MAX_SIZE) return true;
        caller.set(Libc.Global.ERRNO, Errors.ENOMEM);
        return false;
    }

    private static Origin origin(Caller caller) {
        return new Origin(Origin.Kind.HEAP, "a heap object", caller.position());
    }

    public static long alignedAlloc(Caller caller, long alignment, long bytes) {
        return caller.memory().align(malloc(caller, bytes), alignment);
    }

    public static long pinIf(Caller caller, long address, long pinned) {
        if (pinned != 0) caller.memory().pin(address);
        return address;
    }

    public static long allocHost(Caller caller, long bytes, long device) {
        return pinIf(caller, malloc(caller, bytes), 1);
    }

    public static void freeHost(Caller caller, long address, long device) {
        free(caller, address);
    }

    public static long posixMemalign(Caller caller, long result, long alignment, long bytes) {
        if (Long.bitCount(alignment) != 1 || alignment < Long.BYTES) return Errors.EINVAL;
        long address = alignedAlloc(caller, alignment, bytes);
        if (address == 0) return Errors.ENOMEM;
        caller.put(result, Long.BYTES, address);
        return 0;
    }

    public static long realloc(Caller caller, long old, long bytes) {
        if (old == 0) return malloc(caller, bytes);
        if (ToolCalls.isToolsOwn(caller, old)) return ToolCalls.callHeap(caller, "realloc", old, bytes);
        if (bytes != 0) return fits(caller, bytes) ? caller.reallocate(old, bytes, origin(caller), caller.site) : 0;
        free(caller, old);
        return 0;
    }

    public static void free(Caller caller, long address) {
        if (ToolCalls.isToolsOwn(caller, address)) ToolCalls.callHeap(caller, "free", address);
        else caller.memory().free(address, caller.position());
    }

    public static long memmove(Caller caller, long to, long from, long bytes) {
        caller.copy(to, from, bytes, caller.site);
        caller.compute(0, 2.0 * bytes, caller.site);
        return to;
    }

    public static long memset(Caller caller, long address, long value, long bytes) {
        caller.fill(address, value, bytes, caller.site);
        caller.compute(0, (double) bytes, caller.site);
        return address;
    }

    public static void bzero(Caller caller, long address, long bytes) {
        memset(caller, address, 0, bytes);
    }
}
