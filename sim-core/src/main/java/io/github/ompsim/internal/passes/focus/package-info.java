/** Marks the code to which a result is limited, and the parts that a program times itself. */
@NullMarked
package io.github.ompsim.internal.passes.focus;

import org.jspecify.annotations.NullMarked;
