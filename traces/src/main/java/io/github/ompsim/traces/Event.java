package io.github.ompsim.traces;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.MapItem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of a trace: a callback and its fields. Its producer reuses it, so a sink copies what it keeps. */
public final class Event {
    private static final int FIELDS = Field.values().length;

    private final long[] numbers = new long[FIELDS];
    private final @Nullable Constant[] constants = new Constant[FIELDS];
    private final Field[] order = new Field[FIELDS];
    private int size;
    /** A bit for each field that has a value, by ordinal. */
    private long present;

    private long time;
    private int thread;
    private Callback<?> callback = Callback.THREAD_BEGIN;
    private String text = "";
    private @Nullable String invalid;
    private @Nullable CodePointer code;
    private List<Dependence> dependences = List.of();
    private List<MapItem> items = List.of();

    Event() {}

    /** Nanoseconds since the tool started. */
    public long time() {
        return time;
    }

    /** Threads count from 0, in the order of their first events. */
    public int thread() {
        return thread;
    }

    public Callback<?> callback() {
        return callback;
    }

    /** Whether the field is there and not null. */
    public boolean has(Field field) {
        return (present & field.bit()) != 0;
    }

    /** An id, count, address or set of flags; 1 for true; 0 if the field has no value. */
    public long number(Field field) {
        return has(field) ? numbers[field.ordinal()] : 0;
    }

    /** The value of a field such as {@code kind}, or null if it has none or holds {@link #text()}. */
    public @Nullable Constant constant(Field field) {
        return has(field) ? constants[field.ordinal()] : null;
    }

    /** An error's message or a device's type; otherwise empty. */
    public String text() {
        return text;
    }

    /** A name on this line that the standard does not define, with its key, or null. Only files can hold one. */
    public @Nullable String invalid() {
        return invalid;
    }

    /** The source of {@link Field#CODEPTR}, or null. Only a probe's events have one. */
    public @Nullable CodePointer code() {
        return code;
    }

    /** The value of {@link Field#DEPS}; otherwise empty. */
    public List<Dependence> dependences() {
        return dependences;
    }

    /** The value of {@link Field#ITEMS}; otherwise empty. */
    public List<MapItem> items() {
        return items;
    }

    /** The same line, for a sink to keep. */
    public Event copy() {
        Event copy = new Event().reset(time, thread, callback);
        System.arraycopy(numbers, 0, copy.numbers, 0, FIELDS);
        System.arraycopy(constants, 0, copy.constants, 0, FIELDS);
        System.arraycopy(order, 0, copy.order, 0, size);
        copy.size = size;
        copy.present = present;
        copy.text = text;
        copy.code = code;
        copy.invalid = invalid;
        copy.dependences = List.copyOf(dependences);
        copy.items = List.copyOf(items);
        return copy;
    }

    int size() {
        return size;
    }

    /** The fields keep the order in which they were put. */
    Field field(int index) {
        return order[index];
    }

    Event reset(long time, int thread, Callback<?> callback) {
        this.time = time;
        this.thread = thread;
        this.callback = callback;
        size = 0;
        present = 0;
        text = "";
        invalid = null;
        code = null;
        dependences = List.of();
        items = List.of();
        return this;
    }

    Event putNull(Field field) {
        order[size++] = field;
        return this;
    }

    Event put(Field field, long number) {
        numbers[field.ordinal()] = number;
        present |= field.bit();
        return putNull(field);
    }

    Event put(Field field, @Nullable Data slot) {
        return slot == null ? putNull(field) : put(field, slot.value);
    }

    Event put(Field field, Constant constant) {
        constants[field.ordinal()] = constant;
        return put(field, 0);
    }

    Event put(Field field, String text) {
        this.text = text;
        constants[field.ordinal()] = null;
        return put(field, 0);
    }

    void setCode(@Nullable CodePointer code) {
        this.code = code;
    }

    void markInvalid(String what) {
        invalid = what;
    }

    Event putDependences(List<Dependence> dependences) {
        this.dependences = dependences;
        return put(Field.DEPS, 0);
    }

    Event putItems(List<MapItem> items) {
        this.items = items;
        return put(Field.ITEMS, 0);
    }
}
