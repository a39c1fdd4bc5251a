/** Whose behaviour a simulated runtime shows: profiles, and the quirks of which they are made. */
@NullMarked
package io.github.ompsim.profile;

import org.jspecify.annotations.NullMarked;
