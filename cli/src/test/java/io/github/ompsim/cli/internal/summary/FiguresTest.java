package io.github.ompsim.cli.internal.summary;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresTest {
    @ParameterizedTest
    @CsvSource({
        "0, 0 ns",
        "999, 999 ns",
        "1000, 1.00 us",
        "12345, 12.3 us",
        "99960, 100 us",
        "999499, 999 us",
        "999500, 1.00 ms",
        "2.5e9, 2.50 s",
        "8.64e13, 86400 s"
    })
    void timesHaveThreeDigits(double ns, String text) {
        assertThat(Figures.time(ns)).isEqualTo(text);
    }

    @Test
    void countsSharesAndSizes() {
        assertThat(Figures.count(10_000_000_000L)).isEqualTo("10,000,000,000");
        assertThat(Figures.count(999, "loop")).isEqualTo("999 loops");
        assertThat(Figures.count(1, "loop")).isEqualTo("1 loop");
        assertThat(Figures.percent(1, 3)).isEqualTo("33.3%");
        assertThat(Figures.percent(0, 0)).isEqualTo("0.0%");
        assertThat(Figures.bytes(800_000)).isEqualTo("800 kB");
    }
}
