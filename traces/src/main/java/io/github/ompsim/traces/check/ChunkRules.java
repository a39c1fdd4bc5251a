package io.github.ompsim.traces.check;

import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import org.jspecify.annotations.Nullable;

/** Dispatches, and whether they add up to their loop. */
final class ChunkRules {
    private final Trace trace;

    ChunkRules(Trace trace) {
        this.trace = trace;
    }

    void dispatch(TracedThread thread, Event event) {
        Task task = trace.current.encounteringTask(thread, event);
        if (task == null || !(event.constant(Field.KIND) instanceof DispatchKind kind)) return;
        boolean single = kind == DispatchKind.ITERATION;
        long start = event.number(single ? Field.ITERATION : Field.START);
        long size = single ? 1 : event.number(Field.ITERATIONS);
        if (kind == DispatchKind.TASKLOOP_CHUNK || (single && task.taskloop != null)) {
            ofTaskloop(task, size);
            return;
        }
        Scope scope = task.work;
        Step step = scope == null ? null : scope.step;
        if (scope == null || step == null || !suits(kind, scope.kind)) {
            trace.findings.once(
                    task,
                    Rule.DISPATCH_INSIDE_WORK,
                    "a dispatch of kind " + Names.of(kind) + " lies "
                            + (scope == null ? "outside any work" : "in the " + scope));
            return;
        }
        step.chunks.dispatches++;
        step.chunks.repeated |= ++scope.dispatches > 1;
        if (kind == DispatchKind.WS_LOOP_CHUNK
                && scope.kind == WorkType.LOOP
                && step.isFirstViolationOf(Rule.LOOP_TYPE_NAMES_SCHEDULE)) {
            trace.findings.add(
                    Rule.LOOP_TYPE_NAMES_SCHEDULE,
                    Quirk.LOOP_KIND_GENERIC,
                    step + " dispatches chunks, but its type does not name its schedule");
        }
        if (kind != DispatchKind.SECTION) chunk(scope, step, start, size);
    }

    private static boolean suits(DispatchKind kind, @Nullable Constant work) {
        return work == null
                || switch (kind) {
                    case SECTION -> work == WorkType.SECTIONS;
                    case WS_LOOP_CHUNK -> Step.isLoop(work);
                    case DISTRIBUTE_CHUNK -> work == WorkType.DISTRIBUTE;
                    case ITERATION -> Step.isLoop(work) || work == WorkType.DISTRIBUTE;
                    case TASKLOOP_CHUNK -> false;
                };
    }

    private void chunk(Scope scope, Step step, long start, long size) {
        scope.chunkStart = start;
        // Counts past 2^63 are beyond the arithmetic here, and beyond any loop that ends.
        if (step.count < 0) return;
        Quirk counting = countingQuirk(step);
        if (counting != null && size > 0) {
            // The starts are a loop variable's values, so only sizes count.
            step.chunks.iterations += size;
            if ((start < 0 || size > step.count - start)
                    && !step.partOfDistribute
                    && step.isFirstViolationOf(Rule.CHUNKS_WITHIN_LOOP))
                trace.findings.add(
                        Rule.CHUNKS_WITHIN_LOOP,
                        counting,
                        describe(start, size) + " lies outside the " + step.count + " iterations of " + step);
            return;
        }
        boolean compiled = step.mayBeStatic() && scope.dispatches == 1;
        // With the simd modifier, LLVM starts an empty chunk past the end, and counts back from there.
        if (size == 0 || (size < 0 && start > step.count && start + size == step.count)) {
            boolean atEnd = step.partOfDistribute ? start >= step.count : start + size == step.count;
            boolean idle = compiled && (scope.index > 0 || step.count == 0) && atEnd;
            trace.findings.add(
                    Rule.CHUNKS_WITHIN_LOOP,
                    idle ? Quirk.DISPATCH_EMPTY_CHUNK : null,
                    "the chunk at " + Long.toUnsignedString(start) + " of " + step + " is empty");
            return;
        }
        // The first iteration of a team's part of a distribute is known only after all its chunks.
        long limit = step.partOfDistribute ? Long.MAX_VALUE : step.count;
        boolean inside = start >= 0 && start < limit;
        boolean overruns = !inside || size < 0 || size > limit - start;
        step.chunks.compare(scope.index, start, size);
        if (overruns) {
            boolean uncut = compiled
                    && inside
                    && size > 0
                    && size <= step.count
                    && start == scope.index * size
                    && step.chunks.areFirstRound(0);
            if (uncut || step.isFirstViolationOf(Rule.CHUNKS_WITHIN_LOOP)) {
                trace.findings.add(
                        Rule.CHUNKS_WITHIN_LOOP,
                        uncut ? Quirk.DISPATCH_FIRST_CHUNK_ONLY : null,
                        describe(start, size) + " runs past the " + step.count + " iterations of " + step);
            }
        }
        if (inside && step.chunks.add(start, overruns ? limit : start + size)) {
            trace.findings.once(
                    step, Rule.CHUNKS_DISJOINT, describe(start, size) + " overlaps an earlier chunk of " + step);
        }
    }

    /** The quirk of the profile, if any, by which this loop's chunks do not count its iterations from 0. */
    @Nullable
    Quirk countingQuirk(Step step) {
        if (step.kind == WorkType.DISTRIBUTE) return null;
        if (trace.findings.has(Quirk.GCC_LOOPS)) return Quirk.GCC_LOOPS;
        return step.kind == WorkType.LOOP_DYNAMIC && trace.findings.has(Quirk.SECTIONS_AS_LOOP)
                ? Quirk.SECTIONS_AS_LOOP
                : null;
    }

    private static String describe(long start, long size) {
        return "the chunk of " + Long.toUnsignedString(size) + " from " + Long.toUnsignedString(start);
    }

    /** A taskloop's chunk need not be contiguous, so only sizes count. */
    private void ofTaskloop(Task task, long size) {
        Step step = task.taskloop;
        if (step == null) {
            if (!task.assumed && trace.registered.followTasks())
                trace.findings.once(
                        task,
                        Rule.DISPATCH_INSIDE_WORK,
                        "a taskloop_chunk lies in " + task + ", which no taskloop created");
            return;
        }
        task.dispatchedOrSplit = true;
        if (size == 0) trace.findings.add(Rule.CHUNKS_WITHIN_LOOP, "a chunk of " + step + " is empty");
        if (Long.compareUnsigned(size, step.count - step.chunks.iterations) > 0) {
            trace.findings.once(
                    step,
                    Rule.CHUNKS_DISJOINT,
                    "the chunks of " + step + " hold more than its " + Long.toUnsignedString(step.count)
                            + " iterations");
            step.chunks.iterations = step.count;
        } else {
            step.chunks.iterations += size;
        }
    }

    void finished(Task task, Step taskloop) {
        if (!task.dispatchedOrSplit) {
            taskloop.tasksWithoutDispatch++;
            if (task.ranAtOnce) taskloop.immediateWithoutDispatch++;
        }
        checkTaskloop(taskloop);
    }

    /** Every task has left the construct. */
    void checkComplete(Step step) {
        if (step.kind == WorkType.SECTIONS) checkSections(step);
        else if (step.kind == WorkType.TASKLOOP) checkTaskloop(step);
        else if (Step.isLoop(step.kind) || step.kind == WorkType.DISTRIBUTE) checkLoop(step);
    }

    private void checkTaskloop(Step step) {
        if (step.left == 0
                || step.unfinishedTasks > 0
                || step.cancelled
                || step.chunks.iterations == step.count
                || !trace.registered.followTasks()) return;
        boolean atOnce = step.tasksWithoutDispatch > 0 && step.tasksWithoutDispatch == step.immediateWithoutDispatch;
        trace.findings.add(
                Rule.CHUNKS_COVER_LOOP,
                atOnce ? Quirk.TASKLOOP_AT_ONCE_NO_DISPATCH : null,
                "the chunks of " + step + " hold " + step.chunks.iterations + " of its "
                        + Long.toUnsignedString(step.count) + " iterations");
    }

    private void checkSections(Step step) {
        long dispatches = step.chunks.dispatches;
        if (step.cancelled || dispatches == step.count) return;
        Quirk quirk = isSerialWithoutDispatch(step)
                ? Quirk.SERIAL_NO_DISPATCH
                : hasOneEach(step) ? Quirk.SECTION_DISPATCH_ONCE : null;
        trace.findings.add(
                Rule.SECTIONS_ALL_DISPATCHED,
                quirk,
                step + " has count " + Long.toUnsignedString(step.count) + ", but " + dispatches + " dispatches");
    }

    private void checkLoop(Step step) {
        Chunks chunks = step.chunks;
        if (countingQuirk(step) != null && chunks.iterations > 0) {
            if (!step.cancelled && chunks.iterations != step.count && step.count >= 0)
                trace.findings.add(
                        Rule.CHUNKS_COVER_LOOP,
                        "the chunks of " + step + " hold " + chunks.iterations + " of its " + step.count
                                + " iterations");
            return;
        }
        long base = step.partOfDistribute && chunks.iterations > 0 ? chunks.lowest : 0;
        boolean firstRound = step.mayBeStatic() && chunks.areFirstRound(base);
        if (step.count >= 0 && chunks.highest - base > step.count) {
            trace.findings.add(
                    Rule.CHUNKS_WITHIN_LOOP,
                    firstRound ? Quirk.DISPATCH_FIRST_CHUNK_ONLY : null,
                    "the chunks of " + step + " span " + (chunks.highest - base) + " iterations, but it has "
                            + step.count);
        }
        long gap = chunks.firstGap(base);
        if (step.cancelled || gap - base >= step.count) return;
        Quirk quirk = step.mayBeStatic() && isSerialWithoutDispatch(step)
                ? Quirk.SERIAL_NO_DISPATCH
                : firstRound && hasOneEach(step) ? Quirk.DISPATCH_FIRST_CHUNK_ONLY : null;
        trace.findings.add(Rule.CHUNKS_COVER_LOOP, quirk, "iteration " + gap + " of " + step + " is never dispatched");
    }

    private static boolean isSerialWithoutDispatch(Step step) {
        return step.size == 1 && step.chunks.dispatches == 0;
    }

    /** Whether each thread got one dispatch. That explains nothing in a team of one if the profile gives those none. */
    private boolean hasOneEach(Step step) {
        return step.chunks.dispatches == step.size
                && !step.chunks.repeated
                && !(step.size == 1 && trace.findings.has(Quirk.SERIAL_NO_DISPATCH));
    }
}
