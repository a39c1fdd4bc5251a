/** Runs the shards of a command as a Slurm job array. */
@NullMarked
package io.github.ompsim.experiments.internal.slurm;

import org.jspecify.annotations.NullMarked;
