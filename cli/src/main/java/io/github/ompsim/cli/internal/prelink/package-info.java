/** The build's rewriting of the command's jars for a quick start. */
@NullMarked
package io.github.ompsim.cli.internal.prelink;

import org.jspecify.annotations.NullMarked;
