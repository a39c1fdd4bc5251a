package io.github.ompsim.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.ompsim.Cause;
import io.github.ompsim.Result;
import io.github.ompsim.machine.Machines;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BreakdownPropertiesTest {
    @Property(tries = 300, seed = "1")
    void itAddsUpOnGeneratedMachines(@ForAll Case example) {
        check(example.simulation().run());
    }

    @Property(tries = 100, seed = "2")
    void itAddsUpOnAPreset(@ForAll Case example) {
        check(example.simulation().machine(Machines.preset("h100").withGpus(2)).run());
    }

    private static void check(Result result) {
        Map<Cause, Long> breakdown = result.breakdown();
        assertThat(breakdown.values().stream().mapToLong(ns -> ns).sum()).isEqualTo(result.makespanNs());
        assertThat(result.shares()).allMatch(share -> share.timeNs() > 0);
        // The threads count their busy time by themselves.
        double inCode = Stream.of(Cause.WORK, Cause.BANDWIDTH, Cause.LATENCY, Cause.SHARING, Cause.CORES)
                .mapToDouble(cause -> (double) breakdown.getOrDefault(cause, 0L))
                .sum();
        double busy = result.threads().stream()
                .mapToLong(Result.ThreadTime::busyNs)
                .average()
                .orElseThrow();
        assertThat(inCode).isCloseTo(busy, within(3.0));
    }
}
