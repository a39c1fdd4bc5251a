package io.github.ompsim.testkit;

import io.github.ompsim.traces.internal.Comparison;
import io.github.ompsim.traces.internal.Comparison.Mode;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What timing can change between two real runs of one program, as far as its text tells. */
final class Variation {
    /** With these, timing decides which thread of a team does what. */
    private static final Set<Feature> CONTENDED = EnumSet.of(
            Feature.SINGLE,
            Feature.TASK,
            Feature.TASKLOOP,
            Feature.SCHEDULE_DYNAMIC,
            Feature.SCHEDULE_GUIDED,
            Feature.SCHEDULE_AUTO,
            Feature.SCHEDULE_RUNTIME,
            Feature.NESTED_PARALLEL,
            Feature.TARGET,
            Feature.TARGET_DATA,
            Feature.TARGET_ENTER_EXIT,
            Feature.TARGET_UPDATE,
            Feature.TARGET_MEMORY);

    /** With these, it decides what happens at all. */
    private static final Set<Feature> RACING = EnumSet.of(
            Feature.TEST_LOCK,
            Feature.CANCEL_PARALLEL,
            Feature.CANCEL_FOR,
            Feature.CANCEL_SECTIONS,
            Feature.CANCEL_TASKGROUP);

    private static final Pattern DEFERRED_TARGET = Pattern.compile("omp target.* nowait");
    private static final Pattern SHARED_MAP = Pattern.compile("b\\[1:2]");

    private final Set<Feature> features;
    private final String source;
    private final boolean teams;
    private final boolean helpers;
    private final boolean parallel;
    private final boolean limited;

    Variation(Case example, boolean serial) {
        features = example.features();
        source = example.source();
        teams = Pattern.compile("omp teams").matcher(source).find();
        helpers = DEFERRED_TARGET.matcher(source).find();
        parallel = teams || (!serial && source.contains("omp parallel"));
        limited = !serial && example.variables().containsKey("OMP_THREAD_LIMIT");
    }

    /** Whether real runs can differ in which events there are, so that nothing is left to compare. */
    boolean isRace() {
        boolean overlap = parallel || helpers;
        return (overlap
                        && (!Collections.disjoint(features, RACING)
                                || SHARED_MAP.matcher(source).find()))
                || (limited && features.contains(Feature.NESTED_PARALLEL));
    }

    /** The strictest mode under which real runs agree. */
    Mode mode(boolean devicesOnly) {
        boolean contended = helpers || (parallel && !Collections.disjoint(features, CONTENDED)) || teams;
        // The plug-in runs a kernel's league on the host, which in a team of one swaps the ids of the tasks around it.
        if (devicesOnly) return contended || source.contains("omp parallel") ? Mode.DEVICE_BAG : Mode.DEVICES;
        return contended ? Mode.BAG : Mode.THREADS;
    }

    List<String> lines(Comparison trace, Mode mode) {
        if (mode != Mode.BAG) return trace.lines();
        return trace.lines().stream()
                .filter(line -> !mayBeMissing(line))
                .map(this::settled)
                .sorted()
                .toList();
    }

    /** Lines for people. */
    List<String> differences(Comparison real, Comparison simulated, Mode mode) {
        return real.differences(simulated).stream()
                .filter(line -> mode != Mode.BAG || !mayBeMissing(line.replaceAll("^. | \\(\\d+ more\\)$", "")))
                .toList();
    }

    /** Whether the answer depends on what other threads are doing just then. */
    boolean isUnsettled(Observation.Question question, Mode mode) {
        // A worker begins while its team is being set up, and ends its task while the next team is.
        boolean between = question.event().startsWith("thread_")
                || (question.stack().matches("(barrier_implicit_parallel < |barrier_teams < )?worker.*")
                        && question.event()
                                .matches(
                                        "implicit_task.* endpoint=end.*|.*endpoint=end kind=barrier_(teams|implicit_parallel).*"));
        // Once a team has had tasks, a worker may also end its task at once.
        if (question.aspect().equals("exit"))
            return between && !question.event().startsWith("thread_") && mode != Mode.THREADS;
        return between && !Set.of("code", "state", "wait", "slots").contains(question.aspect());
    }

    private boolean mayBeMissing(String line) {
        // An edge is reported only if its source is still unfinished, and a task that is stolen at once misses its
        // chunk.
        if (line.startsWith("task_dependence ") || line.contains("kind=taskloop_chunk")) return true;
        // Regions that overlap need more workers than those that do not.
        return (teams || features.contains(Feature.NESTED_PARALLEL))
                && (line.equals("thread_begin type=worker") || line.equals("thread_end"));
    }

    private String settled(String line) {
        // Whether a taskyield finds a task, and whether an event is fulfilled before its task ends.
        String settled = line.replace("status=yield", "status=switch")
                .replace("status=detach", "status=complete")
                .replace("status=late_fulfill", "status=early_fulfill");
        // A worker's late end reads its next team's index and flags, which another thread is writing.
        boolean lateEnd =
                line.startsWith("implicit_task") && line.contains("endpoint=end") && line.contains("actual=0");
        return lateEnd && (teams || features.contains(Feature.NESTED_PARALLEL)) ? "implicit_task end" : settled;
    }
}
