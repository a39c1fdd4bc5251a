package io.github.ompsim.device.internal;

import io.github.ompsim.device.internal.MapItem.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The data that is mapped to one device, with the reference counts of OpenMP 5.2, section 5.8.3. The table only
 * decides: its caller allocates, copies and frees.
 *
 * <p>Each operation takes all the items of a construct, because a count changes once per construct, and returns a step
 * for each item in the same order. Misuse is a {@link MapException}, which leaves the table as it was.
 */
public final class MapTable {
    private final TreeMap<Long, Mapping> byAddress = new TreeMap<>();
    private long construct;

    /** A table with nothing mapped. */
    public MapTable() {}

    /** Starts a {@code target} or {@code target data} region, or does {@code target enter data}. */
    public List<MapStep> enter(List<MapItem> items) {
        for (int i = 0; i < items.size(); i++) holder(items.get(i), i); // So that 'present' sees no new entry.
        boolean[] allocates = addMissing(items);
        construct++;
        List<MapStep> steps = new ArrayList<>(items.size());
        for (int i = 0; i < items.size(); i++) {
            MapItem item = items.get(i);
            Mapping mapping = holder(item, i);
            if (mapping != null) mapping.count(construct, 1);
            boolean copy = mapping != null
                    && item.type().copiesTo()
                    && (mapping.references() == 1 || item.has(Modifier.ALWAYS));
            if (mapping == null) mapping = extendedHolder(item.address());
            steps.add(step(item, mapping, allocates[i], copy, false));
        }
        return steps;
    }

    /**
     * Ends a {@code target} or {@code target data} region, or does {@code target exit data}. Of the items that share a
     * dying entry, the first deletes it. {@code PRESENT} is checked, so leave it out at the end of a region.
     */
    public List<MapStep> exit(List<MapItem> items) {
        @Nullable Mapping[] mappings = new Mapping[items.size()];
        for (int i = 0; i < items.size(); i++) mappings[i] = holder(items.get(i), i);
        construct++;
        boolean[] copies = new boolean[items.size()];
        for (int i = 0; i < items.size(); i++) {
            Mapping mapping = mappings[i];
            if (mapping == null) continue;
            MapItem item = items.get(i);
            mapping.count(construct, -1);
            copies[i] = item.type().copiesFrom() && (mapping.references() == 0 || item.has(Modifier.ALWAYS));
        }
        // The standard orders 'delete' after the map types that copy.
        for (int i = 0; i < items.size(); i++) {
            Mapping mapping = mappings[i];
            if (mapping != null && items.get(i).type() == MapItem.Type.DELETE) mapping.dropReferences();
        }
        List<MapStep> steps = new ArrayList<>(items.size());
        for (int i = 0; i < items.size(); i++) {
            Mapping mapping = mappings[i];
            boolean delete =
                    mapping != null && mapping.references() == 0 && byAddress.remove(mapping.address(), mapping);
            steps.add(step(items.get(i), mapping, false, copies[i], delete));
        }
        return steps;
    }

    /** Does {@code target update}: each item that is mapped is copied, and no count changes. */
    public List<MapStep> update(List<MapItem> items) {
        List<MapStep> steps = new ArrayList<>(items.size());
        for (int i = 0; i < items.size(); i++)
            steps.add(step(items.get(i), holder(items.get(i), i), false, true, false));
        return steps;
    }

    /**
     * Maps a range with an infinite count, as {@code declare target} and {@code omp_target_associate_ptr} do.
     * Repeating an association does nothing.
     *
     * @return false if the range is empty, or overlaps any other entry
     */
    public boolean associate(long address, long bytes, long deviceAddress) {
        if (address < 0 || bytes <= 0 || address + bytes < 0) return false;
        Mapping old = lastOverlapping(address, bytes);
        if (old != null) {
            return old.references() == Mapping.INFINITE
                    && old.address() == address
                    && old.bytes() == bytes
                    && old.deviceAddress() == deviceAddress;
        }
        Mapping mapping = new Mapping(address, address, bytes, Mapping.INFINITE);
        mapping.bind(deviceAddress);
        byAddress.put(address, mapping);
        return true;
    }

    /** Undoes {@link #associate}, or returns false if no association starts at this address. */
    public boolean disassociate(long address) {
        Mapping mapping = byAddress.get(address);
        return mapping != null && mapping.references() == Mapping.INFINITE && byAddress.remove(address, mapping);
    }

    /** The entry that holds this byte, as {@code omp_target_is_present} and {@code omp_get_mapped_ptr} ask. */
    public @Nullable Mapping find(long address) {
        return lastOverlapping(address, 0);
    }

    /** Every entry, in order of host address. */
    public List<Mapping> mappings() {
        return List.copyOf(byAddress.values());
    }

    /** Makes an entry for each item that has none, and says which items those were. */
    private boolean[] addMissing(List<MapItem> items) {
        boolean[] added = new boolean[items.size()];
        try {
            for (int i = 0; i < added.length; i++) {
                MapItem item = items.get(i);
                added[i] = item.bytes() > 0 && holder(item, i) == null;
                if (added[i]) byAddress.put(item.address(), new Mapping(item.base(), item.address(), item.bytes(), 0));
            }
            for (int i = 0; i < added.length; i++) holder(items.get(i), i);
        } catch (MapException e) {
            for (int i = 0; i < added.length; i++) {
                if (added[i]) byAddress.remove(items.get(i).address());
            }
            throw e;
        }
        return added;
    }

    /** The entry that holds an item, if the item may use it. */
    private @Nullable Mapping holder(MapItem item, int index) {
        Mapping mapping = lastOverlapping(item.address(), item.bytes());
        if (mapping == null) {
            if (!item.has(Modifier.PRESENT)) return null;
            throw new MapException(index, "must be present on the device, but is not mapped");
        }
        if (mapping.address() <= item.address() && item.address() + item.bytes() <= mapping.end()) return mapping;
        boolean onlyPart = mapping.address() <= item.address()
                || lastOverlapping(item.address(), mapping.address() - item.address()) == null;
        if (item.has(Modifier.IMPLICIT) && onlyPart) return mapping;
        throw new MapException(
                index,
                "is only partly mapped: it covers bytes " + range(item.address(), item.bytes(), item.base())
                        + ", but the device holds bytes " + range(mapping.address(), mapping.bytes(), item.base())
                        + " as one block");
    }

    private static String range(long address, long bytes, long base) {
        return (address - base) + " to " + (address - base + bytes - 1);
    }

    /** A range of no bytes counts as its first byte. */
    private @Nullable Mapping lastOverlapping(long address, long bytes) {
        Map.Entry<Long, Mapping> entry = byAddress.floorEntry(address + Math.max(0, bytes - 1));
        return entry != null && entry.getValue().end() > address ? entry.getValue() : null;
    }

    /** A pointer between a section and its base still matches that section (the extended range of section 5.8.6). */
    private @Nullable Mapping extendedHolder(long address) {
        Map.Entry<Long, Mapping> above = byAddress.higherEntry(address);
        if (above != null && above.getValue().base <= address) return above.getValue();
        Map.Entry<Long, Mapping> below = byAddress.lowerEntry(address);
        return below != null && below.getValue().base >= address ? below.getValue() : null;
    }

    private static MapStep step(
            MapItem item, @Nullable Mapping mapping, boolean allocate, boolean copy, boolean delete) {
        if (mapping == null || item.bytes() == 0) {
            return new MapStep(mapping, item.address(), item.bytes(), false, false, delete);
        }
        long address = Math.max(item.address(), mapping.address());
        long end = Math.min(item.address() + item.bytes(), mapping.end());
        return new MapStep(mapping, address, end - address, allocate, copy, delete);
    }
}
