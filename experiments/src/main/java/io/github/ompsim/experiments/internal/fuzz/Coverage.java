package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.DependenceType;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TargetKind;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.testkit.Case;
import io.github.ompsim.testkit.Feature;
import io.github.ompsim.testkit.Trace;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The things that cases can reach, in groups. An item is named as {@code group/name}. */
enum Coverage {
    CONSTRUCTS,
    CALLBACKS,
    /** The values of enumerations in arguments. */
    KINDS,
    FLAGS,
    SHAPES;

    /** The bits of one kind of flags that the simulator can set: the lowest ones, and those from bit {@code high}. */
    private record Bits(String of, List<String> lowest, int high, List<String> higher) {
        Bits(String of, String lowest, int high, String higher) {
            this(of, words(lowest), high, words(higher));
        }

        private static List<String> words(String text) {
            return text.isEmpty() ? List.of() : List.of(text.split(" "));
        }

        Stream<String> names(long flags) {
            return Stream.concat(named(lowest, flags), named(higher, flags >>> high));
        }

        private Stream<String> named(List<String> names, long flags) {
            return IntStream.range(0, names.size())
                    .filter(bit -> (flags >>> bit & 1) != 0)
                    .mapToObj(bit -> of + ":" + names.get(bit));
        }
    }

    private static final Bits PARALLEL = new Bits("parallel", "invoker_program invoker_runtime", 30, "league team");
    private static final Bits TASK =
            new Bits("task", "initial implicit explicit target taskwait", 27, "undeferred untied final mergeable");
    private static final Bits CANCEL =
            new Bits("cancel", "parallel sections loop taskgroup activated detected discarded_task", 0, "");
    private static final Bits MAP = new Bits("map", "to from alloc release delete implicit always present", 0, "");

    /** Fortran's, the drafts' or other runtimes'. */
    private static final Set<Constant> NEVER_GIVEN =
            Set.of(SyncKind.BARRIER, WorkType.WORKSHARE, DispatchKind.ITERATION);

    private static final List<Field> NAMED = List.of(Field.TYPE, Field.KIND, Field.STATUS, Field.OP);

    /** All that the simulator has, outside the drafts. */
    List<String> names() {
        Stream<String> names = switch (this) {
            case CONSTRUCTS ->
                Stream.of(Feature.values())
                        .filter(feature -> feature != Feature.LLVM_FAULT)
                        .map(Feature::toString);
            case CALLBACKS ->
                Callback.values().stream()
                        .filter(callback -> callback != Callback.IDLE)
                        .map(Callback::name);
            case KINDS ->
                Stream.<Constant[]>of(
                                WorkType.values(),
                                DispatchKind.values(),
                                SyncKind.values(),
                                MutexKind.values(),
                                TaskStatus.values(),
                                DependenceType.values(),
                                TargetKind.values(),
                                DataOp.values())
                        .flatMap(Stream::of)
                        .filter(constant -> !NEVER_GIVEN.contains(constant))
                        .map(Coverage::name);
            case FLAGS -> Stream.of(PARALLEL, TASK, CANCEL, MAP).flatMap(bits -> bits.names(-1));
            case SHAPES -> Stream.of(Shape.values()).map(Shape::toString);
        };
        return names.toList();
    }

    String item(Object name) {
        return this + "/" + name;
    }

    /** The items that a case reaches, whether or not a tool listens for them. */
    static Set<String> of(Case example, Trace trace) {
        Set<Callback<?>> callbacks = new HashSet<>();
        Set<Constant> constants = new HashSet<>();
        IdentityHashMap<Bits, Long> flags = new IdentityHashMap<>();
        for (Event event : trace.events()) {
            callbacks.add(event.callback());
            for (Field field : NAMED) {
                Constant constant = event.constant(field);
                if (constant != null) constants.add(constant);
            }
            event.dependences().forEach(dependence -> constants.add(dependence.type()));
            event.items().forEach(item -> flags.merge(MAP, (long) item.flags(), (a, b) -> a | b));
            if (event.has(Field.FLAGS)) flags.merge(bits(event.callback()), event.number(Field.FLAGS), (a, b) -> a | b);
        }
        Set<String> items = new HashSet<>();
        example.features().forEach(feature -> items.add(CONSTRUCTS.item(feature)));
        for (Callback<?> callback : callbacks) {
            items.add(CALLBACKS.item(callback));
            Callback<?> older = callback.counterpart();
            if (older != null) items.add(CALLBACKS.item(older));
        }
        constants.forEach(constant -> items.add(KINDS.item(name(constant))));
        flags.forEach((bits, set) -> bits.names(set).forEach(name -> items.add(FLAGS.item(name))));
        Shapes.in(trace, example.profile()).forEach(shape -> items.add(SHAPES.item(shape)));
        return items;
    }

    private static Bits bits(Callback<?> callback) {
        if (callback == Callback.PARALLEL_BEGIN || callback == Callback.PARALLEL_END) return PARALLEL;
        return callback == Callback.CANCEL ? CANCEL : TASK;
    }

    /** Such as {@code work:sections}. */
    private static String name(Constant constant) {
        Enum<?> value = (Enum<?>) constant;
        String type = value.getDeclaringClass().getSimpleName().split("(?=[A-Z])", 2)[0];
        return (type + ":" + value.name()).toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
