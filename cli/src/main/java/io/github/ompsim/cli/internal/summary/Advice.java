package io.github.ompsim.cli.internal.summary;

import io.github.ompsim.Loss;
import io.github.ompsim.Result;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** A run's largest loss in words: what happens, and what to try. */
record Advice(Loss loss, String cause, String remedy) {
    /** A smaller share of the run is not worth a change. */
    private static final double THRESHOLD = 0.05;

    static Optional<Advice> on(Result result) {
        return on(result, loss -> true);
    }

    static Optional<Advice> on(Result result, Predicate<Loss> among) {
        long serial = serialNs(result);
        ToLongFunction<Loss> weight = loss -> loss.kind() == Loss.Kind.SERIAL ? serial : loss.timeNs();
        return result.losses().stream()
                .filter(among)
                .reduce((best, loss) -> weight.applyAsLong(loss) > weight.applyAsLong(best) ? loss : best)
                .filter(loss -> loss.timeNs() > 0
                        && (double) weight.applyAsLong(loss) >= THRESHOLD * (double) result.makespanNs())
                .map(Advice::of);
    }

    /** Serial code is spread over many lines, which count together. */
    private static long serialNs(Result result) {
        return result.losses().stream()
                .filter(loss -> loss.kind() == Loss.Kind.SERIAL)
                .mapToLong(Loss::timeNs)
                .sum();
    }

    /** As in "9 ms (50% of the time) at line 11: threads wait...". */
    String finding(String model, Result result) {
        String place = Figures.place(loss.position(), model);
        double time = (double) (loss.kind() == Loss.Kind.SERIAL ? serialNs(result) : loss.timeNs());
        double here = (double) loss.timeNs();
        if (here < 0.99 * time) place += " (" + Figures.time(here) + ") and others";
        return Figures.time(time) + " (" + Figures.percent(time, (double) result.makespanNs()) + ") at " + place + ": "
                + cause;
    }

    private static Advice of(Loss loss) {
        return switch (loss.kind()) {
            case LOOP_IMBALANCE ->
                new Advice(
                        loss,
                        "imbalance, as threads wait for those with more of the loop's work",
                        "smaller or dynamic chunks, collapse if there are few iterations, or nowait");
            case IMBALANCE ->
                new Advice(
                        loss,
                        "imbalance, as threads wait for those with more work",
                        "sharing the work out evenly, with a worksharing loop or tasks");
            case DISPATCH ->
                new Advice(loss, "dispatch overhead, as chunks are too small", "larger chunks, guided or static");
            case SERIAL ->
                new Advice(
                        loss,
                        "serial time, as one thread runs this code",
                        "running that code in parallel, or shortening it");
            case SINGLE ->
                new Advice(
                        loss,
                        "serial time, as the team waits for a single construct",
                        "sharing its work out, or nowait if the others do not need its result");
            case CONTENTION ->
                new Advice(
                        loss,
                        "lock contention, as threads take turns here",
                        "doing less while the lock is held, a reduction, an atomic or finer locks");
            case FORK ->
                new Advice(
                        loss,
                        "fork overhead, as each run of the region does little work",
                        "one region around the enclosing loop, fewer threads, or an if clause");
            case BARRIER ->
                new Advice(
                        loss,
                        "barrier overhead, as there is little work between barriers",
                        "nowait, merging loops, or fewer threads");
            case TASK_OVERHEAD ->
                new Advice(
                        loss,
                        "task overhead, as tasks are too small",
                        "a cut-off below which no task is made, or a larger grainsize");
            case TASK_SHORTAGE ->
                new Advice(
                        loss,
                        "imbalance, as threads wait with no task ready",
                        "more and smaller tasks, or fewer dependences and taskwaits");
            case BANDWIDTH ->
                new Advice(
                        loss,
                        "saturated memory bandwidth, so more threads cannot help",
                        "moving fewer bytes, by fusing loops, blocking or smaller types");
            case FALSE_SHARING ->
                new Advice(
                        loss,
                        "false sharing, as threads write to neighbouring elements of '" + loss.variable() + "'",
                        "chunks that span whole cache lines, a private sum, or padding between the threads' elements");
            case LOST_AFFINITY ->
                new Advice(
                        loss,
                        "lost affinity, as '" + loss.variable() + "' comes from other threads' caches",
                        "the same static schedule, with large chunks, in every loop over that array");
            case REMOTE_MEMORY ->
                new Advice(
                        loss,
                        "remote memory, as '" + loss.variable() + "' lies in another NUMA domain",
                        "initialising it in parallel with the schedule that uses it, and binding the threads");
            case LATENCY ->
                new Advice(
                        loss,
                        "memory latency, as accesses to '" + loss.variable() + "' are scattered or far apart",
                        "interchanging loops so that the innermost has a stride of 1, blocking, or sorting the indices");
            case ATOMIC ->
                new Advice(
                        loss,
                        "a contended atomic, as threads take turns at '" + loss.variable() + "'",
                        "a reduction, or a private sum that is added once");
            case REDUCTION ->
                new Advice(
                        loss,
                        "combining the private copies of a reduction",
                        "reducing less often, a smaller array section, or atomics if few elements change");
            case UNCOALESCED ->
                new Advice(
                        loss,
                        "uncoalesced access, as neighbouring threads reach '" + loss.variable()
                                + "' on different lines",
                        "sharing out the loop of the last subscript, by collapse or interchange, or a struct of arrays");
            case DIVERGENCE ->
                new Advice(
                        loss,
                        "divergence, as the threads of a warp do not all run this statement",
                        "giving neighbouring iterations the same path, by sorting them or by splitting the loop");
            case LAUNCH ->
                new Advice(
                        loss,
                        "launch overhead, as each run of the kernel does little work",
                        "fusing kernels, moving the loop around into the kernel, or keeping this work on the host");
            case SHARED_PAGES ->
                new Advice(
                        loss,
                        "unified shared memory, as the pages of '" + loss.variable() + "' cross the link",
                        "doing the host's work on it in kernels too, or keeping it in a block from omp_target_alloc");
            case UNDERFILLED_GPU ->
                new Advice(
                        loss,
                        "an underfilled GPU, as the kernel has too few teams or threads",
                        "teams distribute parallel for, without num_teams or thread_limit, or collapse");
            case REPEATED_COPY, UNREAD_COPY, UNWRITTEN_COPY, UNUSED_COPY ->
                new Advice(
                        loss,
                        "'" + loss.variable() + "' is " + CopyTable.fault(loss) + ", " + Figures.bytes(loss.bytes())
                                + " in all",
                        loss.copy().orElseThrow().remedy());
        };
    }
}
