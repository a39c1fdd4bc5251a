package io.github.ompsim.recorder.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrafficTest {
    /** Serial code touched 4 GB. In the sample a byte's fault took 0.5 ns, and writing it 0.1 ns. */
    private static final String SAMPLE = """
            fault 500000
            rate 1048576 100000
            slice 0 4000000000 4000000000 0
            serial
            """;

    @ParameterizedTest
    @CsvSource({"0, 0.6", "2, 0.6", "12, 3.1", "100, 5.1"})
    void faultsCostTheSystemTimeButFromOneToTenTimesTheSampledCost(double systemSeconds, double secondsForOneGb) {
        Recording timed = new Recording();
        timed.serialSystem = systemSeconds * 1e9;
        Traffic traffic = new Traffic(new Footprints(SAMPLE, address -> Site.UNKNOWN), timed);
        assertThat(traffic.filling(1e9)).isCloseTo(secondsForOneGb * 1e9, withinPercentage(1));
    }
}
