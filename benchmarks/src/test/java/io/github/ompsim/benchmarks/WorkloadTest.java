package io.github.ompsim.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.schedule.Schedule;
import io.github.ompsim.schedule.Schedules;
import io.github.ompsim.schedule.internal.clause.ScheduleClause;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jmh.annotations.Param;

class WorkloadTest {
    /** The C floor and SimGrid agree on these. */
    @ParameterizedTest
    @CsvSource({"8, 750380238", "64, 93802991", "1024, 5869338"})
    void endsWhenThePeersDo(int threads, long makespanNs) {
        Workload workload = new Workload(1_000_000, "ideal", "spec", threads, "dynamic,1");
        assertThat(workload.withNoTool().makespanNs()).isEqualTo(makespanNs);
        assertThat(workload.withEmptyCallback().makespanNs()).isEqualTo(makespanNs);
        assertThat(workload.withCountingTool().makespanNs()).isEqualTo(makespanNs);
    }

    @Test
    void theBenchmarkRunsEverySchedule() throws NoSuchFieldException {
        List<String> measured = List.of(DispatchBenchmark.class
                .getField("schedule")
                .getAnnotation(Param.class)
                .value());
        Schedules schedules = Schedules.builtIn();
        List<Schedule> kinds = measured.stream()
                .map(text -> ScheduleClause.parse(text, schedules).schedule())
                .toList();
        assertThat(kinds).containsAll(schedules.all());
        for (String schedule : measured) {
            assertThat(new Workload(1000, "workstation", "spec", 8, schedule)
                            .withCountingTool()
                            .chunks())
                    // One random chunk may be nearly the whole loop.
                    .isBetween(schedule.equals("rnd") ? 2L : 8L, 1000L);
        }
    }
}
