package io.github.ompsim.recorder.internal;

import io.github.ompsim.recorder.internal.Node.Kind;
import io.github.ompsim.recorder.internal.SourceLines.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Writes nodes as C. Each method is told how many times the model will execute its node, and divides the node's totals by
 * that, so rounding a count loses no work.
 */
final class NodeWriter {
    /** Less than this between a team's constructs is the runtime's own code, which a machine's overheads stand for. */
    private static final double NEGLIGIBLE_NS = 150;

    final SourceText text = new SourceText();
    final CostWriter costs = new CostWriter(text);
    final Map<Long, String> functions = new HashMap<>();
    final TaskWriter tasks = new TaskWriter(text, costs, functions);
    /** By the site that names it: the number of each lock or array of locks. */
    final Map<Site, Integer> locks = new LinkedHashMap<>();
    /** By device, the largest transfer. */
    final Map<Integer, Long> transfers = new TreeMap<>();

    final LoopWriter loops;
    final TrafficWriter traffic;
    final KernelWriter kernels;
    int activeLevels;

    private final Recording recording;
    private final CostProfiles profiles;
    private final SourceLines lines;
    private final int defaultThreads;
    private final Deque<Node> regions = new ArrayDeque<>();
    private final Deque<Double> regionTimes = new ArrayDeque<>();
    private int indices;

    NodeWriter(Recording recording, CostProfiles profiles, Traffic sampled, SourceLines lines, int defaultThreads) {
        this.recording = recording;
        this.profiles = profiles;
        this.lines = lines;
        this.defaultThreads = defaultThreads;
        traffic = new TrafficWriter(this, sampled);
        kernels = new KernelWriter(this, sampled, recording, defaultThreads);
        loops = new LoopWriter(this, profiles, lines, recording.omissions);
    }

    static String loop(String index, Object count) {
        return "for (long " + index + " = 0; " + index + " < " + count + "; " + index + "++)";
    }

    /** Calls the function with the name of a loop variable that no enclosing loop uses. */
    void withIndex(Consumer<String> user) {
        int depth = indices++;
        user.accept(depth < 3 ? "ijk".substring(depth, depth + 1) : "i" + depth);
        indices--;
    }

    void code(Node node, double times) {
        sequence(node.body, (double) node.visits, times);
        costs.work(node.work / times);
    }

    /** @param visits how often the sequence really ran */
    private void sequence(List<Node> body, double visits, double times) {
        List<Node> nodes = body.stream().filter(node -> !negligible(node)).toList();
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            long count = Math.max(1, Math.round((double) node.visits / visits));
            boolean waits = count == 1
                    && node.kind.isTeamWide()
                    && node.kind != Kind.BARRIER
                    && i + 1 < nodes.size()
                    && nodes.get(i + 1).kind == Kind.BARRIER
                    && nodes.get(i + 1).visits == node.visits;
            if (waits) i++;
            // A loop that gcc inlined has no site, but its barrier has its line.
            Node next = nodes.get(Math.min(i + 1, nodes.size() - 1));
            if (node.kind == Kind.STRETCH)
                node.site = next.kind == Kind.BARRIER && lines.of(next.site).isPresent()
                        ? next.site
                        : regions.element().site;
            Runnable once = () -> {
                costs.work(node.before / times / (double) count);
                construct(node, times * (double) count, waits ? "" : " nowait");
            };
            if (count == 1) once.run();
            else withIndex(index -> text.block(loop(index, count), once));
        }
    }

    private boolean negligible(Node node) {
        if (node.kind != Kind.STRETCH) return false;
        // In a long region, the same code runs on cold caches.
        double limit = NEGLIGIBLE_NS * (shareOfRegion(node) < 0.002 ? 100 : 1);
        return node.body.stream().allMatch(code -> code.body.isEmpty() && code.work < limit * (double) code.visits);
    }

    private double shareOfRegion(Node node) {
        return node.total() / Math.max(1, regionTimes.element());
    }

    /** Makes the simulator's reports give the next line its place in the program. */
    void place(Site site) {
        lines.of(site).ifPresent(place -> text.place(place.file(), place.line()));
    }

    void pragma(Site site, String directive) {
        place(site);
        text.line("#pragma omp " + directive
                + lines.describe(site).map(place -> " // " + place).orElse(""));
    }

    private void region(Node node, String directive, double times) {
        pragma(node.site, directive);
        text.block("", () -> code(node, times));
    }

    void construct(Node node, double times, String nowait) {
        switch (node.kind) {
            case REPEAT -> {
                long count = Math.max(1, Math.round(node.count / (double) node.visits));
                withIndex(index ->
                        text.block(loop(index, count), () -> sequence(node.body, node.count, times * (double) count)));
            }
            case PARALLEL -> parallel(node, times);
            case STRETCH -> stretch(node, times);
            case LOOP, SECTIONS -> loops.worksharing(node, times, nowait);
            case SINGLE -> region(node, "single" + nowait, times);
            case MASKED -> region(node, "master", times);
            case TASKGROUP -> region(node, "taskgroup", times);
            case BARRIER -> pragma(node.site, "barrier");
            case TASKWAIT -> pragma(node.site, "taskwait");
            case MUTEX -> mutex(node, times);
            case TASKS -> {
                lines.describe(node.site).ifPresent(place -> text.line("// " + place));
                withIndex(index -> tasks.write(node, times, index, () -> place(node.site)));
            }
            case TRANSFER -> {
                Node.Transfer transfer = (Node.Transfer) node.detail;
                long bytes = Math.max(1, Math.round(node.count / times));
                transfers.merge(transfer.device(), bytes, Math::max);
                pragma(
                        node.site,
                        "target update " + (transfer.back() ? "from" : "to") + "(data[0 : " + bytes + "])"
                                + device(transfer.device()));
            }
            case KERNEL -> kernels.write(node, times);
            case CODE, TASK -> throw new IllegalStateException(node.kind + " in a sequence");
        }
    }

    static String device(int number) {
        return number == 0 ? "" : " device(DEVICE(" + number + "))";
    }

    private void parallel(Node node, double times) {
        Node.Region team = (Node.Region) node.detail;
        int threads = team.threads();
        boolean own = threads != defaultThreads
                || team.league()
                || !regions.isEmpty()
                || profiles.keepsSize(node.site, threads);
        // A region that ends its function has the site of that function's call, which may be in another file.
        node.body.stream()
                .filter(child -> child.kind == Kind.LOOP)
                .findFirst()
                .filter(loop -> node.body.size() <= 3 && lines.of(loop.site).isPresent())
                .filter(loop -> !lines.of(loop.site)
                        .map(Place::file)
                        .equals(lines.of(node.site).map(Place::file)))
                .ifPresent(loop -> node.site = loop.site);
        regions.push(node);
        regionTimes.push(node.total());
        activeLevels = Math.max(activeLevels, (int) regions.stream()
                .filter(region -> ((Node.Region) region.detail).threads() > 1)
                .count());
        region(node, "parallel" + (own ? " num_threads(" + threads + ")" : ""), times);
        regions.pop();
        regionTimes.pop();
    }

    private void mutex(Node node, double times) {
        Node.Mutex mutex = (Node.Mutex) node.detail;
        String held = "work(" + costs.time(node.work / times) + ");";
        int count = recording.locks.getOrDefault(mutex.lock(), 1);
        String name = mutex.ordered() ? "" : "lock" + locks.computeIfAbsent(mutex.lock(), unused -> locks.size() + 1);
        if (count == 1) {
            pragma(node.site, mutex.ordered() ? "ordered" : "critical(" + name + ")");
            text.line(held);
            return;
        }
        recording.omissions.add(Omission.LOCK_CHOICE);
        lines.describe(node.site).ifPresent(place -> text.line("// " + place));
        text.block("", () -> {
            text.line("omp_lock_t *lock = &" + name + "[(int)uniform(0, " + lockCount(mutex.lock()) + ")];");
            place(node.site);
            text.line("omp_set_lock(lock);");
            text.line(held);
            text.line("omp_unset_lock(lock);");
        });
    }

    /** More locks than this are hardly ever contended. */
    int lockCount(Site name) {
        return Math.min(4096, recording.locks.getOrDefault(name, 1));
    }

    private void stretch(Node node, double times) {
        Node region = regions.element();
        if (profiles.divided(node.detail).orElseGet(() -> isLikelyLoop(node, region))) {
            loops.staticLoopOfGcc(node, times, regions.size() == 1 && costs.whole == 0);
        } else if (node.body.size() == 1) {
            sameOnEveryThread(node, node.body.get(0), times);
        } else {
            // Threads that the recording did not have act like its largest group.
            List<Node> groups = new ArrayList<>(node.body);
            groups.sort(Comparator.comparingInt(code -> code.threads().size()));
            for (int i = 0; i < groups.size(); i++) {
                Node code = groups.get(i);
                String test = code.threads().stream()
                        .map(t -> "omp_get_thread_num() == " + t)
                        .collect(Collectors.joining(" || "));
                String head = i == groups.size() - 1 ? "else" : (i == 0 ? "if (" : "else if (") + test + ")";
                text.block(head, () -> code(code, times * code.threads().size()));
            }
        }
    }

    /** Whether a stretch is a static loop that gcc inlined. A short one beside loops or tasks is their set-up. */
    private boolean isLikelyLoop(Node stretch, Node region) {
        double time = stretch.total() / (double) stretch.visits;
        if (!((Node.Region) region.detail).gcc() || time < 1e3 || holds(stretch, Kind.TASKS)) return false;
        return time > 100e3 || shareOfRegion(stretch) > 0.1 || !(holds(region, Kind.LOOP) || holds(region, Kind.TASKS));
    }

    private static boolean holds(Node node, Kind kind) {
        return node.kind == kind || node.body.stream().anyMatch(child -> holds(child, kind));
    }

    private void sameOnEveryThread(Node stretch, Node code, double times) {
        int threads = code.threads().size();
        double[] totals = Rows.resample(profiles.stretch(stretch.detail).rows(), threads);
        double locked = code.insideConstructs() / Math.max(1, code.total()) * Rows.sum(totals) / threads;
        double[] rows =
                Arrays.stream(totals).map(total -> Math.max(0, total - locked)).toArray();
        double early = code.body.stream().mapToDouble(node -> node.before).sum();
        double mean = (early + code.work) / times / threads;
        // Plain code can be gathered into one time for each thread only around locks that are each taken once.
        boolean gathers = code.body.stream().allMatch(node -> node.kind == Kind.MUTEX && node.visits == code.visits);
        if (!gathers || mean < 100 * NEGLIGIBLE_NS || Rows.unevenness(totals) < 0.1) {
            code(code, times * threads);
            return;
        }
        String row = "omp_get_thread_num() < " + threads + " ? omp_get_thread_num() : " + (threads - 1);
        String plain = "work(" + costs.lookUp("threads", stretch.detail, rows, mean, row) + ");";
        if (early > code.work) text.line(plain);
        code.body.forEach(lock -> mutex(lock, times * threads));
        if (early <= code.work) text.line(plain);
    }
}
