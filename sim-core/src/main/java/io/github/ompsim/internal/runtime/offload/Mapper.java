package io.github.ompsim.internal.runtime.offload;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Position;
import io.github.ompsim.device.internal.MapException;
import io.github.ompsim.device.internal.MapItem;
import io.github.ompsim.device.internal.MapStep;
import io.github.ompsim.device.internal.Mapping;
import io.github.ompsim.device.internal.Throughput;
import io.github.ompsim.internal.analysis.Writes;
import io.github.ompsim.internal.exec.code.Closure;
import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.MapClause;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.MapFlags;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Applies the map clauses of one run of a device construct: moves the values, and lists the operations to be timed. */
final class Mapper {
    /** The largest private copy that LLVM packs with others. */
    private static final long PACKED_BYTES = 1024;

    /** A clause with the values of its operands. */
    private record Item(MapClause clause, long base, long address, long bytes, long pointer) {
        boolean isPrivate() {
            return clause.kind() == MapClause.Kind.PRIVATE;
        }
    }

    private final MapPolicy policy;
    private final MapAudit audit;
    private final Instance memory;
    private final Op.Target op;
    private final Position at;
    private final DeviceState device;
    private final List<Item> items = new ArrayList<>();
    final List<SharedPages.Item> inHostMemory = new ArrayList<>();
    private final List<MapAudit.Span> overwritten = new ArrayList<>();
    private final List<MapAudit.Span> held = new ArrayList<>();
    private final Map<Long, Item> privateCopies = new LinkedHashMap<>();
    private final Map<Long, Item> packedCopies = new LinkedHashMap<>();
    private final List<io.github.ompsim.ompt.MapItem> reported = new ArrayList<>();

    /** Reads the operands now, since a deferred construct runs after its task has gone on. */
    Mapper(OmpThread t, Op.Target op, DeviceState device, MapPolicy policy, MapAudit audit) {
        this.policy = policy;
        this.audit = audit;
        memory = device.memory;
        this.op = op;
        this.device = device;
        at = Positions.of(op.code());
        int operand = Op.Target.FIRST_ITEM;
        for (MapClause clause : op.items()) {
            Item item = new Item(
                    clause, t.operand(operand), t.operand(operand + 1), t.operand(operand + 2), t.operand(operand + 3));
            operand += Op.Target.OPERANDS_PER_ITEM;
            if (clause.kind() == MapClause.Kind.OVERWRITTEN) {
                overwritten.add(span(item.address, item.bytes));
                continue;
            }
            if (item.bytes == Op.ABSENT) {
                throw new BadInputException(at, "the array section '" + clause.name() + "' is not contiguous");
            }
            if (item.bytes < 0) throw new ModelFailure(at, "the section '" + clause.name() + "' has a negative length");
            if (clause.self() && !policy.sharesHostMemory()) {
                throw new ModelFailure(
                        at,
                        "'" + clause.name() + "' has a self map, but device " + device.number
                                + " cannot use the host's memory unless the program requires unified_shared_memory");
            }
            if (item.isPrivate() || !policy.sharesHostMemory()) items.add(item);
            else inHostMemory.add(new SharedPages.Item(clause.root(), item.address, item.bytes));
        }
        for (Item item : mapped()) audit.mapped(this, op, item.clause, span(item.address, item.bytes));
        if (policy.byFirstUse()) items.sort(Comparator.comparingInt(item -> item.clause.firstUse()));
    }

    /** What the latest call mapped, for {@code target_map}. */
    List<io.github.ompsim.ompt.MapItem> reported() {
        return List.copyOf(reported);
    }

    /** Also turns the region's arguments into device addresses. */
    List<Operation> enter(@Nullable Closure region) {
        for (Item item : items) check(item);
        List<Operation> operations = new ArrayList<>();
        List<Item> mapped = mapped();
        List<MapStep> steps = ask(mapped, true, device.table::enter);
        Iterator<MapStep> step = steps.iterator();
        Set<Mapping> fresh = new HashSet<>();
        // An item may lie in a block that a later one allocates.
        for (int i = 0; i < steps.size(); i++) {
            if (!steps.get(i).allocate()) continue;
            Mapping mapping = requireNonNull(steps.get(i).mapping());
            mapping.bind(allocate(mapping.bytes(), mapped.get(i)));
            fresh.add(mapping);
            MapAudit.Span block = span(mapping.address(), mapping.bytes());
            audit.allocated(op, mapped.get(i).clause, block);
            if (op.kind() == Op.Offload.TARGET) held.add(block);
        }
        audit.held.addAll(held);
        Set<Mapping> unannounced = new HashSet<>(fresh);
        for (Item item : items) {
            long base = item.isPrivate()
                    ? enterPrivate(item, operations)
                    : enterMapped(item, step.next(), unannounced, operations);
            if (region != null && item.clause.argument() >= 0) region.argument(item.clause.argument(), base);
        }
        pack(operations, DataOp.ALLOC);
        pack(operations, DataOp.TRANSFER_TO_DEVICE);
        for (int i = 0; i < steps.size(); i++)
            attach(mapped.get(i), steps.get(i).mapping(), fresh, operations);
        return operations;
    }

    private long enterPrivate(Item item, List<Operation> operations) {
        if (item.bytes == 0) return item.base;
        long copy = allocate(item.bytes, item);
        memory.copy(copy, item.address, item.bytes, at);
        if (item.bytes <= PACKED_BYTES && policy.packs()) {
            packedCopies.put(copy, item);
        } else {
            operations.add(device.operation(DataOp.ALLOC, item.address, copy, item.bytes));
            operations.add(device.operation(DataOp.TRANSFER_TO_DEVICE, item.address, copy, item.bytes));
            privateCopies.put(copy, item);
        }
        return copy + (item.base - item.address);
    }

    /** Adds one operation for all the packed copies, at the addresses of the first. */
    private void pack(List<Operation> operations, DataOp kind) {
        if (packedCopies.isEmpty()) return;
        Map.Entry<Long, Item> first = packedCopies.entrySet().iterator().next();
        long bytes = packedCopies.values().stream().mapToLong(Item::bytes).sum();
        operations.add(device.operation(kind, first.getValue().address, first.getKey(), bytes));
    }

    /** A pointer to nothing that is mapped keeps its value, as OpenMP 5.2 says. */
    private long enterMapped(Item item, MapStep step, Set<Mapping> unannounced, List<Operation> operations) {
        Mapping mapping = step.mapping();
        report(item, mapping);
        if (mapping == null) return item.base;
        if (unannounced.remove(mapping)) {
            operations.add(device.operation(DataOp.ALLOC, mapping.address(), mapping.deviceAddress(), mapping.bytes()));
        }
        if (step.copy()) transfer(item, step, true, operations);
        memory.link(device.number, item.base, mapping.translate(item.base));
        return mapping.translate(item.base);
    }

    private void attach(Item item, @Nullable Mapping pointee, Set<Mapping> fresh, List<Operation> operations) {
        Mapping holder = item.pointer == 0 ? null : device.table.find(item.pointer);
        if (holder == null || pointee == null) return;
        long value = pointee.translate(item.base);
        Long before = device.attached.put(item.pointer, value);
        if (before != null && before == value && !fresh.contains(holder)) return;
        memory.writePointer(holder.translate(item.pointer), value, at);
        operations.add(
                device.operation(DataOp.TRANSFER_TO_DEVICE, item.pointer, holder.translate(item.pointer), Long.BYTES));
    }

    void kernelRan() {
        audit.kernelRan(op, device, this::place, overwritten);
    }

    /** An access lies in the block that its root leads to in this run, and an access to a member in that member. */
    private MapAudit.@Nullable Span place(Writes.Reach reach) {
        Variable root = reach.root();
        for (Item item : root == null ? List.<Item>of() : mapped()) {
            if (!requireNonNull(root).name().equals(item.clause.root()) || item.clause.argument() < 0) continue;
            Mapping block = device.table.find(item.address);
            // A pointer that is itself mapped may have another value on the device.
            if (block == null
                    || (root.type().isScalar()
                            && item.bytes > 0
                            && item.clause.name().equals(root.name()))) return null;
            Type.Field member = reach.member();
            return member == null || member.type().size() <= 0
                    ? span(block.address(), block.bytes())
                    : span(item.base + member.offset(), member.type().size());
        }
        return null;
    }

    private MapAudit.Span span(long address, long bytes) {
        return new MapAudit.Span(device, address, address + bytes);
    }

    /** The bytes on the device that a variable leads to. One that no item starts from may lead to any. */
    double extent(String variable) {
        for (Item item : items) {
            Mapping mapping =
                    item.clause.name().split("\\[", 2)[0].equals(variable) ? device.table.find(item.address) : null;
            if (mapping != null) return (double) mapping.bytes();
            if (item.isPrivate() && item.clause.name().equals(variable)) return (double) item.bytes;
        }
        for (SharedPages.Item item : inHostMemory) {
            long bytes = item.bytes() > 0 ? item.bytes() : memory.extent(item.address());
            if (item.root().equals(variable) && bytes > 0) return (double) bytes;
        }
        return device.timeline.usedBytes() > 0 && inHostMemory.isEmpty()
                ? (double) device.timeline.usedBytes()
                : Double.POSITIVE_INFINITY;
    }

    List<Operation> exit() {
        held.forEach(audit.held::remove);
        List<Item> mapped = new ArrayList<>(mapped());
        List<MapStep> steps = ask(mapped, op.kind() == Op.Offload.EXIT_DATA, device.table::exit);
        for (int i = 0; i < steps.size(); i++)
            report(mapped.get(i), steps.get(i).mapping());
        if (policy.byFirstUse()) {
            Collections.reverse(mapped);
            Collections.reverse(steps);
        }
        List<Operation> operations = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i).copy()) transfer(mapped.get(i), steps.get(i), false, operations);
        }
        for (int i = 0; i < steps.size(); i++) {
            if (!steps.get(i).delete()) continue;
            Mapping mapping = requireNonNull(steps.get(i).mapping());
            audit.unmapped(op, mapped.get(i).clause, span(mapping.address(), mapping.bytes()));
            device.attached
                    .subMap(mapping.address(), mapping.address() + mapping.bytes())
                    .clear();
            operations.add(delete(mapping.address(), mapping.deviceAddress(), mapping.bytes()));
        }
        privateCopies.forEach((copy, item) -> operations.add(delete(item.address, copy, item.bytes)));
        pack(operations, DataOp.DELETE);
        packedCopies.keySet().forEach(copy -> memory.free(copy, at));
        return operations;
    }

    private Operation delete(long host, long onDevice, long bytes) {
        Operation operation = device.operation(DataOp.DELETE, host, onDevice, bytes);
        memory.free(onDevice, at);
        return operation;
    }

    List<Operation> update() {
        List<MapStep> steps = ask(items, true, device.table::update);
        List<Operation> operations = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            MapStep step = steps.get(i);
            if (step.copy()) transfer(items.get(i), step, items.get(i).clause.kind() == MapClause.Kind.TO, operations);
        }
        return operations;
    }

    /** An attached pointer keeps, on each side, the value that it has there. */
    private void transfer(Item item, MapStep step, boolean toDevice, List<Operation> operations) {
        Mapping mapping = requireNonNull(step.mapping());
        long host = step.address();
        long onDevice = mapping.translate(host);
        Map<Long, Long> kept = new LinkedHashMap<>();
        device.attached.subMap(host, host + step.bytes()).forEach((pointer, value) -> {
            if (toDevice) kept.put(mapping.translate(pointer), value);
            else kept.put(pointer, memory.readPointer(pointer, at));
        });
        memory.copy(toDevice ? onDevice : host, toDevice ? host : onDevice, step.bytes(), at);
        kept.forEach((pointer, value) -> memory.writePointer(pointer, value, at));
        long picos = Throughput.transferPicos(device.gpu, step.bytes(), memory.isPinned(host));
        if (!audit.copied(op, item.clause, span(host, step.bytes()), toDevice, picos)) return;
        operations.add(device.operation(
                toDevice ? DataOp.TRANSFER_TO_DEVICE : DataOp.TRANSFER_FROM_DEVICE, host, onDevice, step.bytes()));
    }

    private long allocate(long bytes, Item item) {
        device.reserve(bytes, item.clause.name(), op.code());
        return memory.allocate(device.number, bytes, item.clause.name());
    }

    private void check(Item item) {
        if (item.bytes > 0) memory.check(item.address, item.bytes, item.clause.name(), at);
    }

    private List<Item> mapped() {
        return items.stream().filter(item -> !item.isPrivate()).toList();
    }

    private List<MapStep> ask(List<Item> asked, boolean checksPresence, Function<List<MapItem>, List<MapStep>> table) {
        reported.clear();
        List<MapItem> converted = new ArrayList<>();
        for (Item item : asked) {
            Set<MapItem.Modifier> modifiers = EnumSet.noneOf(MapItem.Modifier.class);
            if (item.clause.always()) modifiers.add(MapItem.Modifier.ALWAYS);
            if (item.clause.implicit()) modifiers.add(MapItem.Modifier.IMPLICIT);
            if (item.clause.present() && checksPresence) modifiers.add(MapItem.Modifier.PRESENT);
            // A pointer that the program never set may hold anything.
            long address = item.bytes == 0 ? Math.max(0, item.address) : item.address;
            converted.add(new MapItem(
                    item.base,
                    address,
                    item.bytes,
                    MapItem.Type.valueOf(item.clause.kind().name()),
                    modifiers));
        }
        try {
            return new ArrayList<>(table.apply(converted));
        } catch (MapException e) {
            ModelFailure failure =
                    new ModelFailure(at, "'" + asked.get(e.item()).clause.name() + "' " + e.getMessage());
            failure.initCause(e);
            throw failure;
        }
    }

    private void report(Item item, @Nullable Mapping mapping) {
        MapClause clause = item.clause;
        int flags = switch (clause.kind()) {
            case TO, PRIVATE -> MapFlags.TO;
            case FROM -> MapFlags.FROM;
            case TOFROM -> MapFlags.TO | MapFlags.FROM;
            case ALLOC, OVERWRITTEN -> MapFlags.ALLOC;
            case RELEASE -> MapFlags.RELEASE;
            case DELETE -> MapFlags.DELETE;
        };
        flags |= (clause.implicit() ? MapFlags.IMPLICIT : 0)
                | (clause.always() ? MapFlags.ALWAYS : 0)
                | (clause.present() ? MapFlags.PRESENT : 0);
        long onDevice = mapping == null ? 0 : memory.visible(mapping.translate(item.address));
        reported.add(new io.github.ompsim.ompt.MapItem(memory.visible(item.address), onDevice, item.bytes, flags));
    }
}
