/** What has to be reached from outside the command line's package. */
@NullMarked
package io.github.ompsim.cli.internal;

import org.jspecify.annotations.NullMarked;
