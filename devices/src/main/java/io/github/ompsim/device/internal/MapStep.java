package io.github.ompsim.device.internal;

import org.jspecify.annotations.Nullable;

/**
 * What the runtime must do for one item of a construct.
 *
 * @param mapping the entry that holds the item, or null if there is none and so nothing to do
 * @param address the first host byte to copy; this and {@code bytes} are the item's, cut to the entry
 * @param allocate whether to allocate the entry's storage and {@linkplain Mapping#bind bind} it
 * @param copy whether to copy: to the device on entry, from it on exit
 * @param delete whether to free the entry's storage, once all of the construct's copies are done
 */
public record MapStep(
        @Nullable Mapping mapping, long address, long bytes, boolean allocate, boolean copy, boolean delete) {}
