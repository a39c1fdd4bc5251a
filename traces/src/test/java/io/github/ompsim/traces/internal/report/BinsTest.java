package io.github.ompsim.traces.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.traces.internal.timeline.Activity;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BinsTest {
    @Test
    void wideningAndFoldingKeepEveryShare() {
        Random random = new Random(1);
        Bins bins = new Bins(2);
        List<long[]> spans = new ArrayList<>();
        long end = 0;
        for (int lane = 0; lane < 7; lane++) {
            for (long start = 0; start < 20_000 << lane; start += random.nextInt(3000)) {
                long stop = start + random.nextInt(3000);
                bins.add(lane, Activity.LOOP, start, stop);
                spans.add(new long[] {lane, start, stop});
                end = Math.max(end, stop);
                start = stop;
            }
        }
        long width = bins.width();
        assertThat(width).isEqualTo(256);
        double[][] expected = new double[2][Bins.COUNT];
        for (long[] span : spans) {
            for (long time = span[1]; time < span[2]; time++)
                expected[(int) span[0] / 4][(int) (time / width)] += 63.0 / (double) width / (span[0] < 4 ? 4 : 3);
        }
        for (int row = 0; row < 2; row++) {
            String levels = bins.shares(4 * row, end).get(Activity.LOOP).replace('!', '\\');
            assertThat(levels).hasSize((int) (end / width) + 1);
            for (int bin = 0; bin < levels.length(); bin++)
                assertThat(Math.abs(levels.charAt(bin) - '?' - expected[row][bin]))
                        .isLessThan(1.001);
        }
    }
}
