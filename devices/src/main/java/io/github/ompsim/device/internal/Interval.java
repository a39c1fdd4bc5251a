package io.github.ompsim.device.internal;

/** When a transfer or a kernel runs. */
public record Interval(long startPicos, long endPicos) {
    public long picos() {
        return endPicos - startPicos;
    }
}
