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

    /**
     * The same program, but its results cover only the time in which some thread is in this code. The rest still runs.
     *
     * @param focus {@code FILE:LINE} for the statement that starts there, {@code FILE:FIRST-LAST} for several, or the
     *     name of a function
     * @throws BadInputException if there is no such code. A simulation throws it if the code never runs.
     */
    Program withFocus(String focus);

    /** Says, a line at a time, which values a simulation on this machine computes and why. */
    List<String> explain(Machine machine);
}
