package io.github.ompsim.internal.runtime.offload;

import io.github.ompsim.internal.runtime.core.OmpThread;

/** What a target task has a device do. */
interface DeviceWork {
    /** Whether it needs no device, so that the thread itself must {@link #run} it. */
    default boolean isOnHost() {
        return false;
    }

    /** The thread waits for each operation. */
    void run(OmpThread t, Runnable then);

    /** The thread only issues the operations, and a stream then takes them through the device. */
    void start(OmpThread t, Runnable onFinished);
}
