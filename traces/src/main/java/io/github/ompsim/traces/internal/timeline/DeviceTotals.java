package io.github.ompsim.traces.internal.timeline;

import io.github.ompsim.ompt.internal.Total;

/** What a GPU did in all. Times are nanoseconds. */
public final class DeviceTotals {
    public long kernels;

    /** With their launches. */
    public final Total kernelTime = new Total();

    public long transfers;
    public final Total transferTime = new Total();
    public long bytesTo;
    public long bytesFrom;

    void add(Activity activity, long time, long amount) {
        if (activity == Activity.KERNEL || activity == Activity.LAUNCH) {
            if (activity == Activity.KERNEL) kernels++;
            kernelTime.add(time);
            return;
        }
        transfers++;
        transferTime.add(time);
        if (activity == Activity.TO_DEVICE) bytesTo += amount;
        else bytesFrom += amount;
    }
}
