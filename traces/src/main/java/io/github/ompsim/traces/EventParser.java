package io.github.ompsim.traces;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.DependenceType;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.MapItem;
import io.github.ompsim.ompt.internal.FlagNames;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a line into an {@link Event}, in two steps: the callback, which gives names their meaning, may come last. */
final class EventParser {
    static final String ONE_OBJECT = "a line must hold exactly one JSON object";

    private static final List<Field> ALL = List.of(Field.values());
    private static final Map<String, Field> FIELDS = ALL.stream().collect(Collectors.toMap(Field::key, field -> field));
    private static final long NULLABLE =
            mask(Field.PARALLEL, Field.TASK, Field.PRIOR_TASK, Field.NEXT_TASK, Field.TARGET_TASK, Field.TARGET);
    private static final long ENUMERATED = mask(Field.TYPE, Field.KIND, Field.STATUS, Field.OP, Field.SEVERITY);
    private static final long CHUNK = mask(Field.START, Field.ITERATIONS);
    private static final int LONGEST_QUOTE = 40;

    private final Lines lines;
    private final Event event = new Event();
    private final CompactLine compact = new CompactLine();

    // The line's values, in its order.
    private final Field[] fields = new Field[ALL.size()];
    private final long[] numbers = new long[ALL.size()];
    private final String[] texts = new String[ALL.size()];
    private final List<String> flags = new ArrayList<>();
    private List<Dependence> dependences = List.of();
    private List<MapItem> items = List.of();
    private int size;
    private long seen;
    private long nulls;
    private long time;
    private long thread;
    private @Nullable String callback;
    private @Nullable String invalid;

    EventParser(Lines lines) {
        this.lines = lines;
    }

    private void clear() {
        size = 0;
        seen = nulls = 0;
        time = thread = -1;
        callback = invalid = null;
    }

    /** Returns false if the line needs {@link #parse}, which alone says what is wrong with one. */
    boolean parseCompact() {
        clear();
        compact.reset(lines);
        compact.require(compact.take("{\"time\":"));
        time = compact.number(Long.MAX_VALUE);
        compact.require(compact.take(",\"thread\":"));
        thread = compact.number(Integer.MAX_VALUE);
        compact.require(compact.take(",\"callback\":"));
        callback = compact.word();
        while (compact.take(',')) {
            Field field = FIELDS.get(compact.word());
            if (field == null || (seen & field.bit()) != 0) return false;
            compact.expect(':');
            seen |= field.bit();
            fields[size] = field;
            if ((field.bit() & NULLABLE) != 0 && compact.take("null")) nulls |= field.bit();
            else compactValue(field);
            size++;
        }
        compact.expect('}');
        return !compact.failed() && compact.atEnd();
    }

    private void compactValue(Field field) {
        switch (field.form) {
            case NAME -> texts[size] = compact.word();
            case UNSIGNED -> numbers[size] = compact.number(Long.MAX_VALUE);
            case SIGNED -> numbers[size] = compact.number(Integer.MAX_VALUE);
            case ADDRESS -> numbers[size] = compact.address();
            case BOOLEAN -> {
                numbers[size] = compact.take("true") ? 1 : 0;
                compact.require(numbers[size] == 1 || compact.take("false"));
            }
            case FLAGS -> {
                flags.clear();
                compact.expect('[');
                do flags.add(compact.word());
                while (compact.take(','));
                compact.expect(']');
            }
            case DEPENDENCES, MAP_ITEMS -> compact.require(false);
        }
    }

    void parse(JsonParser json) throws IOException {
        clear();
        if (json.nextToken() != JsonToken.START_OBJECT) throw lines.malformed(ONE_OBJECT);
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            json.nextToken();
            switch (key) {
                case "time" -> time = bounded(json, 0, Long.MAX_VALUE);
                case "thread" -> thread = bounded(json, 0, Integer.MAX_VALUE);
                case "callback" -> callback = text(json);
                default -> field(json, FIELDS.get(key));
            }
        }
        if (json.nextToken() != null) throw lines.malformed(ONE_OBJECT);
    }

    /** Hands the line to the sink, and returns whether it is {@code finalize}. */
    boolean deliver(TraceSink sink) throws IOException {
        if (callback == null) throw lines.malformed("the line lacks \"callback\"");
        if (time < 0 || thread < 0) throw lines.malformed("the line lacks \"" + (time < 0 ? "time" : "thread") + "\"");
        Schema schema = Schema.of(callback);
        boolean ofBuffer = callback.startsWith("buffer_");
        Event parsed = schema == null ? null : event(schema);
        if (parsed != null && !ofBuffer) sink.event(parsed);
        else if (parsed != null && sink instanceof TraceSink.WithBuffers buffers) buffers.buffer(callback, parsed);
        else if (callback.equals("finalize")) sink.end(time, (int) thread);
        // Another probe may report further kinds of record.
        else if (!ofBuffer) throw lines.malformed("unknown callback " + quoted(callback));
        return callback.equals("finalize");
    }

    private Event event(Schema schema) throws IOException {
        event.reset(time, (int) thread, schema.callback());
        for (int i = 0; i < size; i++) {
            Field field = fields[i];
            if ((nulls & field.bit()) != 0) event.putNull(field);
            else if (field.form == Field.Form.NAME) putName(schema, field, texts[i]);
            else if (field == Field.FLAGS) event.put(field, bits(FlagNames.of(schema.callback()), flags));
            else if (field == Field.DEPS) event.putDependences(dependences);
            else if (field == Field.ITEMS) event.putItems(items);
            else event.put(field, numbers[i]);
        }
        long missing = required(schema) & ~seen;
        if (missing != 0)
            throw lines.malformed(callback + " lacks \""
                    + ALL.get(Long.numberOfTrailingZeros(missing)).key() + "\"");
        if (invalid != null) event.markInvalid(invalid);
        return event;
    }

    private long required(Schema schema) {
        if (schema.callback() != Callback.DISPATCH) return schema.required();
        Constant kind = event.constant(Field.KIND);
        if (kind == null || kind == DispatchKind.SECTION) return schema.required();
        return schema.required() | (kind == DispatchKind.ITERATION ? Field.ITERATION.bit() : CHUNK);
    }

    private void putName(Schema schema, Field field, String text) {
        boolean enumerated = (schema.required() & field.bit() & ENUMERATED) != 0;
        Constant constant = field == Field.ENDPOINT
                ? Schema.ENDPOINTS.get(text)
                : enumerated ? schema.names().get(text) : null;
        if (constant != null) {
            event.put(field, constant);
            return;
        }
        if (enumerated || field == Field.ENDPOINT) invalid = field.key() + " " + quoted(text);
        event.put(field, text);
    }

    private void field(JsonParser json, @Nullable Field field) throws IOException {
        if (field == null) {
            json.skipChildren();
            return;
        }
        long bit = field.bit();
        if ((seen & bit) != 0) throw lines.malformed("\"" + field.key() + "\" appears twice");
        seen |= bit;
        fields[size] = field;
        if (json.hasToken(JsonToken.VALUE_NULL) && (bit & NULLABLE) != 0) nulls |= bit;
        else value(json, field);
        size++;
    }

    private void value(JsonParser json, Field field) throws IOException {
        switch (field.form) {
            case NAME -> texts[size] = text(json);
            case UNSIGNED -> numbers[size] = unsigned(json);
            case SIGNED -> numbers[size] = bounded(json, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case ADDRESS -> numbers[size] = address(json);
            case BOOLEAN -> {
                expect(json, json.currentToken().isBoolean(), "true or false");
                numbers[size] = json.getBooleanValue() ? 1 : 0;
            }
            case FLAGS -> names(json, flags);
            case DEPENDENCES -> dependences(json);
            case MAP_ITEMS -> items(json);
        }
    }

    private void dependences(JsonParser json) throws IOException {
        dependences = new ArrayList<>();
        expect(json, json.isExpectedStartArrayToken(), "a list");
        while (nextItem(json, Field.DEPS)) {
            Long variable = null;
            String type = null;
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                json.nextToken();
                switch (key) {
                    case "variable" -> variable = address(json);
                    case "type" -> type = text(json);
                    default -> json.skipChildren();
                }
            }
            if (variable == null || type == null) throw lines.malformed("a dependence needs \"variable\" and \"type\"");
            if (Schema.DEPENDENCE_TYPES.get(type) instanceof DependenceType known)
                dependences.add(new Dependence(variable, known));
            else invalid = "dependence type " + quoted(type);
        }
    }

    private void items(JsonParser json) throws IOException {
        items = new ArrayList<>();
        expect(json, json.isExpectedStartArrayToken(), "a list");
        while (nextItem(json, Field.ITEMS)) {
            long host = 0;
            long device = 0;
            long bytes = 0;
            List<String> names = new ArrayList<>();
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                json.nextToken();
                switch (key) {
                    case "host" -> host = address(json);
                    case "device" -> device = address(json);
                    case "bytes" -> bytes = unsigned(json);
                    case "flags" -> names(json, names);
                    default -> json.skipChildren();
                }
            }
            items.add(new MapItem(host, device, bytes, bits(FlagNames.MAP, names)));
        }
    }

    private boolean nextItem(JsonParser json, Field list) throws IOException {
        if (json.nextToken() == JsonToken.END_ARRAY) return false;
        if (!json.isExpectedStartObjectToken())
            throw lines.malformed("\"" + list.key() + "\" must be a list of objects");
        return true;
    }

    private void names(JsonParser json, List<String> names) throws IOException {
        names.clear();
        expect(json, json.isExpectedStartArrayToken(), "a list");
        while (json.nextToken() == JsonToken.VALUE_STRING) names.add(json.getText());
        if (!json.hasToken(JsonToken.END_ARRAY)) throw lines.malformed("\"flags\" must be a list of strings");
    }

    private int bits(FlagNames known, List<String> names) {
        int bits = 0;
        for (String name : names) {
            int mask = known.mask(name);
            if (mask == 0) invalid = "flag " + quoted(name);
            bits |= mask;
        }
        return bits;
    }

    private String text(JsonParser json) throws IOException {
        expect(json, json.hasToken(JsonToken.VALUE_STRING), "a string");
        return json.getText();
    }

    private long bounded(JsonParser json, long least, long most) throws IOException {
        if (isLong(json) && json.getLongValue() >= least && json.getLongValue() <= most) return json.getLongValue();
        throw mismatch(json, "a whole number from " + least + " to " + most);
    }

    private long unsigned(JsonParser json) throws IOException {
        if (isLong(json) && json.getLongValue() >= 0) return json.getLongValue();
        BigInteger large = json.hasToken(JsonToken.VALUE_NUMBER_INT) ? json.getBigIntegerValue() : null;
        if (large != null && large.signum() > 0 && large.bitLength() <= Long.SIZE) return large.longValue();
        throw mismatch(json, "a whole number from 0 to 2^64 - 1");
    }

    private static boolean isLong(JsonParser json) throws IOException {
        return json.hasToken(JsonToken.VALUE_NUMBER_INT) && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
    }

    private long address(JsonParser json) throws IOException {
        String text = json.hasToken(JsonToken.VALUE_STRING) ? json.getText() : "";
        String expected = "an address such as \"0x7f00\"";
        expect(json, text.regionMatches(true, 0, "0x", 0, 2), expected);
        try {
            return Long.parseUnsignedLong(text, 2, text.length(), 16);
        } catch (NumberFormatException e) {
            throw mismatch(json, expected);
        }
    }

    private void expect(JsonParser json, boolean found, String what) throws IOException {
        if (!found) throw mismatch(json, what);
    }

    private MalformedTraceException mismatch(JsonParser json, String what) throws IOException {
        String key = json.currentName();
        // Reads on, so that a truncated line is reported as a syntax error and not as a bad value.
        while (json.nextToken() != null) json.skipChildren();
        return lines.malformed("\"" + key + "\" must be " + what);
    }

    /** A file's text, made short and harmless to a terminal. */
    static String quoted(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return "\"" + shown.replaceAll("\\p{Cc}", "?") + "\"";
    }

    private static long mask(Field... fields) {
        return Arrays.stream(fields).mapToLong(Field::bit).sum();
    }
}
