package io.github.ompsim.internal.exec.code;

import io.github.ompsim.internal.exec.code.linear.Linker;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.op.Op;
import java.util.Map;
import java.util.Set;

/** Turns a program into JVM bytecode, by way of linear code. */
public final class Compiler {
    private Compiler() {}

    /** The unit must have been outlined. Only what {@code main} and the static initialisers reach is compiled. */
    public static Executable compile(
            Unit unit, Set<Op.Next> alike, Map<Op.Next, String> obstacles, boolean sampled, boolean withTool) {
        Linker linker = new Linker(unit, loop -> sampled && "".equals(obstacles.get(loop)), withTool);
        return new CompiledProgram(linker.link(), linker.procedures(), alike, obstacles);
    }
}
