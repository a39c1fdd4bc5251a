package io.github.ompsim.traces.check;

/** A violation that is held back, since an event that is logged later may show it to be none. */
record Doubt(long line, Rule rule, String explanation) {}
