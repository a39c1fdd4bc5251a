package io.github.ompsim.device.internal;

import org.jspecify.annotations.Nullable;

/** When each unit of a GPU is next free. A unit serves one kernel at a time, so its rate is never counted twice. */
final class Units {
    private final int count;

    // Made by the first kernel, since most devices of a large machine never run one.
    private @Nullable Places units;

    Units(int count) {
        this.count = count;
    }

    /** Runs a kernel that puts {@code resident} teams at a time on a unit. */
    Interval run(long readyPicos, long teams, int resident, TeamTimes times) {
        if (units == null) units = new Places(count);
        long start = Math.max(readyPicos, units.firstFree());
        Places places = resident == 1 ? units : units.split(resident, readyPicos);
        long end = start;
        for (long team = 0; team < teams; ) {
            long picos = times.picos(team);
            long alike = Math.min(times.alike(team), teams - team);
            if (picos < 0 || alike < 1) {
                throw new IllegalArgumentException(alike + " teams cannot take " + picos + " ps each");
            }
            end = Math.max(end, places.take(readyPicos, picos, alike));
            team += alike;
        }
        if (resident > 1) units.join(places);
        return new Interval(start, end);
    }
}
