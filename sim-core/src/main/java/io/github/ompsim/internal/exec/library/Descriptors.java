package io.github.ompsim.internal.exec.library;

import io.github.ompsim.internal.exec.memory.Addresses;
import io.github.ompsim.internal.exec.memory.Origin;
import java.io.File;
import java.nio.file.Path;

/** POSIX's files, which are those of {@code stdio.h} by their numbers. */
public final class Descriptors {
    private static final int ACCESS_MODE = 3;
    private static final int O_WRONLY = 1;
    private static final int O_CREAT = 0x40;
    private static final int PAGE = 4096;
    private static final int PROT_WRITE = 2;
    private static final int MAP_SHARED = 1;
    private static final int MAP_PRIVATE = 2;
    private static final int MAP_ANONYMOUS = 0x20;
    private static final int MAP_FIXED = 0x10 | 0x100000;
    private static final int STAT_BYTES = 144;
    private static final int REGULAR = 0x81a4;
    private static final int PIPE = 0x1180;

    private Descriptors() {}

    public static long open(Caller caller, long name, long flags) {
        long access = flags & ACCESS_MODE;
        String mode = access == 0 ? "r" : access == O_WRONLY || (flags & O_CREAT) != 0 ? "w" : "r+";
        long file = caller.libc.streams.open(caller, caller.unicode(name), mode);
        return file == 0 ? -1 : file - Addresses.FILES;
    }

    public static long close(Caller caller, long descriptor) {
        return descriptor < 0 ? closed(caller) : Input.fclose(caller, Addresses.FILES + descriptor);
    }

    public static long read(Caller caller, long descriptor, long buffer, long bytes) {
        return descriptor < 0 ? closed(caller) : Input.fread(caller, buffer, 1, bytes, Addresses.FILES + descriptor);
    }

    public static long write(Caller caller, long descriptor, long buffer, long bytes) {
        return descriptor < 0 ? closed(caller) : Output.fwrite(caller, buffer, 1, bytes, Addresses.FILES + descriptor);
    }

    public static long lseek(Caller caller, long descriptor, long offset, long whence) {
        long file = Addresses.FILES + descriptor;
        if (descriptor < 0) return closed(caller);
        return Input.fseek(caller, file, offset, whence) < 0 ? -1 : Input.ftell(caller, file);
    }

    public static long fstat(Caller caller, long descriptor, long result) {
        OpenFile file = caller.libc.streams.numbered(descriptor);
        if (file == null) return closed(caller);
        if (file.path == null && descriptor > 2) throw caller.bad("fstat of a file that is written is not supported");
        caller.fill(result, 0, STAT_BYTES, caller.site);
        caller.put(result + 16, Long.BYTES, 1);
        caller.put(result + 24, Integer.BYTES, file.path == null ? PIPE : REGULAR);
        caller.put(result + 48, Long.BYTES, file.size());
        caller.put(result + 56, Long.BYTES, PAGE);
        caller.put(result + 64, Long.BYTES, inPages(file.size()) / 512);
        return 0;
    }

    public static long stat(Caller caller, long name, long result) {
        if (new File(caller.unicode(name)).isDirectory()) throw caller.bad("stat of a directory is not supported");
        long descriptor = open(caller, name, 0);
        return descriptor < 0 ? -1 : fstat(caller, descriptor, result) | close(caller, descriptor);
    }

    public static long mmap(
            Caller caller, long hint, long bytes, long protection, long flags, long descriptor, long offset) {
        if ((flags & MAP_FIXED) != 0) throw caller.bad("mmap at a fixed address is not supported");
        if (bytes == 0 || offset < 0 || offset % PAGE != 0 || (flags & (MAP_SHARED | MAP_PRIVATE)) == 0)
            return fail(caller, Errors.EINVAL);
        if (bytes < 0 || bytes > Addresses.MAX_SIZE - PAGE) return fail(caller, Errors.ENOMEM);
        Path path = null;
        if ((flags & MAP_ANONYMOUS) == 0) {
            OpenFile file = caller.libc.streams.numbered(descriptor);
            if (file == null) return closed(caller);
            path = file.path;
            if (path == null || ((flags & MAP_SHARED) != 0 && (protection & PROT_WRITE) != 0))
                throw caller.bad("mmap is supported only for an input file that it cannot change");
        }
        var block = caller.allocate(inPages(bytes), new Origin(Origin.Kind.HEAP, "a mapping", caller.position()));
        if (path != null) caller.memory().map(block, path, offset);
        return block.address();
    }

    /** A part of a mapping stays, which only a faulty program could notice. */
    public static long munmap(Caller caller, long address, long bytes) {
        if (address % PAGE != 0 || bytes <= 0) return fail(caller, Errors.EINVAL);
        if (caller.memory().isWhole(address, inPages(bytes))) Heap.free(caller, address);
        return 0;
    }

    private static long inPages(long bytes) {
        return (bytes + PAGE - 1) & -PAGE;
    }

    private static long closed(Caller caller) {
        return fail(caller, Errors.EBADF);
    }

    private static long fail(Caller caller, int error) {
        caller.set(Libc.Global.ERRNO, error);
        return -1;
    }
}
