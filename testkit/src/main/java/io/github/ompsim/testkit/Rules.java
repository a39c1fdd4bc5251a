package io.github.ompsim.testkit;

import java.util.List;

/** What keeps a program conforming, free of races and deadlocks, and short to run. */
final class Rules {
    /** The most times that a statement may run, by a rough count. */
    private static final int MOST_RUNS = 250;

    private static final int DEFAULT_TEAM = 4;

    /** Clauses that exclude each other. */
    private static final List<List<String>> CONFLICTS = List.of(
            List.of("ordered", "nonmonotonic"),
            List.of("ordered(1)", "collapse"),
            List.of("ordered(1)", "+= 2"),
            List.of("copyprivate", "nowait"),
            List.of("detach", "mergeable"),
            List.of("nogroup", "reduction"),
            List.of("reduction", "lastprivate"),
            List.of("cancellation point", " if("),
            List.of("firstprivate(b)", "b[1:2]"));

    private Rules() {}

    static boolean allow(Node main) {
        // clang cannot link a threadprivate variable into a program that offloads.
        if (main.contains(node -> node.has("(own)")) && main.contains(node -> node.has("target"))) return false;
        return Place.all(main).stream().skip(1).allMatch(Rules::allow);
    }

    private static boolean allow(Place place) {
        Node node = place.node();
        return (node.body.isEmpty() || node.construct.hasBody())
                && CONFLICTS.stream().noneMatch(pair -> node.has(pair.get(0)) && node.has(pair.get(1)))
                && (!node.has("$o") || place.isInside(outer -> outer.has("$i")))
                && fitsRegion(place)
                && nests(place)
                && survivesCancellation(place)
                && Hazards.cannotDeadlock(place)
                && Hazards.cannotRace(place)
                && runs(place) <= MOST_RUNS;
    }

    /** The regions that take only a few kinds of statement. */
    private static boolean fitsRegion(Place place) {
        Node node = place.node();
        boolean plain = node.construct == Construct.COMPUTE || (node.construct == Construct.WORK && !node.has("omp_"));
        if (place.isInside(outer -> outer.is("simd", "loop"))) return plain;
        // An untied task may move, and LLVM gives a lock to a thread.
        if (node.construct.overlaps() && place.isInside(outer -> outer.is("teams", "target") || outer.has("untied")))
            return false;
        Node region = place.nearest(outer -> outer.is("teams", "parallel")).node();
        if (region.is("teams") && !region.is("parallel") && !plain && !node.is("parallel", "distribute")) return false;
        if (node.has("(own)") && place.isInside(outer -> outer.is("teams") || outer.has("untied"))) return false;
        // clang cannot compile a scheduling point in such a region of an untied task.
        if ((node.is("taskgroup") || node.has("target data")) && place.isCloselyInside(outer -> outer.has("untied")))
            return false;
        if (place.isInside(outer -> outer.is("target"))) {
            return !node.is("target", "teams")
                    && (node.construct == Construct.WORK
                            || node.construct == Construct.STORE
                            || plain
                            || node.is("parallel", "distribute", "for", "single", "barrier", "masked"));
        }
        // Locks and devices are for the program's own contention group.
        return !(node.has("_lock") || node.has("target")) || !place.isInside(outer -> outer.is("teams"));
    }

    /** OpenMP 5.2, section 17.1. */
    private static boolean nests(Place place) {
        Node node = place.node();
        Node parent = place.outer().node();
        if (node.is("teams")) return node.is("target") || !place.isInside(outer -> outer.construct != Construct.REPEAT);
        if (node.is("distribute")) return parent.is("teams") && !parent.is("distribute");
        if (isForWholeTeam(node)) {
            Construct binding =
                    place.nearest(outer -> !outer.construct.isTransparent()).node().construct;
            return binding == Construct.MAIN || binding == Construct.PARALLEL;
        }
        Node owner = place.nearest(outer -> outer.construct != Construct.BRANCH).node();
        return switch (node.construct) {
            case MASKED, MASTER ->
                !place.isCloselyInside(
                        outer -> outer.is("for", "sections", "single", "scope", "task", "taskloop", "target"));
            case ORDERED -> parent.is("for") && parent.has("ordered") && !parent.has("ordered(") && isOnlyOne(place);
            case DOACROSS -> parent.is("for") && parent.has("ordered(") && isOnlyOne(place);
            case CANCEL_PARALLEL -> owner.construct == Construct.PARALLEL && !owner.has("reduction");
            case CANCEL_FOR ->
                (owner.construct == Construct.FOR || owner.construct == Construct.PARALLEL_FOR)
                        && mayBeCancelled(owner);
            case CANCEL_SECTIONS -> owner.is("sections") && mayBeCancelled(owner);
            case CANCEL_TASKGROUP ->
                owner.construct == Construct.TASK && place.isCloselyInside(outer -> outer.is("taskgroup"));
            case SETTER -> parent.construct == Construct.MAIN;
            case CONTROL_TOOL -> !node.has("_end") || parent.construct == Construct.MAIN;
            case BRANCH -> place.isInside(outer -> outer.is("parallel"));
            default -> true;
        };
    }

    /** Whether every thread of a team must meet it. */
    static boolean isForWholeTeam(Node node) {
        return node.is("for", "sections", "single", "scope", "barrier") && !node.is("parallel");
    }

    private static boolean isOnlyOne(Place place) {
        return place.outer().node().body.stream()
                        .filter(other -> other.construct == place.node().construct)
                        .count()
                == 1;
    }

    private static boolean mayBeCancelled(Node work) {
        return !work.has("nowait") && !work.has("ordered") && !work.has("reduction") && !work.has("lastprivate");
    }

    /** Nothing may wait for a thread that has left a cancelled region, or for a task that has been discarded. */
    private static boolean survivesCancellation(Place place) {
        Node node = place.node();
        if (node.has("detach") || node.has("target enter") || node.construct.overlaps())
            return !place.isInside(outer -> outer.is("parallel", "taskgroup") && outer.contains(Rules::discardsTasks));
        if (!isForWholeTeam(node)) return true;
        Node region =
                place.nearest(outer -> outer.construct == Construct.PARALLEL).node();
        if (region.construct == Construct.MAIN
                || !region.contains(inner -> inner.construct == Construct.CANCEL_PARALLEL)) return true;
        return mayBeCancelled(node)
                && !node.has("copyprivate")
                && !place.isCloselyInside(
                        outer -> outer.construct.isTransparent() && outer.construct != Construct.REPEAT);
    }

    private static boolean discardsTasks(Node node) {
        return node.construct == Construct.CANCEL_PARALLEL || node.construct == Construct.CANCEL_TASKGROUP;
    }

    private static long runs(Place place) {
        Node node = place.node();
        long runs = place.parent() == null ? 1 : runs(place.outer());
        if (node.construct == Construct.PARALLEL && !node.has("num_threads")) runs *= DEFAULT_TEAM;
        if (node.construct == Construct.SINGLE) return Math.max(1, runs / 2);
        return runs * node.multiplier();
    }
}
