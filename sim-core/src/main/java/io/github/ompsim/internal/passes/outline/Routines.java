package io.github.ompsim.internal.passes.outline;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Library;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import io.github.ompsim.ompt.CodePointer;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lowers one call of an {@code omp_*} routine, whose arguments are already lowered. */
final class Routines {
    private static final double PICOS_PER_SECOND = 1e12;
    private static final double TICK_SECONDS = 1e-9;
    /** {@code omp_default_mem_alloc}. It serves for every allocator that is made without pinning. */
    private static final long DEFAULT_ALLOCATOR = 1;

    /** LLVM's {@code llvm_omp_target_host_mem_alloc}, which serves for the others. */
    private static final long PINNED_ALLOCATOR = 100;

    /** {@code omp_atk_pinned}. */
    private static final long PINNED_TRAIT = 7;

    /** {@code omp_initial_device}. */
    private static final long INITIAL_DEVICE = -1;

    private static final long PAUSE_STOP_TOOL = 3;

    private static final Set<Routine> NOT_IN_C = Set.of(
            Routine.NEW_EVENT,
            Routine.ADD_DEPENDENCE,
            Routine.NATIVE_THREAD,
            Routine.IS_HOST,
            Routine.PROCESSOR,
            Routine.TIMER,
            Routine.STOP_TOOL);

    private final Outliner outliner;
    private final String name;
    private final List<Expr> arguments;
    private final Code code;
    private final CodePointer place;

    Routines(Outliner outliner, Position at, String name, List<Expr> arguments) {
        this.outliner = outliner;
        this.name = name;
        this.arguments = arguments;
        code = new Code(at);
        boolean label = name.equals(Library.LABEL);
        place = label ? outliner.label(((Expr.Text) arguments.get(0).uncast()).value(), at) : outliner.place(at);
    }

    Expr lower(Type result) {
        Expr value = code.cast(value(), result);
        return code.statements.isEmpty() ? value : new Expr.Sequence(List.copyOf(code.statements), value, code.at);
    }

    private Expr value() {
        return switch (name) {
            case "omp_get_wtime" -> code.op(Operator.DIVIDE, code.request(new Op.Clock(place)), real(PICOS_PER_SECOND));
            case Library.LABEL -> library(Scalar.LONG, List.of(code.whole(place.address())));
            case Library.CALL_TOOL, Library.CALL_TOOL_REAL -> {
                List<Expr> values = evaluated(arguments.size());
                code.run(code.request(new Op.Touch(place)));
                yield library(name.equals(Library.CALL_TOOL) ? Scalar.LONG : Scalar.DOUBLE, values);
            }
            case "omp_get_wtick" -> real(TICK_SECONDS);
            case "omp_init_lock" -> ask(Routine.INIT_LOCK, argument(0), code.whole(0));
            case "omp_init_nest_lock" -> ask(Routine.INIT_NEST_LOCK, argument(0), code.whole(0));
            case "omp_init_lock_with_hint" -> ask(Routine.INIT_LOCK, argument(0), argument(1));
            case "omp_init_nest_lock_with_hint" -> ask(Routine.INIT_NEST_LOCK, argument(0), argument(1));
            case "omp_get_schedule" -> {
                for (int i = 0; i < 2; i++)
                    code.set(Exprs.dereference(argument(i), code.at), ask(Routine.GET_SCHEDULE, code.whole(i)));
                yield code.whole(0);
            }
            case "omp_get_place_proc_ids" -> {
                Expr number = code.let("place", argument(0));
                yield fill(
                        argument(1),
                        ask(Routine.GET_PLACE_NUM_PROCS, number),
                        i -> ask(Routine.GET_PLACE_PROC_IDS, number, i));
            }
            case "omp_get_partition_place_nums" ->
                fill(argument(0), ask(Routine.GET_PARTITION_NUM_PLACES), i -> ask(Routine.GET_PARTITION_PLACE_NUMS, i));
            case "omp_target_is_accessible" -> {
                code.run(argument(0)).run(argument(1));
                yield isHostOrSharesMemory(code.let("device", argument(2)));
            }
            case "omp_target_memcpy", "omp_target_memcpy_async" -> copy(Routine.TARGET_MEMCPY, evaluated(7), 7);
            case "omp_target_memcpy_rect", "omp_target_memcpy_rect_async" ->
                copy(Routine.TARGET_MEMCPY_RECT, evaluated(11), 11);
            case "omp_target_memset", "omp_target_memset_async" -> {
                List<Expr> values = evaluated(4);
                Expr bytes = code.cast(values.get(2), Scalar.ULONG);
                Expr inPlace = outliner.dialect.openMp6() ? code.whole(1) : isHost(values.get(3));
                Expr size = code.let("size", code.choose(inPlace, code.cast(code.whole(1), Scalar.ULONG), bytes));
                Expr block = code.let("fill", outliner.library("malloc", Code.MEMORY, List.of(size), code.at));
                code.run(outliner.library("memset", Code.MEMORY, List.of(block, values.get(1), size), code.at));
                code.run(copy(Routine.TARGET_MEMSET, List.of(values.get(0), block, bytes, values.get(3)), 4));
                yield values.get(0);
            }
            case "omp_pause_resource_all" -> pause(argument(0), code.whole(1)).whole(0);
            case "omp_pause_resource" -> {
                List<Expr> values = evaluated(2);
                Expr device = values.get(1);
                pause(values.get(0), isHost(device));
                yield code.op(
                        Operator.OR,
                        code.op(Operator.LESS, device, code.whole(INITIAL_DEVICE)),
                        code.op(Operator.GREATER, device, ask(Routine.GET_INITIAL_DEVICE)));
            }
            case "omp_alloc" -> allocate("malloc", 1, size(0));
            case "omp_calloc" -> allocate("calloc", 2, size(0), size(1));
            case "omp_aligned_alloc" -> allocate("aligned_alloc", 2, size(0), size(1));
            case "omp_aligned_calloc" -> {
                code.run(argument(0));
                yield allocate("calloc", 3, size(1), size(2));
            }
            case "omp_realloc" -> {
                code.run(argument(3));
                yield allocate("realloc", 2, code.cast(argument(0), Code.MEMORY), size(1));
            }
            case "omp_free" -> {
                code.run(argument(1));
                yield outliner.library("free", Scalar.VOID, List.of(code.cast(argument(0), Code.MEMORY)), code.at);
            }
            case "omp_init_allocator" -> newAllocator();
            case "omp_destroy_allocator" -> code.run(argument(0)).whole(0);
            case "omp_get_default_allocator" -> defaultAllocator();
            case "omp_set_default_allocator" -> Exprs.assign(defaultAllocator(), argument(0), code.at);
            default -> ask(routine(), arguments.toArray(Expr[]::new));
        };
    }

    private Expr library(Type result, List<Expr> values) {
        return Exprs.library(name.substring("omp_".length()), result, code.at, values.toArray(Expr[]::new));
    }

    private Expr isHostOrSharesMemory(Expr device) {
        return outliner.requires("unified_shared_memory") ? code.whole(1) : isHost(device);
    }

    private Expr isHost(Expr device) {
        return ask(Routine.IS_HOST, device);
    }

    /** An asynchronous form has the count and the list of its depend objects after so many arguments. */
    private Expr copy(Routine routine, List<Expr> operands, int count) {
        boolean async = name.endsWith("_async");
        if (async) {
            Variable index = code.temporary("object", Scalar.LONG);
            Code add = new Code(code.at);
            Depend.addObject(
                    add.op(Operator.ADD, code.let("objects", argument(count + 1)), add.name(index)), place, add);
            code.repeat(index, code.let("count", argument(count)), add.block());
        }
        return ask(
                routine,
                Stream.concat(operands.stream(), Stream.of(code.whole(async ? 1 : 0)))
                        .toArray(Expr[]::new));
    }

    /** OpenMP lets a runtime keep its resources during a pause, so only the tools are stopped. */
    private Code pause(Expr kind, Expr onHost) {
        Expr stops = code.op(Operator.AND, code.op(Operator.EQUAL, kind, code.whole(PAUSE_STOP_TOOL)), onHost);
        return code.when(stops, new Code(code.at).run(ask(Routine.STOP_TOOL)).block());
    }

    private Routine routine() {
        return Stream.of(Routine.values())
                .filter(routine ->
                        !NOT_IN_C.contains(routine) && routine.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException(code.at, "the routine '" + name + "' is not supported"));
    }

    private Expr ask(Routine routine, Expr... operands) {
        return code.request(routine.isQuery() ? new Op.Query(place, routine) : new Op.Call(place, routine), operands);
    }

    private Expr fill(Expr array, Expr count, UnaryOperator<Expr> element) {
        Variable index = code.temporary("element", Scalar.LONG);
        Expr target = code.index(code.let("array", array), code.name(index));
        Stmt store =
                new Code(code.at).set(target, element.apply(code.name(index))).block();
        return code.repeat(index, code.let("count", count), store).whole(0);
    }

    /** Calls the C library, and pins the result if the allocator, which is the argument at this index, says so. */
    private Expr allocate(String function, int index, Expr... operands) {
        Expr given = code.let("allocator", code.cast(argument(index), Scalar.LONG));
        Expr pins =
                code.op(Operator.EQUAL, code.choose(given, given, defaultAllocator()), code.whole(PINNED_ALLOCATOR));
        Expr block = outliner.library(function, Code.MEMORY, List.of(operands), code.at);
        return outliner.library("pin.if", Code.MEMORY, List.of(block, code.cast(pins, Scalar.LONG)), code.at);
    }

    /** A trait is an {@code int} key and a {@code long} value, in 16 bytes. */
    private Expr newAllocator() {
        Expr count = code.run(argument(0)).let("count", code.cast(argument(1), Scalar.LONG));
        Expr words = code.let("traits", code.cast(argument(2), new Type.Pointer(Scalar.INT)));
        Expr handle = code.declare(code.temporary("allocator", Scalar.LONG), code.whole(DEFAULT_ALLOCATOR));
        Variable trait = code.temporary("trait", Scalar.LONG);
        Expr key = code.op(Operator.MULTIPLY, code.name(trait), code.whole(4));
        Expr pins = code.op(
                Operator.AND,
                code.op(Operator.EQUAL, code.index(words, key), code.whole(PINNED_TRAIT)),
                code.op(Operator.EQUAL, code.index(words, code.op(Operator.ADD, key, code.whole(2))), code.whole(1)));
        Stmt pin = new Code(code.at).set(handle, code.whole(PINNED_ALLOCATOR)).block();
        code.repeat(trait, count, new Code(code.at).when(pins, pin).block());
        return handle;
    }

    private Expr defaultAllocator() {
        return outliner.perThread("default.allocator", DEFAULT_ALLOCATOR, code.at);
    }

    private Expr size(int index) {
        return code.cast(argument(index), Scalar.ULONG);
    }

    private List<Expr> evaluated(int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> code.let("argument", argument(index)))
                .toList();
    }

    private Expr argument(int index) {
        if (index < arguments.size()) return arguments.get(index);
        throw new BadInputException(code.at, "'" + name + "' needs more arguments");
    }

    private Expr real(double value) {
        return new Expr.Real(value, Scalar.DOUBLE, code.at);
    }
}
