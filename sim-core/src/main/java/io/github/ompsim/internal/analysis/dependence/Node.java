package io.github.ompsim.internal.analysis.dependence;

import io.github.ompsim.Position;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value, an effect or a piece of memory, with what it needs and what it may point to. */
public class Node {
    public enum Role {
        VALUE,
        /** Joins the definitions of a local variable that reach a place. */
        MERGE,
        /** The contents of a part of an object. */
        CELL,
        /** A value that only the passing of time changes. */
        CLOCK,
        /** An answer that only another task changes. */
        SIGNAL,
        /** A value that may be new at each evaluation: a draw, or what the runtime grants. */
        FRESH,
        /** Any other answer of the runtime or the allocator, which the task's own calls may change. */
        ANSWER,
        /** Sets a variable or stores to memory. */
        STORE,
        /** A call, a jump or a charge. */
        EFFECT,
        CONTROL
    }

    public final Role role;
    public final Position position;

    /** When it is evaluated; null for memory, and for a {@link Control} itself. */
    public final @Nullable Control control;

    public final List<Node> inputs = new ArrayList<>(2);

    /** The variable or allocation that it holds a value of. */
    @Nullable
    public SourceName subject;

    /** The object that it is a cell of. */
    public @Nullable MemoryObject storage;

    /** What it is to the user, such as "the condition", if it is worth naming in an explanation. */
    @Nullable
    public String description;

    /** Whether what is made from this value is not a time, even if its inputs come from a clock. */
    public boolean endsTime;

    /** Whether it is output with a time in it. */
    public boolean showsTime;

    /** Whether it is a check that is left out, or code around one. */
    public boolean holdsAssumedCheck;

    public boolean needed;

    @Nullable
    public Node neededBy;

    /** The end of the chain of {@link #neededBy}. */
    @Nullable
    public Node root;

    /** Null until it has anything to do with pointers. */
    Graph.@Nullable Pointers pointers;

    Node(Role role, @Nullable Control control, Position position) {
        this.role = role;
        this.control = control;
        this.position = position;
    }

    public Node needs(Node input) {
        inputs.add(input);
        return this;
    }

    Node describe(String what) {
        description = what;
        return this;
    }
}
