/** Pictures of runs and sweeps: pages that work offline, and files for the Perfetto viewer. */
@NullMarked
package io.github.ompsim.traces.internal.report;

import org.jspecify.annotations.NullMarked;
