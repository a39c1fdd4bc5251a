package io.github.ompsim.experiments.internal.overhead;

import io.github.ompsim.CallbackCosts;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.system.internal.DefaultTeam;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Predicts a tool's effect on a program by simulating it with and without the tool's costs. The tool does not run. */
public final class Forecast {
    /** The finest schedule that is tried unasked has at most this many chunks, so that it is quick to simulate. */
    private static final long MOST_CHUNKS = 1 << 20;

    private static final int CHUNK_SIZES = 6;

    /** A schedule to compare, and how a simulation gets it. */
    public record Candidate(String name, UnaryOperator<Simulation> apply) {}

    private final IntFunction<Simulation> simulations;
    private final CallbackCosts costs;
    private final Jobs jobs;
    private final Set<String> warnings = new LinkedHashSet<>();

    /** {@code simulations} makes a new one for a team size, with no tool. */
    public Forecast(IntFunction<Simulation> simulations, CallbackCosts costs, Jobs jobs) {
        this.simulations = simulations;
        this.costs = costs;
        this.jobs = jobs;
    }

    /** The team sizes to try unless the user names some: that of the variables, or else 1, 2, 4 and so on. */
    public static List<Integer> usualSizes(Map<String, String> variables, Machine machine) {
        int most = DefaultTeam.size(variables, machine.defaultThreads());
        List<Integer> sizes = new ArrayList<>();
        if (!variables.containsKey("OMP_NUM_THREADS")) {
            for (int size = 1; size < most; size *= 2) sizes.add(size);
        }
        sizes.add(most);
        return sizes;
    }

    /** The names of the model, the focus and the machine are only for the report. */
    public OverheadReport.Prediction predict(
            String model, @Nullable String focus, String machine, List<Integer> sizes, List<Candidate> given)
            throws IOException {
        List<Slowdown> slowdowns = new ArrayList<>();
        for (int size : sizes) slowdowns.add(at(size, given));
        return new OverheadReport.Prediction(model, focus, machine, slowdowns, List.copyOf(warnings));
    }

    /** With fewer than two candidates, OpenMP's own schedules are forced on the loops and compared too. */
    public Slowdown at(int threads, List<Candidate> given) throws IOException {
        UnaryOperator<Simulation> first =
                given.isEmpty() ? UnaryOperator.identity() : given.get(0).apply();
        List<Result> pair =
                jobs.map("overhead", List.of(false, true), tool -> run(first.apply(simulations.apply(threads)), tool));
        Result plain = pair.get(0);
        warnings.addAll(plain.warnings());
        warnings.addAll(plain.assumptions());
        if (plain.exitStatus() != 0)
            throw new ModelFailure(null, "the model ended with exit status " + plain.exitStatus());
        List<Candidate> candidates = new ArrayList<>(given);
        if (given.size() < 2) {
            for (String name : standard(plain, threads)) {
                if (given.isEmpty() || !given.get(0).name().equals(name))
                    candidates.add(new Candidate(name, simulation -> simulation.forceSchedule(name)));
            }
        }
        if (plain.loops().stream().allMatch(loop -> loop.threads() == 1)) candidates.clear();
        List<Optional<Slowdown.Schedule>> tried =
                jobs.map("schedules", candidates, candidate -> compare(threads, candidate));
        for (int i = 0; i < tried.size(); i++) {
            if (tried.get(i).isEmpty())
                warnings.add("the model fails under the schedule "
                        + candidates.get(i).name() + ", which is left out");
        }
        return new Slowdown(
                threads,
                plain.makespanNs(),
                pair.get(1).makespanNs(),
                causes(pair.get(1), threads),
                tried.stream().flatMap(Optional::stream).toList());
    }

    private Result run(Simulation simulation, boolean withTool) {
        return (withTool ? simulation.callbackCosts(costs) : simulation).run();
    }

    private Optional<Slowdown.Schedule> compare(int threads, Candidate candidate) {
        try {
            Result plain = run(candidate.apply().apply(simulations.apply(threads)), false);
            Result slowed = run(candidate.apply().apply(simulations.apply(threads)), true);
            return plain.exitStatus() != 0
                    ? Optional.empty()
                    : Optional.of(new Slowdown.Schedule(candidate.name(), plain.makespanNs(), slowed.makespanNs()));
        } catch (ModelFailure countsOnItsOwnSchedule) {
            return Optional.empty();
        }
    }

    private static List<String> standard(Result plain, int threads) {
        double iterations = plain.loops().stream()
                .mapToDouble(loop -> (double) loop.iterations())
                .sum();
        long longest = plain.loops().stream()
                .mapToLong(loop -> loop.iterations() / Math.max(1, loop.runs()))
                .max()
                .orElse(0);
        long chunk = 1;
        while (iterations / (double) chunk > MOST_CHUNKS) chunk *= 4;
        List<String> names = new ArrayList<>(List.of("static", "guided"));
        for (int i = 0;
                i < CHUNK_SIZES && chunk <= Integer.MAX_VALUE && (i == 0 || chunk < longest / threads);
                i++, chunk *= 4) {
            names.add("dynamic," + chunk);
        }
        return names;
    }

    private List<Slowdown.Cause> causes(Result result, int threads) {
        List<Slowdown.Cause> causes = new ArrayList<>();
        costs.picos().forEach((callback, picos) -> {
            long count = count(callback, result);
            if (count > 0)
                causes.add(new Slowdown.Cause(callback.name(), count, (double) count * (double) picos / 1000));
        });
        if (costs.signalShare() > 0) {
            double signals = 1000.0 * threads * (double) result.makespanNs() / (double) costs.signalPeriodPicos();
            causes.add(
                    new Slowdown.Cause("signal", Math.round(signals), signals * (double) costs.signalPicos() / 1000));
        }
        causes.sort(Comparator.comparingDouble(Slowdown.Cause::totalNs).reversed());
        return List.copyOf(causes);
    }

    /** A result counts only EMI callbacks. A begin and an end make one older target_data_op or target_submit. */
    private long count(Callback<?> callback, Result result) {
        Callback<?> other = callback.counterpart();
        long own = result.callbacks().getOrDefault(callback.name(), 0L);
        if (own > 0 || other == null || callback.emi() || costs.picos().getOrDefault(other, 0L) > 0) return own;
        long emi = result.callbacks().getOrDefault(other.name(), 0L);
        return callback == Callback.TARGET_DATA_OP || callback == Callback.TARGET_SUBMIT ? emi / 2 : emi;
    }
}
