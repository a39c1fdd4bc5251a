package io.github.ompsim.internal.ir;

import io.github.ompsim.Position;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** A variable's identity. A global one that the {@link Unit} does not list, such as {@code stderr}, is the library's. */
public final class Variable {
    /** What declarations and declarative directives say of a variable. */
    public enum Trait {
        /** Static storage: at file scope, or a {@code static} local. */
        GLOBAL,
        CONST,
        /** The variable, or what it points to or holds, is volatile. */
        VOLATILE,
        THREADPRIVATE,
        /** {@code declare target}: each device has a copy of its own for the whole run. */
        ON_DEVICE,
        /** {@code declare target link}: a device has a copy while it is mapped. */
        LINKED,
        /** The native tool that is built from the same file uses it too, so it lives in that tool's process. */
        IN_TOOL,
        /** Made by a pass, so not to be named to the user. */
        SYNTHETIC
    }

    private final String name;
    private final Position position;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private Type type;

    public Variable(String name, Type type, Position position, Trait... traits) {
        this.name = name;
        this.type = type;
        this.position = position;
        Collections.addAll(this.traits, traits);
    }

    public String name() {
        return name;
    }

    public Type type() {
        return type;
    }

    public Position position() {
        return position;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** Only whoever declared the variable may add to it, before the unit is handed on. */
    public void add(Trait trait) {
        traits.add(trait);
    }

    /** An initialiser or a later declaration may give an array's length. */
    public void complete(Type fuller) {
        type = fuller;
    }

    @Override
    public String toString() {
        return name;
    }
}
