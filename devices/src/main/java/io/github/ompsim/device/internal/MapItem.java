package io.github.ompsim.device.internal;

import java.util.Set;

/**
 * One list item of a {@code map}, {@code to} or {@code from} clause.
 *
 * @param base the address of the array, or the value of the pointer, that the section was taken from
 * @param address the first byte of the section
 * @param bytes 0 for a zero-length section, which is also how a pointer is mapped implicitly
 */
public record MapItem(long base, long address, long bytes, Type type, Set<Modifier> modifiers) {
    public enum Type {
        TO,
        FROM,
        TOFROM,
        ALLOC,
        RELEASE,
        DELETE;

        public boolean copiesTo() {
            return this == TO || this == TOFROM;
        }

        public boolean copiesFrom() {
            return this == FROM || this == TOFROM;
        }
    }

    public enum Modifier {
        /** Copy whatever the reference count. */
        ALWAYS,
        /** It is an error if the item is not mapped already. */
        PRESENT,
        /** No clause names the item, so if a part of it is mapped already, that part will do. */
        IMPLICIT
    }

    public MapItem {
        if (address < 0 || bytes < 0 || address + bytes < 0) {
            throw new IllegalArgumentException("no section has " + bytes + " bytes at address " + address);
        }
        modifiers = Set.copyOf(modifiers);
    }

    /** An item that starts at its base. */
    public static MapItem of(long address, long bytes, Type type, Modifier... modifiers) {
        return new MapItem(address, address, bytes, type, Set.of(modifiers));
    }

    public boolean has(Modifier modifier) {
        return modifiers.contains(modifier);
    }
}
