package io.github.ompsim.schedule.internal;

/**
 * A dispatcher that never looks at what a chunk holds: its times, or the previous answer. So the runtime may pass any
 * chunk, which is quicker.
 */
public interface Oblivious {}
