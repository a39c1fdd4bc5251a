/** Numbered, independent jobs: on all cores, in shards, with a progress bar. */
@NullMarked
package io.github.ompsim.experiments.internal.jobs;

import org.jspecify.annotations.NullMarked;
