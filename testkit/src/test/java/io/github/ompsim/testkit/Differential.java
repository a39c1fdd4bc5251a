package io.github.ompsim.testkit;

import io.github.ompsim.Simulation;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.testkit.Observation.Question;
import io.github.ompsim.traces.internal.Comparison.Mode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares one generated program on a profile and on its real runtime. */
final class Differential {
    /** A real runtime races with itself, so a difference counts only if it is there in each of so many real runs. */
    private static final int RUNS = Integer.getInteger("differential.runs", 30);

    /** The host plug-in has four devices. */
    private static final String MACHINE = "gpus:\n  - count: 4\n";

    /** The host plug-in runs these on host threads, whose events a GPU would not give. */
    private static final Pattern KERNEL_WITH_CONSTRUCTS = Pattern.compile(
            "(?s)omp target teams|omp target(?! (data|enter|exit|update)).*omp (parallel|for|single|barrier|masked)");

    record Outcome(String kind, boolean compared, String program, List<String> differences) {
        static Outcome leftOut(String reason) {
            return new Outcome("left out: " + reason, false, "", List.of());
        }
    }

    private final Profile profile;
    private final RealLlvm llvm;
    private final Generator generator;

    Differential(Profile profile, RealLlvm llvm) {
        this.profile = profile;
        this.llvm = llvm;
        // The sizes of dynamic teams depend on the computer's load.
        Generator all = new Generator()
                .profiles(Profile.LLVM_22)
                .without(Feature.LLVM_FAULT, Feature.DYNAMIC_THREADS, Feature.HOST_FALLBACK)
                .without(Feature.TARGET_MEMSET, Feature.TARGET_MEMCPY_RECT);
        // LLVM's runtime lacks GCC's entry points for devices and detached tasks, and GCC's omp.h lacks
        // omp_control_tool.
        generator = llvm.isGcc()
                ? all.without(
                        Feature.TARGET,
                        Feature.TARGET_DATA,
                        Feature.TARGET_ENTER_EXIT,
                        Feature.TARGET_UPDATE,
                        Feature.TARGET_MEMORY,
                        Feature.DEVICE,
                        Feature.DETACH,
                        Feature.CONTROL_TOOL)
                : all;
    }

    Outcome compare(long seed) throws IOException, InterruptedException {
        Case example = generator.generate(seed);
        Map<String, String> variables = new TreeMap<>(example.variables());
        // The defaults of these depend on the computer.
        variables.putIfAbsent("OMP_NUM_THREADS", "4");
        variables.putIfAbsent("OMP_TEAMS_THREAD_LIMIT", "2");
        Variation variation = new Variation(example, false);
        if (variation.isRace()) {
            variation = new Variation(example, true);
            variables.put("OMP_THREAD_LIMIT", "1");
        }
        if (variation.isRace()) return Outcome.leftOut("races even in teams of one");
        Optional<Path> program = llvm.build(example.source());
        if (program.isEmpty()) return Outcome.leftOut("the compiler refuses it");
        if (llvm.run(program.get(), variables, 0).isEmpty()) return Outcome.leftOut("LLVM crashes or hangs");

        Mode mode =
                variation.mode(KERNEL_WITH_CONSTRUCTS.matcher(example.source()).find());
        Disagreement disagreement = new Disagreement(variation, mode);
        for (int number = 0;
                number == 0 || (number < RUNS && !disagreement.lines().isEmpty());
                number++) {
            Optional<Path> run = llvm.run(program.get(), variables, number);
            if (run.isEmpty()) continue;
            Observation simulated = new Observation(mode, profile);
            Simulation simulation = Simulation.of(example.program())
                    .machine(Machines.parse("plug-in", MACHINE))
                    .profile(profile);
            variables.forEach(simulation::env);
            if (number > 0) simulation.shuffle(number);
            simulation.tool(new Witness(simulated)).run();
            disagreement.add(Observation.of(mode, profile, run.get()), simulated);
        }
        List<String> differences = disagreement.lines();
        return new Outcome(
                (differences.isEmpty() ? "same in mode " : "different in mode ") + mode,
                true,
                mode + " " + variables + " " + program.get() + "\n" + example.source(),
                differences);
    }

    /** What no pair of a real and a simulated run has agreed on, nor all the runs together. */
    private static final class Disagreement {
        private final Variation variation;
        private final Mode mode;
        private final Map<Question, Set<String>> theirs = new HashMap<>();
        private final Map<Question, Set<String>> ours = new HashMap<>();
        private final Set<Question> agreed = new HashSet<>();
        private boolean eventsAgreed;
        private String events = "";

        Disagreement(Variation variation, Mode mode) {
            this.variation = variation;
            this.mode = mode;
        }

        void add(Observation real, Observation simulated) {
            eventsAgreed |= variation.lines(real.events, mode).equals(variation.lines(simulated.events, mode));
            events = "events\n" + String.join("\n", variation.differences(real.events, simulated.events, mode));
            real.answers.forEach((question, answers) -> {
                if (answers.equals(simulated.answers.get(question))) agreed.add(question);
                theirs.computeIfAbsent(question, key -> new TreeSet<>()).addAll(answers);
            });
            simulated.answers.forEach((question, answers) ->
                    ours.computeIfAbsent(question, key -> new TreeSet<>()).addAll(answers));
        }

        List<String> lines() {
            Stream<String> answers = theirs.keySet().stream()
                    .filter(question ->
                            ours.containsKey(question) && !ours.get(question).equals(theirs.get(question)))
                    .filter(question -> !agreed.contains(question) && !variation.isUnsettled(question, mode))
                    .map(question -> "%s at %s\n  in %s\n- %s\n+ %s"
                            .formatted(
                                    question.aspect(),
                                    question.event(),
                                    question.stack(),
                                    String.join(" | ", theirs.get(question)),
                                    String.join(" | ", ours.get(question))));
            return Stream.concat(eventsAgreed ? Stream.empty() : Stream.of(events), answers.sorted())
                    .toList();
        }
    }
}
