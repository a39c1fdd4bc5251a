/** A GPU's timing and its table of mapped data. Times are picoseconds, and one that overflows is an {@link ArithmeticException}. */
@NullMarked
package io.github.ompsim.device.internal;

import org.jspecify.annotations.NullMarked;
