package io.github.ompsim.testkit;

import io.github.ompsim.profile.Profile;
import io.github.ompsim.testkit.internal.FixedMachine;
import io.github.ompsim.testkit.internal.Lists;
import io.github.ompsim.testkit.internal.MachineKeys;
import io.github.ompsim.testkit.internal.Snippet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Grows one case, by putting statements at random places and keeping those that the rules allow. */
final class CaseBuilder {
    private static final int ATTEMPTS = 12;
    private static final int WIDE_TURNS = 3;
    private static final int LARGEST_ROUNDS = 2;

    private final SplittableRandom random;
    private final Set<Feature> allowed;
    private final @Nullable FixedMachine fixed;
    private final int mostDevices;

    /** Seeds the choice of clauses that this program uses often, so that constructs with the same clause interact. */
    private final int clauseSeed;

    private Node main = Node.simplest(Construct.MAIN);

    CaseBuilder(SplittableRandom random, Set<Feature> allowed, @Nullable FixedMachine fixed) {
        this.fixed = fixed;
        mostDevices = fixed == null ? Integer.MAX_VALUE : fixed.machine().gpus().size();
        this.random = random;
        this.allowed = new HashSet<>(allowed);
        if (random.nextInt(4) > 0) this.allowed.remove(Feature.LLVM_FAULT);
        clauseSeed = random.nextInt();
    }

    CaseSpec grow(int constructs, Profile profile) {
        List<Construct> preferred = new ArrayList<>();
        List<List<Construct>> all = ConstructGroups.of(allowed);
        for (int groups = 1 + random.nextInt(3); groups > 0; groups--) preferred.addAll(pick(all));
        for (int added = 0, failures = 0; added < constructs && failures < ATTEMPTS * constructs; ) {
            // If few features are allowed, none of the preferred constructs may fit.
            Construct construct = pick(failures < constructs ? preferred : pick(all));
            if (add(construct)) added++;
            else failures++;
        }
        fillWithWork();
        OptionalLong shuffle = random.nextInt(3) == 0 ? OptionalLong.empty() : OptionalLong.of(random.nextInt(1000));
        List<Snippet> machine = fixed == null ? MachineKeys.draw(random) : List.of();
        return withDevices(new CaseSpec(main, variables(), machine, fixed, profile, random.nextInt(1000), shuffle));
    }

    /**
     * A small program, and with it either a call of a {@link StressFunction} or a very large default team. These take turns, and
     * in the first rounds have their largest size.
     */
    CaseSpec growLarge(long turn, int constructs, Profile profile) {
        allowed.remove(Feature.HOST_FALLBACK);
        List<StressFunction> stresses = Stream.of(StressFunction.values())
                .filter(stress -> allowed.containsAll(stress.features()))
                .toList();
        int wide = allowed.contains(Feature.PARALLEL) ? WIDE_TURNS : 0;
        int round = wide + stresses.size();
        if (round == 0) return grow(constructs, profile);
        Function<String, Snippet> sized =
                turn / round < LARGEST_ROUNDS ? Snippet::largest : template -> Snippet.draw(template, random);
        int place = (int) (turn % round);
        if (place < wide) return wide(constructs, profile, sized);
        StressFunction stress = stresses.get(place - wide);
        main = main.withBody(List.of(new Node(Construct.CALL, sized.apply(stress.call()), List.of(), List.of())));
        CaseSpec large = grow(constructs, profile);
        return stress == StressFunction.TARGET_ON_EACH_DEVICE && fixed == null
                ? large.withMachine(MachineKeys.withManyGpus(large.machine(), sized))
                : large;
    }

    private CaseSpec wide(int constructs, Profile profile, Function<String, Snippet> sized) {
        // These would multiply the threads.
        allowed.removeAll(List.of(Feature.NESTED_PARALLEL, Feature.TEAMS, Feature.TARGET));
        main = main.withBody(List.of(Node.simplest(Construct.PARALLEL)));
        CaseSpec small = grow(constructs, profile);
        return small.withVariables(Variables.withManyThreads(small.variables(), sized));
    }

    /** One thread runs a detached task while another works towards fulfilling its event. */
    CaseSpec growRace(Profile profile) {
        Node task = new Node(
                Construct.DETACH,
                Snippet.draw(Construct.DETACH.template, random),
                List.of(),
                List.of(Node.simplest(Construct.WORK)));
        main = main.withBody(List.of(Node.simplest(Construct.PARALLEL)
                .withBody(List.of(Node.simplest(Construct.SINGLE).withBody(List.of(task))))));
        List<Snippet> machine = fixed == null ? MachineKeys.SIMPLEST : List.of();
        return new CaseSpec(main, List.of(), machine, fixed, profile, 0, OptionalLong.of(random.nextInt(1000)));
    }

    private boolean add(Construct construct) {
        if (Stream.generate(() -> Snippet.draw(construct.template, random))
                .limit(2)
                .noneMatch(this::isAllowed)) return false;
        boolean nestFirst = random.nextInt(main.body.isEmpty() ? 2 : 5) == 0;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Node node = draw(construct, List.of());
            if (nestFirst ? attempt < ATTEMPTS / 2 : attempt >= ATTEMPTS / 2)
                node = inside(pick(ConstructGroups.usualParents(construct)), node);
            List<Place> places = Place.all(main).stream()
                    .filter(place -> place.node().construct.hasBody())
                    .toList();
            if (insert(node, pick(places))) return true;
        }
        return false;
    }

    private Node inside(List<Construct> chain, Node innermost) {
        Node node = innermost;
        for (int i = chain.size() - 1; i >= 0; i--) {
            Construct inner = node.construct;
            node = draw(chain.get(i), List.of(node));
            if (inner == Construct.ORDERED) node = with(node, Snippet.simplest(Clauses.ORDERED.get(0)));
            if (inner == Construct.DOACROSS) node = with(node, Snippet.simplest(Clauses.ORDERED.get(1)));
        }
        return node;
    }

    private boolean insert(Node node, Place place) {
        List<Node> body = place.node().body;
        Node grown = place.replacedBy(List.of(
                place.node().withBody(Lists.spliced(body, random.nextInt(body.size() + 1), 0, List.of(node)))));
        if (!allowed.containsAll(CaseSpec.features(grown))
                || !Rules.allow(grown)
                || CaseSpec.devicesNeeded(grown) > mostDevices) return false;
        main = grown;
        return true;
    }

    private Node draw(Construct construct, List<Node> body) {
        Node node = new Node(construct, Snippet.draw(construct.template, random), List.of(), body);
        for (String template : construct.clauses) {
            boolean favourite = new SplittableRandom(clauseSeed + template.hashCode()).nextInt(4) == 0;
            if (random.nextInt(100) >= (favourite ? 60 : 12)) continue;
            Snippet clause = Snippet.draw(template, random);
            if (isAllowed(clause)) node = with(node, clause);
        }
        return node;
    }

    /** Adds a clause. It replaces one of the same name, unless several are allowed. */
    private static Node with(Node node, Snippet clause) {
        List<Snippet> clauses = new ArrayList<>(node.clauses);
        clauses.removeIf(other -> key(other).equals(key(clause)));
        clauses.add(clause);
        return node.withClauses(clauses);
    }

    private static String key(Snippet clause) {
        String text = clause.text();
        if (text.startsWith("map(")) return text.substring(text.lastIndexOf(" : "));
        return text.startsWith("depend(") && !text.contains("all_memory")
                ? text.substring(text.indexOf(':'))
                : text.split("\\(")[0];
    }

    /** Adds a call of {@code work} to most empty bodies, and to a few others. */
    private void fillWithWork() {
        // From the end, so that an insertion moves no place that is yet to come.
        for (int i = Place.all(main).size() - 1; i >= 0; i--) {
            Place place = Place.all(main).get(i);
            Node node = place.node();
            if (!node.construct.hasBody()) continue;
            int statements = node.is("sections")
                    ? random.nextInt(4)
                    : random.nextInt(100) < (node.body.isEmpty() ? 75 : 25) ? 1 : 0;
            for (int attempt = 0; statements > 0 && attempt < ATTEMPTS; attempt++) {
                if (insert(draw(Construct.WORK, List.of()), Place.all(main).get(i))) statements--;
            }
        }
    }

    private List<Snippet> variables() {
        return Variables.draw(CaseSpec.features(main), random).stream()
                .filter(this::isAllowed)
                .filter(variable -> mostDevices > 1 || !variable.text().equals(Variables.SECOND_DEVICE))
                .filter(variable -> allowed.contains(Feature.LLVM_FAULT)
                        || !LlvmFaults.breaksHiddenHelpers(main, List.of(variable)))
                .toList();
    }

    private CaseSpec withDevices(CaseSpec drawn) {
        int needed = drawn.devicesNeeded();
        boolean none = needed == 0
                && allowed.contains(Feature.HOST_FALLBACK)
                && drawn.features().contains(Feature.TARGET)
                && random.nextInt(30) == 0;
        CaseSpec equipped = fixed != null
                ? drawn
                : drawn.withMachine(MachineKeys.withGpus(
                        drawn.machine(), none ? 0 : Math.max(needed, random.nextInt(8) == 0 ? 3 : 1)));
        return needed == 0
                ? equipped
                : equipped.withVariables(drawn.variables().stream()
                        .filter(variable -> !variable.text().equals(Variables.NO_DEVICE))
                        .toList());
    }

    private boolean isAllowed(Snippet snippet) {
        return allowed.containsAll(FeaturePatterns.in(snippet.text()));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
