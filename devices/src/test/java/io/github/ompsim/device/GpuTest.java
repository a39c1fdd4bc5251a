package io.github.ompsim.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;

class GpuTest {
    @Test
    void keepsEachFigure() {
        Gpu gpu = Gpu.builder()
                .units(2)
                .threads(3)
                .teamsPerUnit(5)
                .flops(6)
                .bandwidth(7)
                .threadBandwidth(8)
                .memoryBytes(9)
                .launchPicos(10)
                .allocatePicos(11)
                .linkLatencyPicos(12)
                .linkBandwidth(13)
                .unifiedMemory(true)
                .build();
        assertThat(List.<Object>of(
                        gpu.units(),
                        gpu.threads(),
                        gpu.teamsPerUnit(),
                        gpu.flops(),
                        gpu.bandwidth(),
                        gpu.threadBandwidth(),
                        gpu.memoryBytes(),
                        gpu.launchPicos(),
                        gpu.allocatePicos(),
                        gpu.linkLatencyPicos(),
                        gpu.linkBandwidth(),
                        gpu.unifiedMemory()))
                .containsExactly(2, 3, 5, 6.0, 7.0, 8.0, 9L, 10L, 11L, 12L, 13.0, true);
        assertThat(gpu.toBuilder().build()).isEqualTo(gpu).hasSameHashCodeAs(gpu);
        assertThat(Gpu.builder().build().unifiedMemory()).isFalse();
    }

    @Test
    void limitsAreExact() {
        assertThat(Gpu.builder().units(1).teamsPerUnit(64).build().teamsPerUnit())
                .isEqualTo(64);
        assertThatIllegalArgumentException().isThrownBy(() -> Gpu.builder().units(0));
        assertThatIllegalArgumentException().isThrownBy(() -> Gpu.builder().teamsPerUnit(65));
        assertThatIllegalArgumentException().isThrownBy(() -> Gpu.builder().flops(0));
        assertThatIllegalArgumentException().isThrownBy(() -> Gpu.builder().launchPicos(-1));
    }
}
