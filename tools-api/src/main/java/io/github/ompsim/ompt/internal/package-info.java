/** What happens behind the callbacks, which only ompsim's own tools are told. */
@NullMarked
package io.github.ompsim.ompt.internal;

import org.jspecify.annotations.NullMarked;
