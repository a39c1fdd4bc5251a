/** The files that commands write, from the check of their names until they are in place. */
@NullMarked
package io.github.ompsim.cli.internal.output;

import org.jspecify.annotations.NullMarked;
