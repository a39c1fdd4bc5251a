package io.github.ompsim.nativetools;

import io.github.ompsim.ompt.CodePointer;
import java.util.List;

/**
 * An ELF library that stands in for the program's code, so that a tool can resolve code pointers with {@code dladdr},
 * {@code addr2line} or libdw. Its code only calls the tool from the top of a stack: see {@code stacks.c}. It is written here because a compiler would take longer than a
 * whole fuzzing case.
 */
final class ProgramLibrary {
    private static final int SITE_BYTES = 16;
    private static final int RETURN_OFFSET = 6;
    private static final short X86_64 = 62;

    /** syscall; jmp 1f; call *%rax; 1: lea 24(%rbx), %rbp; mov %rbx, %rsp; ret. */
    private static final Bytes SITE = new Bytes()
            .u8(0x0f, 0x05, 0xeb, 2, 0xff, 0xd0, 0x48, 0x8d, 0x6b, 24, 0x48, 0x89, 0xdc, 0xc3)
            .align(SITE_BYTES);

    private static final int HEADER_BYTES = 64;
    private static final int SEGMENT_BYTES = 56;
    private static final int SECTION_BYTES = 64;
    private static final int SYMBOL_BYTES = 24;
    private static final int SEGMENTS = 5;
    /** The code comes straight after the headers, so a site's offset does not depend on the rest. */
    private static final long TEXT = HEADER_BYTES + (long) SEGMENTS * SEGMENT_BYTES;
    /** The largest page size of any processor. */
    private static final int PAGE_BYTES = 1 << 16;

    // Section types and flags.
    private static final int PROGBITS = 1;
    private static final int SYMTAB = 2;
    private static final int STRTAB = 3;
    private static final int HASH = 5;
    private static final int DYNAMIC = 6;
    private static final int DYNSYM = 11;
    private static final int WRITE = 1;
    private static final int ALLOC = 2;
    private static final int EXECUTE = 4;

    // The indexes of the sections that others name.
    private static final int TEXT_SECTION = 1;
    private static final int NAMES_SECTION = 2;
    private static final int SYMBOLS_SECTION = 3;

    private final Bytes body = new Bytes();
    private final Bytes sections = new Bytes().zeros(SECTION_BYTES);
    private final Bytes sectionNames = new Bytes().u8(0);
    private final Bytes names = new Bytes().u8(0);
    private final Bytes symbols = new Bytes().zeros(SYMBOL_BYTES);
    private final DebugInfo debug = new DebugInfo();

    private final UnwindTables unwinding = new UnwindTables();

    private ProgramLibrary() {}

    /** Where in the library a site's code pointer points: just after its call. */
    static long offset(int site) {
        return TEXT + (long) site * SITE_BYTES + RETURN_OFFSET;
    }

    static byte[] of(List<CodePointer> sites, short machine) {
        ProgramLibrary library = new ProgramLibrary();
        for (int first = 0, end; first < sites.size(); first = end) {
            end = first + 1;
            while (end < sites.size() && sameFunction(sites.get(first), sites.get(end))) end++;
            library.function(sites.subList(first, end), TEXT + (long) first * SITE_BYTES);
        }
        return library.link(sites.size(), machine);
    }

    private static boolean sameFunction(CodePointer a, CodePointer b) {
        return a.function().equals(b.function()) && a.file().equals(b.file());
    }

    private void function(List<CodePointer> sites, long address) {
        int globalFunction = 0x12;
        symbols.u32(names.size())
                .u8(globalFunction, 0)
                .u16(TEXT_SECTION)
                .u64(address)
                .u64((long) sites.size() * SITE_BYTES);
        names.string(sites.get(0).function());
        unwinding.add(address, sites.size() * SITE_BYTES);
        if (sites.get(0).line() > 0) debug.add(sites, address, SITE_BYTES);
    }

    private byte[] link(int sites, short machine) {
        int count = symbols.size() / SYMBOL_BYTES;
        Bytes text = new Bytes();
        for (int site = 0; site < sites; site++) text.add(SITE);
        section(".text", PROGBITS, ALLOC | EXECUTE, text, 0, 0);
        long strings = section(".dynstr", STRTAB, ALLOC, names, 0, 0);
        long table = section(".dynsym", DYNSYM, ALLOC, symbols, NAMES_SECTION, SYMBOL_BYTES);
        // One empty bucket: dladdr walks the symbols, but no name, not even main, can be bound to them.
        long hash =
                section(".hash", HASH, ALLOC, new Bytes().u32(1).u32(count).zeros(4 + 4 * count), SYMBOLS_SECTION, 4);
        long frames = section(".eh_frame", PROGBITS, ALLOC, unwinding.frames(next()), 0, 0);
        Bytes search = unwinding.index(next(), frames);
        long index = section(".eh_frame_hdr", PROGBITS, ALLOC, search, 0, 0);
        long codeEnd = TEXT + body.size();

        // DT_HASH, DT_STRTAB, DT_SYMTAB, DT_STRSZ, DT_SYMENT and DT_NULL. The loader writes to them.
        Bytes tags = new Bytes().u64(4).u64(hash).u64(5).u64(strings).u64(6).u64(table);
        tags.u64(10).u64(names.size()).u64(11).u64(SYMBOL_BYTES).zeros(16);
        long dynamic = section(".dynamic", DYNAMIC, ALLOC | WRITE, tags, NAMES_SECTION, 16);

        section(".debug_abbrev", PROGBITS, 0, debug.abbreviations, 0, 0);
        section(".debug_info", PROGBITS, 0, debug.info, 0, 0);
        section(".debug_aranges", PROGBITS, 0, debug.ranges, 0, 0);
        section(".debug_line", PROGBITS, 0, debug.lines, 0, 0);
        section(".symtab", SYMTAB, 0, symbols, sections.size() / SECTION_BYTES + 1, SYMBOL_BYTES);
        section(".strtab", STRTAB, 0, names, 0, 0);
        section(".shstrtab", STRTAB, 0, sectionNames, 0, 0);
        body.align(Long.BYTES);

        int sectionCount = sections.size() / SECTION_BYTES;
        // 64 bits, little-endian, version 1; a shared object with no entry point.
        Bytes file = new Bytes()
                .u8(0x7f, 'E', 'L', 'F', 2, 1, 1)
                .align(16)
                .u16(3)
                .u16(machine)
                .u32(1)
                .u64(0);
        file.u64(HEADER_BYTES).u64(TEXT + (long) body.size()).u32(0).u16(HEADER_BYTES);
        file.u16(SEGMENT_BYTES)
                .u16(SEGMENTS)
                .u16(SECTION_BYTES)
                .u16(sectionCount)
                .u16(sectionCount - 1);
        // PT_LOAD (r-x), PT_LOAD (rw-), PT_DYNAMIC, and PT_GNU_STACK, without which stacks would become executable.
        segment(file, 1, 5, 0, codeEnd, PAGE_BYTES);
        segment(file, 1, 6, dynamic, tags.size(), PAGE_BYTES);
        segment(file, 2, 6, dynamic, tags.size(), Long.BYTES);
        segment(file, 0x6474e551, 6, 0, 0, 16);
        // PT_GNU_EH_FRAME. On another processor the code never runs, and the segment is PT_NULL.
        segment(file, machine == X86_64 ? 0x6474e550 : 0, 4, index, search.size(), Integer.BYTES);
        return file.add(body).add(sections).toArray();
    }

    /** Where the next section will be. */
    private long next() {
        return TEXT + body.align(Long.BYTES).size();
    }

    /** Returns its offset in the file. */
    private long section(String title, int type, int flags, Bytes content, int link, int entryBytes) {
        long offset = next();
        int firstGlobal = type == DYNSYM || type == SYMTAB ? 1 : 0;
        sections.u32(sectionNames.size())
                .u32(type)
                .u64(flags)
                .u64(flags == 0 ? 0 : address(offset, (flags & WRITE) != 0))
                .u64(offset);
        sectionNames.string(title);
        sections.u64(content.size())
                .u32(link)
                .u32(firstGlobal)
                .u64(flags == 0 ? 1 : Long.BYTES)
                .u64(entryBytes);
        body.add(content);
        return offset;
    }

    /** What is writable is mapped again a page further on, so the file needs no padding. */
    private static long address(long offset, boolean writable) {
        return writable ? offset + PAGE_BYTES : offset;
    }

    private static void segment(Bytes file, int type, int flags, long offset, long bytes, int alignment) {
        long address = address(offset, bytes > 0 && (flags & 2) != 0);
        file.u32(type)
                .u32(flags)
                .u64(offset)
                .u64(address)
                .u64(address)
                .u64(bytes)
                .u64(bytes)
                .u64(alignment);
    }
}
