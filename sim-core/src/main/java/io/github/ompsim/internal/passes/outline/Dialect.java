package io.github.ompsim.internal.passes.outline;

/**
 * The ways in which the code for a construct depends on the run that it is for.
 *
 * @param reportsCombining whether tasks and {@code simd} loops announce their reductions.
 * @param heard whether someone may hear that. A request keeps a loop from being taken in one step, so otherwise a
 *     {@code simd} loop makes none.
 * @param openMp6 whether {@code target data} has tasks and a taskgroup, and a device fills its own memory
 */
public record Dialect(boolean reportsCombining, boolean heard, boolean openMp6) {
    public static final Dialect PLAIN = new Dialect(false, false, false);
}
