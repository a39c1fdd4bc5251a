package io.github.ompsim.internal.passes.outline;

/**
 * The ways in which the code for a construct depends on the run that it is for.
 *
 * @param reportsCombining whether tasks and {@code simd} loops announce their reductions. A request keeps a loop from
 *     being taken in one step, so they do so only if someone may hear it.
 * @param openMp6 whether {@code target data} has a taskgroup, and a device fills its own memory
 */
public record Dialect(boolean reportsCombining, boolean openMp6) {
    public static final Dialect PLAIN = new Dialect(false, false);
}
