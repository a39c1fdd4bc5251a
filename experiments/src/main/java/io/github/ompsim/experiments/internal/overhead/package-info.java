/** Measures what a tool's callbacks cost, and predicts what that does to a program. */
@NullMarked
package io.github.ompsim.experiments.internal.overhead;

import org.jspecify.annotations.NullMarked;
