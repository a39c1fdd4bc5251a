/** The description of a GPU. Times are picoseconds. Rates are per second, and an infinite one limits nothing. */
@NullMarked
package io.github.ompsim.device;

import org.jspecify.annotations.NullMarked;
