package io.github.ompsim.traces;

import static io.github.ompsim.traces.ByteWriter.encode;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.MapItem;
import io.github.ompsim.ompt.internal.FlagNames;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.IdentityHashMap;

/**
 * Writes a trace as JSON Lines, in constant memory. It flushes at the trace's end, so only a trace that is cut short
 * needs {@link #flush()}. A failed write is an {@link UncheckedIOException}.
 */
public final class TraceWriter implements TraceSink.WithBuffers, Flushable {
    static final int VERSION = 1;
    private static final byte[] TIME = encode("{\"time\":");
    private static final byte[] THREAD = key("thread");
    private static final byte[] CALLBACK = key("callback");
    private static final byte[] NULL = encode("null");
    private static final byte[] END = encode("}\n");

    // Each name is encoded once.
    private final byte[][] keys = new byte[Field.values().length][];
    private final byte[][] callbacks = new byte[Callback.values().size()][];
    private final IdentityHashMap<Constant, byte[]> constants = new IdentityHashMap<>();
    private final ByteWriter json;

    private final boolean lines;

    /** Writes the fields that the probe writes on a real runtime, and no others. The stream stays open. */
    public TraceWriter(OutputStream out) {
        this(out, false);
    }

    /** With {@code lines}, an event that has a code pointer also says its source line. */
    public TraceWriter(OutputStream out, boolean lines) {
        this.lines = lines;
        json = new ByteWriter(out);
        for (Field field : Field.values()) keys[field.ordinal()] = key(field.key());
        for (Callback<?> callback : Callback.values()) callbacks[callback.ordinal()] = name(callback.name());
    }

    @Override
    public void begin(TraceHeader header) {
        json.raw("{\"format\":\"ompsim-trace\"").raw(key("version")).signed(VERSION);
        json.raw(key("omp_version")).signed(header.ompVersion());
        json.raw(key("runtime")).string(header.runtime());
        json.raw(key("registered")).raw('{');
        String comma = "";
        for (var answer : header.registered().entrySet()) {
            json.raw(comma)
                    .string(answer.getKey().name())
                    .raw(':')
                    .string(answer.getValue().traceName());
            comma = ",";
        }
        json.raw('}').raw(END);
    }

    @Override
    public void event(Event event) {
        write(callbacks[event.callback().ordinal()], event);
    }

    @Override
    public void buffer(String name, Event event) {
        write(name(name), event);
    }

    private void write(byte[] callback, Event event) {
        start(event.time(), event.thread(), callback);
        for (int i = 0; i < event.size(); i++) {
            Field field = event.field(i);
            if (field == Field.LINE && !lines) continue;
            json.raw(keys[field.ordinal()]);
            if (event.has(field)) value(event, field);
            else json.raw(NULL);
        }
        json.raw(END);
    }

    @Override
    public void end(long time, int thread) {
        start(time, thread, name("finalize"));
        json.raw(END);
        try {
            flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void flush() throws IOException {
        json.flush();
    }

    private void start(long time, int thread, byte[] callback) {
        json.raw(TIME).signed(time).raw(THREAD).signed(thread).raw(CALLBACK).raw(callback);
    }

    private void value(Event event, Field field) {
        long number = event.number(field);
        switch (field.form) {
            case NAME -> {
                Constant constant = event.constant(field);
                if (constant == null) json.string(event.text());
                else json.raw(constant(constant));
            }
            case UNSIGNED -> json.unsigned(number);
            case SIGNED -> json.signed(number);
            case ADDRESS -> json.address(number);
            case FLAGS -> flags(FlagNames.of(event.callback()), (int) number);
            case BOOLEAN -> json.raw(Boolean.toString(number != 0));
            case DEPENDENCES -> dependences(event);
            case MAP_ITEMS -> items(event);
        }
    }

    private void dependences(Event event) {
        json.raw('[');
        String comma = "";
        for (Dependence dependence : event.dependences()) {
            json.raw(comma).raw("{\"variable\":").address(dependence.variable());
            json.raw(keys[Field.TYPE.ordinal()])
                    .raw(constant(dependence.type()))
                    .raw('}');
            comma = ",";
        }
        json.raw(']');
    }

    private void items(Event event) {
        json.raw('[');
        String comma = "";
        for (MapItem item : event.items()) {
            json.raw(comma).raw("{\"host\":").address(item.hostAddress());
            json.raw(key("device")).address(item.deviceAddress());
            json.raw(key("bytes")).unsigned(item.bytes());
            json.raw(key("flags"));
            flags(FlagNames.MAP, item.flags());
            json.raw('}');
            comma = ",";
        }
        json.raw(']');
    }

    private void flags(FlagNames names, int flags) {
        json.raw('[');
        boolean first = true;
        for (int rest = flags; rest != 0; rest &= rest - 1) {
            String name = names.name(Integer.numberOfTrailingZeros(rest));
            if (name == null) continue;
            if (!first) json.raw(',');
            json.raw('"').raw(name).raw('"');
            first = false;
        }
        json.raw(']');
    }

    private byte[] constant(Constant constant) {
        byte[] name = constants.get(constant);
        if (name == null) {
            name = name(constant.traceName());
            constants.put(constant, name);
        }
        return name;
    }

    /** A key after the first of its object. */
    private static byte[] key(String key) {
        return encode(",\"" + key + "\":");
    }

    /** The standard's names need no escapes. */
    private static byte[] name(String name) {
        return encode("\"" + name + "\"");
    }
}
