package io.github.ompsim.cli.internal.summary;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Begins and ends what {@code --json} prints: one object on one line, which names its format. */
final class Json {
    private Json() {}

    /** Closing the generator leaves the stream open. */
    static JsonGenerator begin(OutputStream out, String format, int version) throws IOException {
        // Jackson's own writer prints a double alike on every JDK.
        JsonGenerator json = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .build()
                .createGenerator(out);
        json.writeStartObject();
        json.writeStringField("format", format);
        json.writeNumberField("version", version);
        return json;
    }

    /** Ends it with a last field of warnings. */
    static void end(JsonGenerator json, List<String> warnings) throws IOException {
        strings(json, "warnings", warnings);
        end(json);
    }

    static void focus(JsonGenerator json, @Nullable String focus) throws IOException {
        if (focus != null) json.writeStringField("focus", focus);
    }

    static void strings(JsonGenerator json, String name, List<String> strings) throws IOException {
        json.writeArrayFieldStart(name);
        for (String string : strings) json.writeString(string);
        json.writeEndArray();
    }

    static void end(JsonGenerator json) throws IOException {
        json.writeEndObject();
        json.writeRaw('\n');
    }
}
