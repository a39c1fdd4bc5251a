package io.github.ompsim.c.internal.typing;

import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.Variable.Trait;

/**
 * A type with its qualifiers, which the tree keeps as traits of variables.
 *
 * @param constant whether the object itself is const
 * @param volatileInside whether it, or anything it points to or holds, is volatile
 * @param asked the alignment that a typedef gives it, or 0
 * @param atomic bit 0 if the object is atomic, bit 1 if its elements or what it points to are, and so on
 */
record Qualified(Type type, boolean constant, boolean volatileInside, int asked, int atomic) {
    static Qualified plain(Type type) {
        return new Qualified(type, false, false, 0, 0);
    }

    /** An array of this type, or a function that returns it. */
    Qualified with(Type other) {
        return new Qualified(other, constant, volatileInside, asked, atomic << 1);
    }

    Qualified aligned(int alignment) {
        return alignment == 0 ? this : new Qualified(type, constant, volatileInside, alignment, atomic);
    }

    int alignment() {
        return asked == 0 ? type.alignment() : asked;
    }

    Variable variable(Token name) {
        var variable = new Variable(name.text(), type, name.position());
        if (constant) variable.add(Trait.CONST);
        if (volatileInside) variable.add(Trait.VOLATILE);
        return variable;
    }
}
