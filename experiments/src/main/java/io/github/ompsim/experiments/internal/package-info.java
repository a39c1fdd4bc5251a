/** What the kinds of experiment share. */
@NullMarked
package io.github.ompsim.experiments.internal;

import org.jspecify.annotations.NullMarked;
