package io.github.ompsim.nativetools;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a shared library's ELF sections say of how it was built. */
final class LibraryFile {
    private static final int MAGIC = 0x464c457f;
    private static final int ELF64_LITTLE_ENDIAN = 0x0102;
    private static final int SHARED_OBJECT = 3;
    private static final int HEADER_BYTES = 64;
    private static final int SECTION_BYTES = 64;

    /** The names of the symbols and libraries that it needs or offers, each between two NULs. */
    private String names = "";
    /** The compilers' signatures. */
    private String comment = "";

    LibraryFile(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            long size = Files.size(file);
            ByteBuffer header = size < HEADER_BYTES ? null : read(channel, 0, HEADER_BYTES);
            if (header == null || header.getInt(0) != MAGIC || header.getShort(16) != SHARED_OBJECT)
                throw new IOException(
                        file + ": not a shared library\nhelp: build a tool with cc -shared -fPIC, or pass its .c file");
            if (header.getShort(4) != ELF64_LITTLE_ENDIAN) throw new IOException(file + ": not a 64-bit library");
            try {
                readSections(channel, header);
            } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
                throw new IOException(file + ": the library is cut short or damaged", e);
            }
        }
    }

    private void readSections(FileChannel channel, ByteBuffer header) throws IOException {
        int count = Short.toUnsignedInt(header.getShort(60));
        if (count == 0) return;
        ByteBuffer table = read(channel, header.getLong(40), (long) count * SECTION_BYTES);
        String sectionNames = text(channel, table, Short.toUnsignedInt(header.getShort(62)));
        for (int section = 0; section < count; section++) {
            int title = table.getInt(section * SECTION_BYTES);
            if (sectionNames.startsWith(".dynstr\0", title)) names = text(channel, table, section);
            if (sectionNames.startsWith(".comment\0", title)) comment = text(channel, table, section);
        }
    }

    private static String text(FileChannel channel, ByteBuffer table, int section) throws IOException {
        int entry = section * SECTION_BYTES;
        return ISO_8859_1
                .decode(read(channel, table.getLong(entry + 24), table.getLong(entry + 32)))
                .toString();
    }

    private static ByteBuffer read(FileChannel channel, long offset, long bytes) throws IOException {
        if (offset > channel.size() - bytes) throw new IndexOutOfBoundsException();
        return channel.map(FileChannel.MapMode.READ_ONLY, offset, bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The sanitizer for which its code was instrumented. */
    Sanitizer sanitizer() {
        if (names.contains("\0__asan_init\0")) return Sanitizer.ADDRESS;
        return names.contains("\0__tsan_init\0") ? Sanitizer.THREAD : Sanitizer.NONE;
    }

    /** The compilers whose sanitizer libraries suit it, best first. GCC's and Clang's differ. */
    List<String> compilers() {
        List<String> compilers = new ArrayList<>();
        if (sanitizer() == Sanitizer.NONE) return compilers;
        Matcher clang = Pattern.compile("clang version (\\d+)").matcher(comment);
        Matcher gcc = Pattern.compile("GCC: \\(.*?\\) (\\d+)").matcher(comment);
        if (names.contains("\0libasan.so") || names.contains("\0libtsan.so")) {
            if (gcc.find()) compilers.add("gcc-" + gcc.group(1));
            compilers.add("gcc");
        } else {
            if (clang.find()) compilers.add("clang-" + clang.group(1));
            compilers.add("clang");
        }
        return compilers;
    }
}
