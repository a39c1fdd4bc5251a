/** Every combination of some settings: run, stored, merged, ranked and tuned. */
@NullMarked
package io.github.ompsim.experiments.internal.sweep;

import org.jspecify.annotations.NullMarked;
