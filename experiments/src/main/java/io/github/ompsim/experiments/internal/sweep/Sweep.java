package io.github.ompsim.experiments.internal.sweep;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Program;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.schedule.Schedules;
import io.github.ompsim.schedule.internal.clause.ScheduleClause;
import io.github.ompsim.system.internal.DefaultTeam;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Every combination of some settings, each on the same seeds. Runs are numbered with the macros changing slowest, then
 * the environment, the machine, the threads, the schedule and the seed, and none is stored.
 */
public final class Sweep {
    /** The most runs in a sweep. */
    public static final long MAX_RUNS = 10_000_000;

    /** With no threads, the default team. */
    private record Team(int threads, boolean forced) {}

    /** A schedule as the user typed it, and as a simulation takes it. Empty text means the program's own clauses. */
    public record Choice(String typed, String resolved, boolean forced) {}

    private record Point(long variant, long environment, Machine machine, Team team, Choice choice) {}

    private final Model model;
    private final List<Machine> machines = new ArrayList<>();
    private final List<Team> teams;
    private final List<Choice> choices;
    private final long seeds;
    private final Profile profile;
    private final Schedules schedules;
    private final Set<String> resources;
    private final Combinations variables;
    private final boolean recording;
    private final List<Consumer<Simulation>> settings;
    private final long runs;
    private final String id;

    private Sweep(Builder given) throws IOException {
        model = given.model;
        teams = given.teams.isEmpty() ? List.of(new Team(0, false)) : List.copyOf(given.teams);
        choices = given.choices.isEmpty() ? List.of(new Choice("", "", false)) : List.copyOf(given.choices);
        seeds = given.seeds;
        profile = given.profile;
        schedules = given.schedules;
        resources = given.resources;
        variables = given.variables;
        settings = List.copyOf(given.settings);
        Fingerprint fingerprint = new Fingerprint();
        for (String name : given.machines.isEmpty() ? Machines.names().subList(0, 1) : given.machines)
            addMachine(name, given.gpus, fingerprint);
        runs = count();
        for (Choice choice : given.choices) check(choice);
        for (Path file : given.files) fingerprint.addContents(file);
        model.addTo(fingerprint);
        recording = model.isRecording();
        fingerprint.add(Objects.requireNonNullElse(Sweep.class.getPackage().getImplementationVersion(), ""));
        for (Team team : teams) fingerprint.add(team.threads + " " + team.forced);
        for (Choice choice : choices) fingerprint.add(choice.typed + " " + choice.forced);
        List.of(
                        seeds,
                        profile.name(),
                        profile.quirks().stream().sorted().toList(),
                        given.descriptions,
                        CsvWriter.DETAILS)
                .forEach(fingerprint::add);
        variables.addTo(fingerprint);
        id = fingerprint.finish();
    }

    public static Builder of(Model model) {
        return new Builder(model);
    }

    /** A hash of the model's text, its input files and the settings. */
    public String id() {
        return id;
    }

    public long runs() {
        return runs;
    }

    /** Whether a file is as it was for an earlier run. */
    boolean isCurrent(Input earlier) {
        return model.input(earlier.name()).map(earlier::equals).orElse(true);
    }

    long seeds() {
        return seeds;
    }

    Profile profile() {
        return profile;
    }

    Schedules schedules() {
        return schedules;
    }

    Program program(long run) {
        return model.program(point(run).variant);
    }

    Machine machine(long run) {
        return point(run).machine;
    }

    Costs costs(boolean estimated) {
        return recording ? Costs.RECORDED : estimated ? Costs.ESTIMATED : Costs.STATED;
    }

    Row row(long run, Row.Outcome outcome) {
        return new Row(id, runs, run, profile.name(), configuration(run), run % seeds, outcome);
    }

    Configuration configuration(long run) {
        Point point = point(run);
        Map<String, String> swept = variables.get(point.environment);
        int threads =
                point.team.threads > 0 ? point.team.threads : DefaultTeam.size(swept, point.machine.defaultThreads());
        // The threads say this already, and a label would keep the teams from being compared.
        if (point.team.threads == 0) swept.remove("OMP_NUM_THREADS", Integer.toString(threads));
        swept.keySet().removeIf(name -> !variables.varies(name));
        return new Configuration(
                threads,
                point.team.forced,
                point.choice.typed,
                point.choice.forced,
                point.machine.name(),
                point.machine.gpus().size(),
                model.label(point.variant),
                Combinations.label(swept));
    }

    Simulation simulation(long run) {
        Point point = point(run);
        Simulation simulation = Simulation.of(model.program(point.variant))
                .machine(point.machine)
                .profile(profile)
                .schedules(schedules)
                .arguments(model.arguments())
                .reading(model::input)
                .seed(run % seeds);
        variables.get(point.environment).forEach((name, value) -> {
            if (!value.isEmpty() || !Simulation.variables().contains(name)) simulation.env(name, value);
        });
        settings.forEach(setting -> setting.accept(simulation));
        if (point.team.forced) simulation.forceThreads(point.team.threads);
        else if (point.team.threads > 0) simulation.threads(point.team.threads);
        if (point.choice.forced) simulation.forceSchedule(point.choice.resolved);
        else if (!point.choice.resolved.isEmpty()) simulation.schedule(point.choice.resolved);
        return simulation;
    }

    /** A failure names the run. {@code inputs} gets the files that the fingerprint does not cover. */
    Result simulate(long run, Consumer<Input> inputs) {
        try {
            Result result = simulation(run)
                    .reading(name -> model.input(name).ifPresent(inputs))
                    .run();
            for (String name : resources) model.input(name).ifPresent(inputs);
            if (result.exitStatus() == 0) return result;
            throw new ModelFailure(null, "the model ended with exit status " + result.exitStatus());
        } catch (ModelFailure e) {
            throw new ModelFailure(e.position().orElse(null), e.reason() + note(run));
        } catch (BadInputException e) {
            throw new BadInputException(e.position().orElse(null), e.reason() + note(run));
        }
    }

    private String note(long run) {
        return "\nnote: in the run with " + configuration(run) + ", seed " + run % seeds;
    }

    private Point point(long run) {
        long rest = run / seeds;
        Choice choice = choices.get((int) (rest % choices.size()));
        rest /= choices.size();
        Team team = teams.get((int) (rest % teams.size()));
        rest /= teams.size();
        Machine machine = machines.get((int) (rest % machines.size()));
        rest /= machines.size();
        return new Point(rest / variables.count(), rest % variables.count(), machine, team, choice);
    }

    private void addMachine(String name, Set<Integer> gpus, Fingerprint fingerprint) throws IOException {
        Machine machine = Machines.resolve(name);
        fingerprint.add(name + gpus);
        if (Machines.names().contains(name)) {
            fingerprint.add(Machines.text(name));
        } else if (Files.isRegularFile(Path.of(name))) {
            fingerprint.addContents(Path.of(name));
        } else {
            fingerprint.add(machine); // A pipe cannot be read again.
        }
        if (gpus.isEmpty()) machines.add(machine);
        try {
            for (int count : gpus) machines.add(machine.withGpus(count));
        } catch (IllegalArgumentException e) {
            throw new BadInputException("--gpus: " + e.getMessage());
        }
    }

    private long count() {
        List<Integer> sizes = new ArrayList<>(model.sizes());
        sizes.addAll(variables.sizes());
        sizes.addAll(List.of(machines.size(), teams.size(), choices.size()));
        BigInteger count =
                sizes.stream().map(BigInteger::valueOf).reduce(BigInteger.valueOf(seeds), BigInteger::multiply);
        if (count.compareTo(BigInteger.valueOf(MAX_RUNS)) <= 0) return count.longValue();
        throw new BadInputException("this sweep has " + count + " runs, past the limit of " + MAX_RUNS + " (10^7)");
    }

    private void check(Choice choice) {
        try {
            ScheduleClause.parse(choice.resolved, schedules);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(String.valueOf(e.getMessage()));
        }
    }

    /** Collects a sweep's settings. A value that is given twice counts once. */
    public static final class Builder {
        private final Model model;
        private final Set<String> machines = new LinkedHashSet<>();
        private final Set<Integer> gpus = new LinkedHashSet<>();
        private final Set<Team> teams = new LinkedHashSet<>();
        private final Set<Choice> choices = new LinkedHashSet<>();
        private final Combinations variables = new Combinations();
        private final List<Consumer<Simulation>> settings = new ArrayList<>();
        private final List<String> descriptions = new ArrayList<>();
        private final List<Path> files = new ArrayList<>();
        private long seeds = 1;
        private Profile profile = Profile.SPEC;
        private Schedules schedules = Schedules.builtIn();
        private Set<String> resources = Set.of();

        private Builder(Model model) {
            this.model = model;
        }

        /** Adds a preset or a machine file to try. */
        public Builder machine(String nameOrFile) {
            machines.add(nameOrFile);
            return this;
        }

        /** Adds a number of GPUs to try on each machine. */
        public Builder gpus(int count) {
            gpus.add(count);
            return this;
        }

        /** Adds a team size to try: the default one, or one that is forced on every outermost team. */
        public Builder threads(int threads, boolean forced) {
            if (threads < 1 || threads > Machine.MAX_THREADS) {
                throw new BadInputException(
                        "a team has from 1 to " + Machine.MAX_THREADS + " threads (the limit), not " + threads);
            }
            teams.add(new Team(threads, forced));
            return this;
        }

        /** Adds a schedule to try, which rows call {@code typed}: for {@code schedule(runtime)}, or forced on all. */
        public Builder schedule(String typed, String resolved, boolean forced) {
            choices.add(new Choice(typed, resolved, forced));
            return this;
        }

        /** Runs each combination with seeds 0 to {@code count - 1}. The default is one seed. */
        public Builder seeds(long count) {
            if (count < 1) throw new BadInputException("a sweep needs at least 1 seed, not " + count);
            seeds = count;
            return this;
        }

        public Builder profile(Profile profile) {
            this.profile = profile;
            return this;
        }

        /**
         * The schedules that names refer to, and the files that users' own came from.
         *
         * @param resources the names of other files that they read, which may grow during the runs
         */
        public Builder schedules(Schedules schedules, List<Path> origins, Set<String> resources) {
            this.resources = resources;
            this.schedules = schedules;
            files.addAll(origins);
            return this;
        }

        /** Adds a value to try. An empty one leaves an {@code OMP_*} variable unset. */
        public Builder env(String name, String value) {
            variables.add(name, value);
            return this;
        }

        /** Applies a setting to every run. Its description, which may be empty, must hold all that affects results. */
        public Builder each(String description, Consumer<Simulation> setting) {
            descriptions.add(description);
            settings.add(setting);
            return this;
        }

        /** Reads the model and the machines. */
        public Sweep build() throws IOException {
            return new Sweep(this);
        }
    }
}
