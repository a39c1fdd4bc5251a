package io.github.ompsim.nativetools;

import io.github.ompsim.nativetools.Protocol.RecordType;
import io.github.ompsim.ompt.internal.World;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Copies the program's computed values to their addresses in the host when the tool is about to read them, and back. */
final class SharedData {
    private static final int BLOCK_BYTES = 1 << 16;

    /** The host keeps this many whole blocks, besides those that one callback needs. */
    private static final int MOST_BLOCKS = 1 << 12;

    /** The tool's writes to a larger object are not copied back. */
    private static final int MOST_RETURNED_BYTES = 1 << 20;

    /** What an object held when the tool was given it. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Lent(long address, byte[] bytes) {}

    private final World world;
    private final Connection connection;
    private final AddressMap addresses;
    private final Runnable await;

    /** The blocks of the host's memory that may hold more than zeros. */
    private final Set<Long> touched = new HashSet<>();

    /** Those that lie wholly in one object, oldest first. */
    private final Set<Long> filled = new LinkedHashSet<>();

    SharedData(World world, Connection connection, AddressMap addresses, Runnable await) {
        this.world = world;
        this.connection = connection;
        this.addresses = addresses;
        this.await = await;
    }

    /** Makes these bytes readable, as far as they lie in one object. */
    void show(long address, long bytes) {
        long end = address + Math.min(bytes, world.computed(address));
        while (end - address >= BLOCK_BYTES && filled.size() > MOST_BLOCKS)
            forget(filled.iterator().next());
        for (long from = address, to; from < end; from = to) {
            long block = from & -BLOCK_BYTES;
            to = Math.min(end, block + BLOCK_BYTES);
            byte[] values = world.read(from, (int) (to - from));
            if (values == null && !touched.contains(block)) continue;
            touched.add(block);
            if (to - from == BLOCK_BYTES) filled.add(block);
            write(addresses.data(from), values == null ? new byte[(int) (to - from)] : values);
        }
    }

    private void forget(long block) {
        filled.remove(block);
        touched.remove(block);
        connection
                .records
                .begin(RecordType.FORGET, 0)
                .word(addresses.data(block))
                .word(BLOCK_BYTES)
                .end();
    }

    /** Shows the objects that these pointers lead to, which the tool may then change. */
    List<Lent> lend(long... pointers) {
        Set<World.Extent> objects = new LinkedHashSet<>();
        for (long pointer : pointers) objects.addAll(world.reachable(pointer));
        List<Lent> lent = new ArrayList<>();
        for (World.Extent object : objects) {
            show(object.address(), object.bytes());
            if (object.bytes() == 0 || object.bytes() > MOST_RETURNED_BYTES) continue;
            byte[] before = new byte[(int) object.bytes()];
            for (int from = 0; from < before.length; from += BLOCK_BYTES) {
                byte[] part = world.read(object.address() + from, Math.min(BLOCK_BYTES, before.length - from));
                if (part != null) System.arraycopy(part, 0, before, from, part.length);
            }
            lent.add(new Lent(object.address(), before));
        }
        return lent;
    }

    void takeBack(List<Lent> lent) {
        for (Lent object : lent) {
            int bytes = object.bytes.length;
            world.write(
                    object.address,
                    object.bytes,
                    read(addresses.data(object.address), bytes).array());
            for (long block = object.address & -BLOCK_BYTES; block < object.address + bytes; block += BLOCK_BYTES)
                touched.add(block);
        }
    }

    /** At an address of the host's. */
    void write(long address, byte[] bytes) {
        connection
                .records
                .begin(RecordType.WRITE, 0)
                .word(address)
                .word(bytes.length)
                .bytes(bytes);
        connection.endRecord();
    }

    ByteBuffer read(long address, int bytes) {
        connection.records.begin(RecordType.READ, 0).word(address).word(bytes).end();
        await.run();
        return connection.receive(bytes);
    }
}
