package io.github.ompsim.internal.analysis.dependence;

import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A variable in memory, or all the objects of one allocation. An array's elements are one, but a struct's fields are
 * told apart by their offset and type within the innermost struct.
 */
public final class MemoryObject {
    /** The size of an object that is only known at run time. */
    static final long UNKNOWN = Long.MAX_VALUE;

    /** What a pointer may point to. */
    public static final class Cell {
        public final MemoryObject storage;
        public final Node written;
        public final Node read;

        private Cell(MemoryObject storage, Node written, Node read) {
            this.storage = storage;
            this.written = written;
            this.read = read;
        }

        /** The whole object, for an access that may run past this cell's field. */
        Cell enclosing() {
            return this == storage.overlaid ? this : storage.whole;
        }
    }

    public final long size;

    /** Overlaps every field. */
    public final Cell whole;

    /** The whole, as seen through a union: no field of it is told from another. */
    final Cell overlaid;

    /** Not null for the object that a pointer to this function points to. */
    @Nullable
    Function function;

    /** Null for an object that is not a variable. */
    public @Nullable Variable variable;

    /** The code that makes it, or null if it is there from the start. */
    public @Nullable Control owner;

    private final Graph graph;
    private final Map<String, Cell> fields = new LinkedHashMap<>();

    MemoryObject(Graph graph, @Nullable SourceName subject, long size, Position at) {
        this.graph = graph;
        this.size = size;
        whole = new Cell(this, cell(subject, at), cell(subject, at));
        overlaid = new Cell(this, whole.written, whole.read);
        graph.flow(whole.written, whole.read);
    }

    MemoryObject madeIn(Control control) {
        owner = control;
        return this;
    }

    public boolean isAllocatedAt(Position call) {
        return new SourceName(null, call).equals(whole.read.subject);
    }

    /** The part of a cell that a member names. */
    static Cell member(Cell cell, Type.Struct struct, Type.Field field) {
        MemoryObject storage = cell.storage;
        if (struct.isUnion() || cell == storage.overlaid) return storage.overlaid;
        Type leaf = field.type().leaf();
        if (leaf instanceof Type.Struct) return storage.whole;
        String key = field.offset() + (leaf.isFloating() ? "f" : "i");
        Cell found = storage.fields.get(key);
        if (found == null) {
            Node node = storage.cell(storage.whole.read.subject, storage.whole.read.position);
            storage.graph.flow(storage.whole.written, node);
            storage.graph.flow(node, storage.whole.read);
            found = new Cell(storage, node, node);
            storage.fields.put(key, found);
        }
        return found;
    }

    private Node cell(@Nullable SourceName subject, Position at) {
        Node node = graph.node(Node.Role.CELL, null, at);
        node.subject = subject;
        node.storage = this;
        return node;
    }
}
