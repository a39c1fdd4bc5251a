/** Results as text for people, and as JSON. */
@NullMarked
package io.github.ompsim.cli.internal.summary;

import org.jspecify.annotations.NullMarked;
