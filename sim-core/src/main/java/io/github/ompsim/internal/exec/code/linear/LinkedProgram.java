package io.github.ompsim.internal.exec.code.linear;

import io.github.ompsim.Position;
import io.github.ompsim.internal.exec.memory.Origin;
import io.github.ompsim.internal.ir.op.Op;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that a run needs of a program besides its code. Procedures are given by number.
 *
 * @param sites the places that faults name
 * @param siteFunctions the function that each is in
 * @param toolVariables the addresses of the globals that a native tool shares
 * @param targetNames the function of each of the {@code targets}
 * @param globals allocated in this order after the library's, and before the literals
 * @param movable the {@code declare target} variables, by slot
 * @param flops each different count of operations that a statement is charged
 * @param targets the procedure that each function pointer calls
 * @param uniform by identity, whether every copy of a loop is uniform
 */
@SuppressWarnings("ArrayRecordComponent") // Hot paths index them, and listings are never compared.
public record LinkedProgram(
        Position[] sites,
        List<String> siteFunctions,
        Map<String, Long> toolVariables,
        List<String> targetNames,
        List<Global> globals,
        List<Global> movable,
        List<Global> threadprivates,
        List<String> literals,
        long[] flops,
        int[] targets,
        IdentityHashMap<Op.Next, Boolean> uniform,
        boolean unified,
        int hostInitialiser,
        int deviceInitialiser,
        int threadInitialiser,
        int main,
        Op.Exit exit) {
    /** In place of an initialiser that has nothing to do. */
    public static final int NONE = -1;

    /** A variable of static storage, with its address on the host. */
    public record Global(long address, long bytes, Origin origin, boolean linked) {}
}
