package io.github.ompsim.traces;

import static io.github.ompsim.traces.Field.CODEPTR;
import static io.github.ompsim.traces.Field.ENDPOINT;
import static io.github.ompsim.traces.Field.ITERATION;
import static io.github.ompsim.traces.Field.ITERATIONS;
import static io.github.ompsim.traces.Field.KIND;
import static io.github.ompsim.traces.Field.LINE;
import static io.github.ompsim.traces.Field.PARALLEL;
import static io.github.ompsim.traces.Field.START;
import static io.github.ompsim.traces.Field.TASK;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.Device;
import io.github.ompsim.ompt.DispatchInstance;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.MapItem;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.SetResult;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.ompt.internal.UntypedCallbacks;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The tool that turns every callback into an {@link Event}. It knows nothing of the simulator, and numbers threads,
 * regions, tasks and operations as the native probe does. One probe serves one run.
 */
public final class Probe implements Tool {
    /** The parameter that fills a field, where the callback has none of the field's name. */
    private static final Map<Field, String> PARAMETERS =
            Map.of(Field.TARGET, "target_id", Field.HOST_OP, "host_op_id", Field.DEPS, "dependences");

    private final TraceSink sink;
    private final Set<Callback<?>> skipped;
    private final boolean emi;
    private final Event event = new Event();
    private final Map<Callback<?>, SetResult> registered = new TreeMap<>(Comparator.comparingInt(Callback::number));

    private int ompVersion;
    private String runtimeVersion = "";
    private @Nullable Ompt ompt;
    private long threads;
    private long parallels;
    private long tasks;
    private long targets;
    private long hostOps;

    /** Registers every callback, with the target ones in their EMI form. */
    public Probe(TraceSink sink) {
        this(sink, Set.of(), true);
    }

    /** Registers every callback but those skipped, with the target ones in their EMI or their older form. */
    public Probe(TraceSink sink, Set<Callback<?>> skipped, boolean emi) {
        this.sink = sink;
        this.skipped = Set.copyOf(skipped);
        this.emi = emi;
    }

    @Override
    public boolean start(int ompVersion, String runtimeVersion) {
        this.ompVersion = ompVersion;
        this.runtimeVersion = runtimeVersion;
        return true;
    }

    @Override
    public boolean initialize(Ompt ompt) {
        this.ompt = ompt;
        for (Callback<?> callback : Callback.values()) {
            if (callback == Callback.DISPATCH) on(Callback.DISPATCH, this::dispatch);
            else register(callback);
        }
        // Only the drafts have idle. Otherwise the header must match the native probe's, which cannot register it.
        registered.remove(Callback.IDLE, SetResult.NEVER);
        registered.remove(Callback.IDLE, SetResult.ERROR);
        sink.begin(new TraceHeader(ompVersion, runtimeVersion, registered));
        return true;
    }

    @Override
    public void finish() {
        sink.end(ompt().time(), thread());
    }

    private <F> void register(Callback<F> callback) {
        List<Field> fields = Objects.requireNonNull(Schema.of(callback.name())).fields();
        List<String> parameters = UntypedCallbacks.parameters(callback);
        int[] positions = new int[fields.size()];
        for (int i = 0; i < positions.length; i++) {
            Field field = fields.get(i);
            positions[i] = parameters.indexOf(parameters.contains(field.key()) ? field.key() : PARAMETERS.get(field));
        }
        int code = parameters.indexOf("code");
        int device = callback == Callback.DEVICE_INITIALIZE ? 2 : -1;
        on(callback, UntypedCallbacks.of(callback, arguments -> {
            event(callback);
            for (int i = 0; i < positions.length; i++) put(fields.get(i), arguments[positions[i]]);
            if (code < 0) sink.event(event);
            else sink.event(withCode(event, (CodePointer) arguments[code]));
            if (device >= 0
                    && sink instanceof TraceSink.WithBuffers buffers
                    && arguments[device] instanceof Device handle)
                new BufferProbe(buffers, ompt(), this::thread).start(handle.tracing());
            return 0;
        }));
    }

    @SuppressWarnings("unchecked") // The field says what a list holds.
    private void put(Field field, @Nullable Object value) {
        if (value == null) event.putNull(field);
        else if (value instanceof Data slot) event.put(field, id(field, slot));
        else if (value instanceof Number number) event.put(field, number.longValue());
        else if (value instanceof Boolean flag) event.put(field, flag ? 1 : 0);
        else if (value instanceof String text) event.put(field, text);
        else if (field == Field.DEPS) event.putDependences((List<Dependence>) value);
        else if (field == Field.ITEMS) event.putItems((List<MapItem>) value);
        else event.put(field, (Constant) value);
    }

    /** A slot's id. The event that begins a region, task or operation assigns it. The endpoint must be put first. */
    private long id(Field field, Data slot) {
        if (event.constant(ENDPOINT) == Endpoint.END) return slot.value;
        Callback<?> callback = event.callback();
        boolean implicit = callback == Callback.IMPLICIT_TASK;
        // The implicit parallel region has no parallel_begin.
        boolean newRegion = callback == Callback.PARALLEL_BEGIN || (implicit && slot.value == 0);
        if (field == PARALLEL && newRegion) slot.value = ++parallels;
        else if (field == Field.NEW_TASK || (field == TASK && implicit)) slot.value = ++tasks;
        else if (field == Field.TARGET && callback == Callback.TARGET_EMI) slot.value = ++targets;
        else if (field == Field.HOST_OP) slot.value = ++hostOps;
        return slot.value;
    }

    private void dispatch(Data parallel, Data task, DispatchKind kind, DispatchInstance instance) {
        event(Callback.DISPATCH).put(KIND, kind).put(PARALLEL, parallel).put(TASK, task);
        switch (kind) {
            case SECTION -> sink.event(withCode(event, instance.section));
            case ITERATION -> sink.event(event.put(ITERATION, instance.start));
            default -> sink.event(event.put(START, instance.start).put(ITERATIONS, instance.iterations));
        }
    }

    private <F> void on(Callback<F> callback, F function) {
        boolean otherForm = callback.counterpart() != null && callback.emi() != emi;
        if (!otherForm && !skipped.contains(callback)) registered.put(callback, ompt().set(callback, function));
    }

    private Event event(Callback<?> callback) {
        return event.reset(ompt().time(), thread(), callback);
    }

    static Event withCode(Event event, @Nullable CodePointer code) {
        event.setCode(code);
        event.put(CODEPTR, code == null ? 0 : code.address());
        if (code != null && code.line() > 0) event.put(LINE, code.line());
        return event;
    }

    private int thread() {
        Data thread = ompt().threadData();
        if (thread.value == 0) thread.value = ++threads;
        return (int) thread.value - 1;
    }

    private Ompt ompt() {
        return Objects.requireNonNull(ompt);
    }
}
