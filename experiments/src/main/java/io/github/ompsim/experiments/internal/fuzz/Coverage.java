package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.DependenceType;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TargetKind;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.ompt.internal.FlagNames;
import io.github.ompsim.testkit.Case;
import io.github.ompsim.testkit.Feature;
import io.github.ompsim.testkit.Trace;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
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

    private static final Set<String> FLAGS_NEVER_SET = Set.of("map:close", "map:shared");

    /** Fortran's, the drafts' or other runtimes'. */
    private static final Set<Constant> NOT_COUNTED =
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
                        .filter(constant -> !NOT_COUNTED.contains(constant))
                        .map(Coverage::name);
            case FLAGS -> Stream.of(FlagNames.values()).flatMap(kind -> flagNames(kind, -1));
            case SHAPES -> Stream.of(EventShape.values()).map(EventShape::toString);
        };
        return names.toList();
    }

    String item(Object name) {
        return this + "/" + name;
    }

    /**
     * The items that a case reaches, each with whether the tool received it.
     *
     * @param received how many calls of each callback the tool got, by name
     */
    static Map<String, Boolean> of(Case example, Trace trace, Map<String, Long> received) {
        Map<Callback<?>, Contents> byCallback = new HashMap<>();
        for (Event event : trace.events())
            byCallback.computeIfAbsent(event.callback(), Contents::new).add(event);
        Map<String, Boolean> items = new HashMap<>();
        BiConsumer<String, Boolean> note = (item, got) -> items.merge(item, got, Boolean::logicalOr);
        Set<Callback<?>> heard = new HashSet<>();
        for (Feature feature : example.features()) note.accept(CONSTRUCTS.item(feature), !received.isEmpty());
        byCallback.forEach((callback, contents) -> {
            note.accept(CALLBACKS.item(callback), received.containsKey(callback.name()));
            Callback<?> older = callback.counterpart();
            if (older != null) note.accept(CALLBACKS.item(older), received.containsKey(older.name()));
            boolean all = contents.allIn(received);
            if (all) heard.add(callback);
            contents.items().forEach(item -> note.accept(item, all));
        });
        ShapeFinder.in(trace, example.profile(), heard).forEach((shape, got) -> note.accept(SHAPES.item(shape), got));
        return items;
    }

    /** The kinds and flags in the events of one callback. */
    private static final class Contents {
        private final Callback<?> callback;
        private final Set<Constant> constants = new HashSet<>();
        private long events;
        private long ends;
        private long flags;

        Contents(Callback<?> callback) {
            this.callback = callback;
        }

        void add(Event event) {
            events++;
            if (event.constant(Field.ENDPOINT) == Endpoint.END) ends++;
            for (Field field : NAMED) {
                Constant constant = event.constant(field);
                if (constant != null) constants.add(constant);
            }
            event.dependences().forEach(dependence -> constants.add(dependence.type()));
            event.items().forEach(item -> flags |= item.flags());
            if (event.has(Field.FLAGS)) flags |= event.number(Field.FLAGS);
        }

        /** If a tool got only some of the events, there is no telling which. An older form may have no ends. */
        boolean allIn(Map<String, Long> received) {
            Callback<?> older = callback.counterpart();
            return received.getOrDefault(callback.name(), 0L) >= events
                    || (older != null && received.getOrDefault(older.name(), -1L) >= events - ends);
        }

        Stream<String> items() {
            Stream<String> kinds = constants.stream().map(constant -> KINDS.item(name(constant)));
            if (flags == 0) return kinds;
            FlagNames kind = callback == Callback.TARGET_MAP_EMI ? FlagNames.MAP : FlagNames.of(callback);
            return Stream.concat(kinds, flagNames(kind, flags).map(FLAGS::item));
        }
    }

    /** Such as {@code task:untied}. */
    private static Stream<String> flagNames(FlagNames kind, long flags) {
        return IntStream.range(0, Integer.SIZE)
                .filter(bit -> (flags >>> bit & 1) != 0 && kind.name(bit) != null)
                .mapToObj(bit -> kind.name().toLowerCase(Locale.ROOT) + ":" + kind.name(bit))
                .filter(name -> !FLAGS_NEVER_SET.contains(name));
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
