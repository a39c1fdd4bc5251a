package io.github.ompsim.cli;

import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machines;

/**
 * Reads a machine and a small model on a second core while picocli reads the options. A short run is mostly the JVM
 * linking code on first use, and the real model then finds this code ready.
 */
final class Rehearsal extends Thread {
    private static final String MODEL = """
            #include "ompsim.h"
            double a[9];
            int main(void) {
            #pragma omp parallel for schedule(dynamic)
              for (int i = 0; i < 9; i++) { work(i * US); a[i] += 2; }
            }
            """;

    Rehearsal() {
        super("ompsim-rehearsal");
        setDaemon(true);
    }

    @Override
    public void run() {
        var unused = Simulation.of(new CReader().parse("rehearsal.c", MODEL)).machine(Machines.standard());
    }

    /** Two threads that initialise the same classes can deadlock, so the real work waits for this. */
    void await() {
        try {
            join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
