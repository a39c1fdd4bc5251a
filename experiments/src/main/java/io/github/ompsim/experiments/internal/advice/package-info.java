/** What to do about the largest loss of a run, and what that would gain. */
@NullMarked
package io.github.ompsim.experiments.internal.advice;

import org.jspecify.annotations.NullMarked;
