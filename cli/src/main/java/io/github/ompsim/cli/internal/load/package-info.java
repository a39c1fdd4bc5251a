/** Compiles and loads users' Java tools and schedules, and keeps their exits and output in bounds. */
@NullMarked
package io.github.ompsim.cli.internal.load;

import org.jspecify.annotations.NullMarked;
