package io.github.ompsim.device.internal;

/** A range of host memory that has corresponding storage on a device: one entry of a {@link MapTable}. */
public final class Mapping {
    /** The reference count of storage that no construct can unmap. */
    public static final long INFINITE = Long.MAX_VALUE;

    final long base;
    private final long address;
    private final long bytes;
    private long deviceAddress;
    private long references;
    private long countedConstruct;

    Mapping(long base, long address, long bytes, long references) {
        this.base = base;
        this.address = address;
        this.bytes = bytes;
        this.references = references;
    }

    /** The first byte on the host. */
    public long address() {
        return address;
    }

    public long bytes() {
        return bytes;
    }

    public long references() {
        return references;
    }

    /** Says where the storage is, once the caller has allocated it. */
    public void bind(long deviceAddress) {
        this.deviceAddress = deviceAddress;
    }

    /** The first byte on the device. */
    public long deviceAddress() {
        return deviceAddress;
    }

    /** The device address that corresponds to a host address, which may lie outside the range, as a base may. */
    public long translate(long hostAddress) {
        return deviceAddress + (hostAddress - address);
    }

    long end() {
        return address + bytes;
    }

    /** Changes a finite count, unless this construct has done so already. */
    void count(long construct, int change) {
        if (references != INFINITE && countedConstruct != construct) references += change;
        countedConstruct = construct;
    }

    void dropReferences() {
        if (references != INFINITE) references = 0;
    }

    @Override
    public String toString() {
        return bytes + " bytes at 0x" + Long.toHexString(address);
    }
}
