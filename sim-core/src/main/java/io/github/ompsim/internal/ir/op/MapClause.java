package io.github.ompsim.internal.ir.op;

/**
 * An item of a {@code map}, {@code to} or {@code from} clause, or an implicit one. Items are in clause order, and the
 * implicit ones follow.
 *
 * <p>Its four operands are: the base (the variable's address, or for a section of what a pointer points to, that
 * pointer's value); the first byte's address; the size in bytes; the address of a base pointer that is to be attached
 * if it is itself present on the device, or 0. A pointer that is used but not mapped is an item of 0 bytes. The size
 * is absent for a section of {@code target update} that is not contiguous.
 *
 * @param name as the user wrote it, for messages
 * @param root the name of the variable from which it is reached
 * @param self whether the device must use the original storage
 * @param argument the argument of the region which holds the base, and so is to become a device address, or -1
 * @param firstUse how many other variables the region names before this one; the unused ones follow, and then
 *     the private ones
 */
public record MapClause(
        String name,
        String root,
        Kind kind,
        boolean always,
        boolean present,
        boolean self,
        boolean implicit,
        int argument,
        int firstUse) {

    public enum Kind {
        TO,
        FROM,
        TOFROM,
        ALLOC,
        RELEASE,
        DELETE,
        /** A {@code firstprivate} array or struct: copied to fresh device memory that is never present. */
        PRIVATE,
        /** Maps nothing, and only tells the audit of maps what the kernel is certain to write. */
        OVERWRITTEN
    }
}
