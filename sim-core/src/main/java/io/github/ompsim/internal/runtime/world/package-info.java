/** What a native tool shares with the program besides events: memory, stacks and timers. */
@NullMarked
package io.github.ompsim.internal.runtime.world;

import org.jspecify.annotations.NullMarked;
