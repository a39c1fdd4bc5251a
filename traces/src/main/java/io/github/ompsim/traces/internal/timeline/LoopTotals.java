package io.github.ompsim.traces.internal.timeline;

import io.github.ompsim.ompt.internal.Coverage;
import io.github.ompsim.ompt.internal.Total;

/** A worksharing loop, summed over its runs. */
public final class LoopTotals {
    /** As far as the work type tells it. */
    public String schedule = "";

    public int threads;
    public long runs;
    public final Total iterations = new Total();
    public long chunks;

    /** From the first thread's arrival until the last has left. Where runs overlap, the time counts once. */
    public final Total time = new Total();

    public final Total busy = new Total();

    private final Coverage running = new Coverage();
    private double meanBusy;
    private double maxBusy;

    /** (max - mean) / max of the threads' busy times. */
    public double imbalance() {
        return maxBusy == 0 ? 0 : Math.max(0, 1 - meanBusy / maxBusy);
    }

    /** One execution of the loop. If the trace is cut short, the part so far is counted. */
    final class Execution {
        final long run = runs++;
        int arrived;

        private final int teamSize;
        private long end;
        private long longest;

        Execution(long start, int teamSize, long count) {
            this.teamSize = teamSize;
            end = start;
            threads = Math.max(threads, teamSize);
            iterations.add(count);
        }

        void leave(long now, long threadBusy) {
            busy.add(threadBusy);
            meanBusy += (double) threadBusy / teamSize;
            maxBusy += (double) Math.max(0, threadBusy - longest);
            longest = Math.max(longest, threadBusy);
            time.add(running.add(end, now));
            end = Math.max(end, now);
        }
    }
}
