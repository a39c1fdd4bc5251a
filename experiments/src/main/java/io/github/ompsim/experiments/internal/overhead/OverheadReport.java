package io.github.ompsim.experiments.internal.overhead;

import io.github.ompsim.CallbackCosts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code overhead} found. It has a measurement, a prediction, or both. */
public record OverheadReport(
        String runtime,
        CallbackCosts costs,
        @Nullable Measurement measured,
        @Nullable Prediction prediction) {
    public record Prediction(
            String model, @Nullable String focus, String machine, List<Slowdown> slowdowns, List<String> warnings) {}

    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        for (Measurement.Cost cost : measured == null ? List.<Measurement.Cost>of() : measured.costs()) {
            if (Double.isInfinite(cost.highNanos()))
                warnings.add("other processes disturbed nearly every call of " + cost.callback()
                        + ", so its cost is unsure");
        }
        if (prediction != null) warnings.addAll(prediction.warnings());
        return warnings;
    }
}
