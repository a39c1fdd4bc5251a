/** The stages of reading and printing C. */
@NullMarked
package io.github.ompsim.c.internal;

import org.jspecify.annotations.NullMarked;
