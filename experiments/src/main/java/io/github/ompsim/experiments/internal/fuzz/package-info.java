/** Runs a tool on generated programs until it fails, and shrinks the failure. */
@NullMarked
package io.github.ompsim.experiments.internal.fuzz;

import org.jspecify.annotations.NullMarked;
