package io.github.ompsim.experiments.internal.sweep;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.github.ompsim.Position;
import io.github.ompsim.Result.LoopTime;
import io.github.ompsim.experiments.internal.Estimate;
import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.machine.Cache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * Finds a schedule for each loop. One run tries a candidate on every loop at once, and each loop keeps the one under
 * which it was fastest. Loops affect one another, so a change stays only if the whole program is slower without it.
 */
public final class Search {
    private static final int SEARCH_SEEDS = 3;
    private static final int VERIFYING_SEEDS = 32;
    private static final int MAX_LOOPS = 64;
    /** A change must save this share of the program's time, as well as its {@link Costs#leastGain}. */
    private static final double WORTH_IN_PROGRAM = 0.0005;

    private static final Map<Position, String> AS_WRITTEN = Map.of();

    private final Sweep sweep;
    private final Trials trials;
    private final LoopClauses clauses;
    private final int seeds;
    private final int verifying;
    private final Costs costs;
    private final int lineBytes;
    /** The shortest loop first. */
    private final Map<Position, Candidates> loops = new LinkedHashMap<>();

    private Search(Sweep sweep, long run, Jobs jobs) throws IOException {
        this.sweep = sweep;
        trials = new Trials(sweep, run, jobs);
        clauses = new LoopClauses(sweep.program(run));
        seeds = (int) Math.min(sweep.seeds(), SEARCH_SEEDS);
        verifying = (int) Math.min(sweep.seeds(), VERIFYING_SEEDS);
        trials.run(List.of(AS_WRITTEN), verifying);
        costs = sweep.costs(trials.estimated(AS_WRITTEN));
        lineBytes = sweep.machine(run).host().caches().stream()
                .mapToInt(Cache::lineBytes)
                .max()
                .orElse(1);
    }

    /**
     * For each machine, searches in its fastest configuration. A poor schedule can make a small team look best, so it also
     * searches in the team with the lowest bound, and keeps the better outcome.
     */
    public static List<Tuning> of(Sweep sweep, Ranking ranking, Jobs jobs) throws IOException {
        Set<String> machines = new HashSet<>();
        List<Tuning> tunings = new ArrayList<>();
        for (Ranking.Entry fastest : ranking.entries()) {
            Configuration first = fastest.configuration();
            if (!machines.add(first.machine())) continue;
            Tuning tuning = new Search(sweep, fastest.run(), jobs).tune(first);
            Ranking.Entry promising = ranking.entries().stream()
                    .filter(entry -> entry.configuration().setting().equals(first.setting()))
                    .min(Comparator.comparingDouble(Ranking.Entry::boundNs))
                    .orElseThrow();
            if (promising.boundNs() < fastest.boundNs()) {
                Tuning other = new Search(sweep, promising.run(), jobs).tune(promising.configuration());
                if (tuned(other) < tuned(tuning)) tuning = other;
            }
            tunings.add(tuning);
        }
        return tunings;
    }

    private static double tuned(Tuning tuning) {
        return tuning.standard().map(Tuning.Proposal::makespanNs).orElse(tuning.makespanNs());
    }

    private Tuning tune(Configuration configuration) throws IOException {
        List<Position> lines = inSourceOrder(trials.loops(AS_WRITTEN).keySet());
        List<Position> open = lines.stream()
                .filter(line ->
                        clauses.loop(line).takesSchedule() && written(line).timeNs() > 0)
                .sorted(Comparator.comparingLong(line -> written(line).timeNs()))
                .toList();
        for (Position line : open.subList(Math.max(0, open.size() - MAX_LOOPS), open.size()))
            loops.put(line, new Candidates(written(line), clauses.loop(line), lineBytes));

        List<Map<Position, String>> tried = tryAll(line -> candidates(line).standard(sweep.profile()));
        refine(tried, 2, 0.5);
        refine(tried, 1.5, 0.75);
        Map<Position, String> standard = settle(tried, AS_WRITTEN);
        if (!beats(standard, AS_WRITTEN)) standard = AS_WRITTEN;

        Map<Position, String> research = standard;
        if (leavesRoom(standard))
            research = settle(tryAll(line -> candidates(line).research(sweep.schedules())), standard);
        boolean better = beats(research, standard);
        return new Tuning(
                configuration,
                costs,
                loops.size(),
                trials.count(),
                verifying,
                trials.makespan(AS_WRITTEN, verifying),
                standard.isEmpty() ? Optional.empty() : Optional.of(proposal(standard)),
                better ? Optional.of(proposal(research)) : Optional.empty(),
                lines.stream()
                        .filter(line -> clauses.loop(line).overlapsNext()
                                && written(line).schedule().matches("(\\w+:)?static(,.*)?"))
                        .toList());
    }

    /** Adds multiples of each kind's best chunk size, since a kind may lose only for want of the size between two. */
    private void refine(List<Map<Position, String>> tried, double... factors) throws IOException {
        List<Map<Position, String>> best =
                tried.stream().collect(groupingBy(this::kinds, LinkedHashMap::new, toList())).values().stream()
                        .map(this::bestOfEach)
                        .toList();
        tried.addAll(tryAll(line -> best.stream()
                .flatMap(plan -> candidates(line).resized(requireNonNull(plan.get(line)), factors))
                .toList()));
    }

    private List<String> kinds(Map<Position, String> plan) {
        return loops.keySet().stream()
                .map(line -> requireNonNull(plan.get(line)).replaceFirst(",.*", ""))
                .toList();
    }

    /** Plan {@code i} gives each loop its candidate {@code i}. */
    private List<Map<Position, String>> tryAll(Function<Position, List<String>> candidates) throws IOException {
        List<Map<Position, String>> plans = new ArrayList<>();
        for (Position line : loops.keySet()) {
            List<String> schedules = candidates.apply(line);
            while (plans.size() < schedules.size()) plans.add(new HashMap<>());
            for (int i = 0; i < schedules.size(); i++) plans.get(i).put(line, schedules.get(i));
        }
        trials.run(plans, seeds);
        return plans;
    }

    private Map<Position, String> bestOfEach(List<Map<Position, String>> plans) {
        Map<Position, String> best = new HashMap<>();
        for (Position line : loops.keySet())
            best.put(
                    line,
                    requireNonNull(firstOfBest(plans, plan -> trials.loopTime(plan, line, seeds))
                            .get(line)));
        return best;
    }

    /** The plans are in order of plainness, so of two near ties this is the plainer. */
    private Map<Position, String> firstOfBest(
            List<Map<Position, String>> plans, Function<Map<Position, String>, Double> time) {
        double best = time.apply(Collections.min(plans, Comparator.comparing(time)));
        return plans.stream()
                .filter(plan -> time.apply(plan) <= best * costs.tie())
                .findFirst()
                .orElseThrow();
    }

    /** Combines the loops' winners, then goes back to {@code base} wherever that costs little. */
    private Map<Position, String> settle(List<Map<Position, String>> tried, Map<Position, String> base)
            throws IOException {
        if (tried.isEmpty()) return base;
        List<Map<Position, String>> plans = new ArrayList<>(List.of(bestOfEach(tried)));
        plans.addAll(tried);
        trials.run(plans, seeds);
        Map<Position, String> plan = firstOfBest(plans, each -> trials.makespan(each, seeds));
        for (Position line : loops.keySet()) {
            Map<Position, String> without = new HashMap<>(plan);
            without.compute(line, (key, schedule) -> base.get(key));
            trials.run(List.of(without), seeds);
            double worth = Math.max(
                    costs.leastGain() * trials.loopTime(base, line, seeds),
                    WORTH_IN_PROGRAM * trials.makespan(base, seeds));
            if (trials.makespan(without, seeds) <= trials.makespan(plan, seeds) + worth) plan = without;
        }
        return plan;
    }

    /** Whether any loop still has imbalance or overhead that another schedule could remove. */
    private boolean leavesRoom(Map<Position, String> plan) {
        return trials.loops(plan).values().stream()
                .anyMatch(loop -> loop.exactBusyNs().doubleValue() / loop.threads()
                        < (1 - costs.leastGain()) * loop.exactTimeNs().doubleValue());
    }

    private boolean beats(Map<Position, String> plan, Map<Position, String> other) throws IOException {
        trials.run(List.of(plan), verifying);
        Estimate gain = gain(plan, other);
        return gain.mean() > 0 && !gain.mayBeZero();
    }

    private Estimate gain(Map<Position, String> plan, Map<Position, String> other) {
        SummaryStatistics gains = new SummaryStatistics();
        for (int seed = 0; seed < verifying; seed++)
            gains.addValue(trials.makespanOn(other, seed) - trials.makespanOn(plan, seed));
        return new Estimate.Estimator(verifying).of(gains);
    }

    private Tuning.Proposal proposal(Map<Position, String> plan) {
        List<Tuning.Edit> edits = inSourceOrder(plan.keySet()).stream()
                .map(line -> new Tuning.Edit(
                        line,
                        written(line).schedule(),
                        requireNonNull(plan.get(line)),
                        trials.loopTime(AS_WRITTEN, line, verifying),
                        trials.loopTime(plan, line, verifying)))
                .toList();
        return new Tuning.Proposal(edits, trials.makespan(plan, verifying), gain(plan, AS_WRITTEN));
    }

    private LoopTime written(Position line) {
        return requireNonNull(trials.loops(AS_WRITTEN).get(line));
    }

    private Candidates candidates(Position line) {
        return requireNonNull(loops.get(line));
    }

    private static List<Position> inSourceOrder(Set<Position> lines) {
        return lines.stream()
                .sorted(Comparator.comparing(Position::file).thenComparingInt(Position::line))
                .toList();
    }
}
