package io.github.ompsim;

import io.github.ompsim.machine.Machine;
import java.util.List;

/**
 * An OpenMP program, read from C or built in Java. Any number of simulations may run it at once. Only ompsim implements
 * this interface.
 */
public interface Program {
    /**
     * The same program, but the loop that starts on this line runs so many times whenever it is met. Its own tests are
     * then only costed, and so are the values that they need.
     *
     * @param file the source file's path, or the last parts of it
     * @throws BadInputException if no such loop is there
     */
    Program withTrips(String file, int line, long trips);

    /** Says, a line at a time, which values a simulation on this machine computes and why. */
    List<String> explain(Machine machine);
}
