package io.github.ompsim.testkit;

import static io.github.ompsim.testkit.Clauses.join;
import static io.github.ompsim.testkit.Lifetime.ALLOCATION;
import static io.github.ompsim.testkit.Lifetime.ASSOCIATION;
import static io.github.ompsim.testkit.Lifetime.EVENT;
import static io.github.ompsim.testkit.Lifetime.HELD_LOCK;
import static io.github.ompsim.testkit.Lifetime.HELD_NEST_LOCK;
import static io.github.ompsim.testkit.Lifetime.LOCK_OBJECT;
import static io.github.ompsim.testkit.Lifetime.MAPPING;
import static io.github.ompsim.testkit.Lifetime.RETAKEN_LOCK;
import static io.github.ompsim.testkit.Lifetime.TESTED_LOCK;
import static io.github.ompsim.testkit.Lifetime.across;
import static io.github.ompsim.testkit.Lifetime.pairs;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The kinds of statement, each with the template of its {@link Snippet} and of the clauses that it takes.
 *
 * <p>In a template, {@code %} stands for the clauses, {@code @} for the body as one statement and {@code ...} for the
 * body's statements in line. {@code $i} is a new loop variable and {@code $o} that of the loop outside. {@code $v},
 * {@code $e}, {@code $p} and {@code $d} are an integer, an event, a pointer and an array that no other statement has. A
 * capital, as in {@code $P}, is a second one.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
enum Construct {
    MAIN("int main(void) {\n...\n}"),
    WORK(
            "work(`US|US|US|US|0|2 * US|2 * US|5 * US|$o * US|$o * US|omp_get_thread_num() * US|uniform(0, 3) * US|exponential(US)`);"),
    COMPUTE("compute(`0|1000`, `1000|4000`);"),
    STORE("a[0] = 1;"),
    /** Its text is the call of a {@link StressFunction}. */
    CALL(""),
    POLL("for (double end = omp_get_wtime() + 1e-6; omp_get_wtime() < end;) {}"),
    REPEAT("for (int $i = 0; $i < `2|2|3`; $i++) @"),
    BRANCH("if (omp_get_thread_num() `== 0|== 1|> 0`) @"),
    SETTER(
            "omp_set_`num_threads(2)|num_threads(5)|max_active_levels(2)|schedule(omp_sched_dynamic, 2)|num_teams(2)|default_device(1)`;"),
    CONTROL_TOOL("omp_control_tool(omp_control_tool_`flush|pause|start|end|end`, 0, 0);"),
    ERROR("#pragma omp error at(execution) severity(warning) message(\"note\")"),

    PARALLEL(block("parallel"), Clauses.PARALLEL),
    FOR(loop("for"), join(Clauses.LOOP, Clauses.ORDERED, List.of(Clauses.NOWAIT))),
    PARALLEL_FOR(loop("parallel for"), join(Clauses.PARALLEL, Clauses.LOOP, Clauses.ORDERED)),
    FOR_SIMD(loop("for simd"), join(Clauses.SCHEDULES, List.of(Clauses.NOWAIT))),
    PARALLEL_LOOP(loop("parallel loop"), List.of(Clauses.NUM_THREADS)),
    ORDERED(block("ordered")),
    DOACROSS("#pragma omp ordered depend(sink : $o - `1|1|2`)\n...\n#pragma omp ordered depend(source)"),
    SECTIONS(block("sections"), List.of(Clauses.NOWAIT, Clauses.REDUCTION)),
    PARALLEL_SECTIONS(block("parallel sections"), Clauses.PARALLEL),
    SINGLE(block("single"), List.of(Clauses.NOWAIT, "copyprivate(own)")),
    SCOPE(block("scope"), List.of(Clauses.NOWAIT, Clauses.REDUCTION)),
    MASKED(block("masked"), List.of("filter(`0|1|1`)")),
    MASTER(block("master")),
    BARRIER("#pragma omp barrier"),

    TEAMS(block("teams"), join(Clauses.TEAMS, List.of(Clauses.REDUCTION))),
    DISTRIBUTE(loop("distribute"), Clauses.DISTRIBUTE),
    DISTRIBUTE_FOR(
            loop("distribute parallel for"), join(Clauses.DISTRIBUTE, Clauses.SCHEDULES, List.of(Clauses.NUM_THREADS))),
    TEAMS_FOR(
            loop("teams distribute parallel for"),
            join(Clauses.TEAMS, Clauses.DISTRIBUTE, Clauses.SCHEDULES, List.of(Clauses.REDUCTION))),

    CRITICAL(block("critical")),
    NAMED_CRITICAL(block("critical`(name)|(hot) hint(omp_sync_hint_contended)`")),
    LOCK("omp_set_lock(&lock);\n...\nomp_unset_lock(&lock);"),
    NEST_LOCK("omp_set_nest_lock(&nest);\n...\nomp_unset_nest_lock(&nest);"),
    TEST_LOCK("if (omp_test_lock(&lock)) {\n...\nomp_unset_lock(&lock);\n}"),
    TEST_NEST_LOCK("if (omp_test_nest_lock(&nest)) {\n...\nomp_unset_nest_lock(&nest);\n}"),
    HINTED_LOCK(
            "omp_lock_t $p;\nomp_init_lock_with_hint(&$p, omp_sync_hint_`uncontended|contended`);\nomp_destroy_lock(&$p);"),
    ATOMIC("#pragma omp atomic%\ncount++;", List.of("`seq_cst|release|relaxed`", Clauses.HINT)),
    FLUSH("#pragma omp flush"),

    TASK(block("task"), join(Clauses.TASK, Clauses.DEPENDENCES)),
    DETACH(
            detached("@\n`|work(US);\n|work(2 * US);\n`omp_fulfill_event($e);"),
            join(Clauses.TASK, List.of(Clauses.DEPEND))),
    DETACH_BY_TASK(
            detached("@\n#pragma omp task\nomp_fulfill_event($e);"), join(Clauses.TASK, List.of(Clauses.DEPEND))),
    DETACH_BY_ITSELF(detached("{\nomp_fulfill_event($e);\n...\n}"), join(Clauses.TASK, List.of(Clauses.DEPEND))),
    TASKLOOP(
            loop("taskloop"),
            join(
                    Clauses.TASK,
                    List.of(
                            "`grainsize|num_tasks`(`||strict : ``1|2|3`)",
                            "nogroup",
                            Clauses.COLLAPSE,
                            Clauses.REDUCTION))),
    TASKWAIT("#pragma omp taskwait"),
    TASKWAIT_DEPEND("#pragma omp taskwait depend(`in|inout|out` : x)%", List.of(Clauses.NOWAIT)),
    TASKGROUP(block("taskgroup")),
    TASKYIELD("#pragma omp taskyield"),

    CANCEL_PARALLEL(cancel("parallel"), List.of(Clauses.IF)),
    CANCEL_FOR(cancel("for"), List.of("if($o == `0|1|2`)")),
    CANCEL_SECTIONS(cancel("sections"), List.of(Clauses.IF)),
    CANCEL_TASKGROUP(cancel("taskgroup"), List.of(Clauses.IF)),

    TARGET(block("target"), Clauses.TARGET),
    TARGET_TEAMS(block("target teams"), join(Clauses.TARGET, Clauses.TEAMS)),
    TARGET_FOR(
            loop("target teams distribute parallel for"),
            join(Clauses.TARGET, Clauses.TEAMS, Clauses.DISTRIBUTE, List.of(Clauses.REDUCTION))),
    TARGET_LOCAL(
            "double $d[2] = {0};\n#pragma omp target%\n$d[0] = 1;", List.of(Clauses.DEVICE, "map(`from|tofrom` : $d)")),
    TARGET_DATA(
            "#pragma omp target data map(`to : b[1:2]|to : b[1:2]|to : a|tofrom : a|from : a`)%\n@",
            List.of(Clauses.DEVICE, Clauses.IF)),
    TARGET_PRESENT(
            "#pragma omp target data map(to : a)%\n#pragma omp target map(present, to : a)%\n@",
            List.of(Clauses.DEVICE)),
    TARGET_UPDATE(
            "#pragma omp target update `to|from`(a)%", List.of(Clauses.DEVICE, Clauses.IF, "depend(`in|out` : x)")),
    TARGET_UPDATE_NOWAIT("#pragma omp target update `to|from`(c) depend(inout : c) nowait%", List.of(Clauses.DEVICE)),
    ENTER_EXIT(enterExit("`to|alloc` : a", "`from|release|delete` : a"), List.of(Clauses.DEVICE, Clauses.IF)),
    ENTER_EXIT_SHARED(enterExit("`to|alloc` : b[1:2]", "release : b[1:2]"), List.of(Clauses.DEVICE)),
    ENTER_EXIT_NOWAIT(
            enterExit("to : c) nowait depend(inout : c", "`from|release` : c) nowait depend(inout : c"),
            List.of(Clauses.DEVICE)),
    ALLOC(allocated(0, "...")),
    ALLOC_ON_SECOND(allocated(1, "...")),
    MEMCPY(allocated(0, "omp_target_memcpy($p, b, 8, 0, 0, 0, omp_get_initial_device());")),
    MEMCPY_BACK("double $d[2];\n" + allocated(0, "omp_target_memcpy($d, $p, 8, 0, 0, omp_get_initial_device(), 0);")),
    ASSOCIATE("double $d[2];\n"
            + allocated(0, "omp_target_associate_ptr($d, $p, 16, 0, 0);\nomp_target_disassociate_ptr($d, 0);")),
    MEMSET(allocated(0, "omp_target_memset($p, 1, 16, 0);")),
    MEMSET_ASYNC(allocated(0, "omp_target_memset_async($p, 1, 16, 0, 0, 0);\n#pragma omp taskwait")),
    MEMCPY_RECT(rectangle("", ");")),
    MEMCPY_RECT_ASYNC(rectangle("_async", ", 0, 0);\n#pragma omp taskwait")),

    // From here on, each has a Lifetime that overlaps another, or a region, without nesting.
    OVERLAPPING_LOCKS(pairs("...", HELD_LOCK, HELD_NEST_LOCK, TESTED_LOCK, RETAKEN_LOCK)),
    OVERLAPPING_LOCK_OBJECTS(pairs("...", LOCK_OBJECT)),
    OVERLAPPING_DATA(pairs("...", MAPPING, ALLOCATION, ASSOCIATION)),
    /** It has no body, which might wait for the tasks. */
    OVERLAPPING_EVENTS(pairs("work(US);", EVENT)),
    ACROSS_CRITICAL(across("#pragma omp critical(edge)\n@", HELD_LOCK, HELD_NEST_LOCK)),
    ACROSS_TASKGROUP(across("#pragma omp taskgroup\n@", HELD_LOCK, HELD_NEST_LOCK, MAPPING)),
    ACROSS_SCOPE(across("#pragma omp scope\n@", HELD_LOCK, HELD_NEST_LOCK)),
    ACROSS_TARGET_DATA("double $D[2] = {0};\n"
            + across("#pragma omp target data map(to : $D)\n@", MAPPING, ALLOCATION, HELD_LOCK)),
    ACROSS_TASK(across("#pragma omp task default(shared)\n@\n#pragma omp taskwait", LOCK_OBJECT, MAPPING, ALLOCATION)),
    ACROSS_THREADS(across(
            "#pragma omp parallel num_threads(2)\nif (omp_get_thread_num() == omp_get_num_threads() - 1) @",
            LOCK_OBJECT,
            MAPPING,
            ALLOCATION));

    private static final Pattern LEAVES =
            Pattern.compile("#pragma omp (?!cancel|target (?:data|enter|exit|update))([a-z ]+)");

    final String template;
    final List<String> clauses;

    Construct(String template) {
        this(template, List.of());
    }

    Construct(String template, List<String> clauses) {
        this.template = template;
        this.clauses = clauses;
    }

    boolean hasBody() {
        return template.contains("@") || template.contains("...");
    }

    /** The leaf constructs of its directive. Empty for a routine, a cancel or a data construct. */
    List<String> leaves() {
        Matcher directive = LEAVES.matcher(template);
        return directive.find() ? List.of(directive.group(1).split(" ")) : List.of();
    }

    boolean overlaps() {
        return compareTo(OVERLAPPING_LOCKS) >= 0;
    }

    /** Whether the encountering task, and no other, runs its body. */
    boolean isTransparent() {
        return switch (this) {
            case REPEAT,
                    TASKGROUP,
                    TARGET_DATA,
                    ENTER_EXIT,
                    ENTER_EXIT_SHARED,
                    ENTER_EXIT_NOWAIT,
                    ALLOC,
                    ALLOC_ON_SECOND -> true;
            default -> false;
        };
    }

    /** What it can be made into when a case shrinks. */
    List<Construct> plainer() {
        return switch (this) {
            case PARALLEL_FOR -> List.of(PARALLEL, FOR);
            case PARALLEL_SECTIONS -> List.of(PARALLEL, SECTIONS);
            case PARALLEL_LOOP -> List.of(PARALLEL, PARALLEL_FOR);
            case TEAMS_FOR -> List.of(PARALLEL, TEAMS, PARALLEL_FOR);
            case DISTRIBUTE_FOR -> List.of(PARALLEL, PARALLEL_FOR, DISTRIBUTE);
            case TEAMS -> List.of(PARALLEL);
            case FOR_SIMD -> List.of(FOR);
            case SECTIONS -> List.of(SINGLE);
            case NAMED_CRITICAL, LOCK, NEST_LOCK -> List.of(CRITICAL);
            case TEST_LOCK -> List.of(LOCK);
            case TEST_NEST_LOCK -> List.of(NEST_LOCK, TEST_LOCK);
            case TASKLOOP, DETACH -> List.of(TASK);
            case DETACH_BY_TASK, DETACH_BY_ITSELF -> List.of(TASK, DETACH);
            case TARGET_TEAMS, TARGET_FOR, TARGET_LOCAL, TARGET_DATA, TARGET_PRESENT -> List.of(TARGET);
            case ENTER_EXIT, ENTER_EXIT_SHARED, ENTER_EXIT_NOWAIT -> List.of(TARGET, TARGET_DATA);
            case ALLOC_ON_SECOND, ASSOCIATE -> List.of(ALLOC);
            case MEMCPY, MEMCPY_BACK -> List.of(TARGET, ALLOC);
            case MEMSET, MEMCPY_RECT -> List.of(ALLOC, MEMCPY, MEMCPY_BACK);
            case MEMSET_ASYNC -> List.of(ALLOC, TASKWAIT, MEMSET);
            case MEMCPY_RECT_ASYNC -> List.of(ALLOC, TASKWAIT, MEMCPY_RECT);
            case OVERLAPPING_LOCKS -> List.of(LOCK, NEST_LOCK, TEST_LOCK);
            case OVERLAPPING_DATA -> List.of(TARGET, ENTER_EXIT, ALLOC, ASSOCIATE);
            case OVERLAPPING_EVENTS -> List.of(TASK, DETACH);
            case ACROSS_CRITICAL -> List.of(CRITICAL, LOCK);
            case ACROSS_TASKGROUP -> List.of(TASKGROUP, LOCK, ENTER_EXIT);
            case ACROSS_SCOPE -> List.of(SCOPE, LOCK);
            case ACROSS_TARGET_DATA -> List.of(TARGET, TARGET_DATA, ALLOC);
            case ACROSS_TASK -> List.of(TASK, TASKWAIT, ENTER_EXIT, ALLOC);
            case ACROSS_THREADS -> List.of(PARALLEL, ENTER_EXIT, ALLOC);
            case COMPUTE, POLL -> List.of(WORK);
            default -> List.of();
        };
    }

    private static String block(String directive) {
        return "#pragma omp " + directive + "%\n@";
    }

    private static String loop(String directive) {
        return "#pragma omp " + directive
                + "%\nfor (int $i = 0; $i < `1|2|2|3|4|5|8|13|30|0`; `$i++|$i++|$i++|$i += 2`) @";
    }

    private static String cancel(String construct) {
        return "#pragma omp `cancel|cancel|cancellation point` " + construct + "%";
    }

    private static String detached(String rest) {
        return "omp_event_handle_t $e;\n#pragma omp task detach($e)%\n" + rest;
    }

    private static String enterExit(String enter, String exit) {
        return "#pragma omp target enter data map(" + enter + ")%\n...\n#pragma omp target exit data map(" + exit
                + ")%";
    }

    /** Two rows of one element, to the device or from it. */
    private static String rectangle(String suffix, String end) {
        String box = ", 8, 2, $D, $P, $P, $D, $D, ";
        String host = "omp_get_initial_device()";
        return "double $d[2] = {0};\nsize_t $D[2] = {2, 1}, $P[2] = {0, 0};\n"
                + allocated(
                        0,
                        "omp_target_memcpy_rect" + suffix + "(`$p, $d" + box + "0, " + host + "|$d, $p" + box + host
                                + ", 0`" + end);
    }

    private static String allocated(int device, String use) {
        return "void *$p = omp_target_alloc(16, " + device + ");\n" + use + "\nomp_target_free($p, " + device + ");";
    }
}
