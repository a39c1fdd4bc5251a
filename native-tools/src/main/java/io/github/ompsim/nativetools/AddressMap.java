package io.github.ompsim.nativetools;

import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.MapItem;
import io.github.ompsim.ompt.internal.Introspection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the simulation's addresses into ones that mean something in the host. */
final class AddressMap {
    /** How much of the program's memory the host maps. Under every sanitizer, this much is free at its address. */
    static final long MEMORY_BYTES = 320L << 30;

    private final Sites sites;
    private final long memory;
    private final long end;
    private final long code;
    private final long runtime;

    /** @param linked whether the program can hold addresses of the tool's own memory */
    AddressMap(Sites sites, Status status, boolean linked) {
        end = linked ? Introspection.FIRST_HOST_ADDRESS + MEMORY_BYTES : Introspection.FIRST_DEVICE_ADDRESS;
        runtime = status.runtime();
        this.sites = sites;
        memory = status.memory();
        code = status.code();
    }

    long code(@Nullable CodePointer place) {
        return place == null ? 0 : frame(place);
    }

    /** The return address of a frame, which is the runtime's if it has no place. */
    long frame(@Nullable CodePointer place) {
        int site = sites.number(place);
        return site == 0 ? runtime + ProgramLibrary.offset(0) : code + ProgramLibrary.offset(site - 1);
    }

    /** A host address stays as it is, unless the mapping had to go elsewhere or the run has outgrown it. */
    long data(long address) {
        if (address < Introspection.FIRST_HOST_ADDRESS || address >= end) return address;
        // Half of the mapping is kept for the bytes that follow an address.
        return memory + (address - Introspection.FIRST_HOST_ADDRESS) % (MEMORY_BYTES / 2);
    }

    /** The four arrays of a map: host addresses, device addresses, sizes and flags. */
    List<byte[]> arrays(List<MapItem> items) {
        Bytes hosts = new Bytes();
        Bytes devices = new Bytes();
        Bytes sizes = new Bytes();
        Bytes flags = new Bytes();
        for (MapItem item : items) {
            hosts.u64(data(item.hostAddress()));
            devices.u64(data(item.deviceAddress()));
            sizes.u64(item.bytes());
            flags.u32(item.flags());
        }
        return List.of(hosts.toArray(), devices.toArray(), sizes.toArray(), flags.toArray());
    }
}
