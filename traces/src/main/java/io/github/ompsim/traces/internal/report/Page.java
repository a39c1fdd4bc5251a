package io.github.ompsim.traces.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.github.ompsim.system.internal.Resources;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;

/** One HTML file. All that users wrote is in its JSON, and its scripts put that on the page only as text. */
final class Page {
    private static final String TEMPLATE = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
            <title>ompsim</title>
            <style>
            %s</style>
            </head>
            <body>
            <main><noscript>This page draws its pictures with JavaScript.</noscript></main>
            <script id="data" type="application/json">%s</script>
            <script>
            %s</script>
            </body>
            </html>
            """;

    /** Writes the fields of the page's one object. */
    interface Data {
        void write(JsonGenerator json) throws IOException;
    }

    /** Writes the fields of an item's object. */
    interface Fields<T> {
        void write(T item) throws IOException;
    }

    private Page() {}

    /** Writes a field that is an array with an object for each item. */
    static <T> void objects(JsonGenerator json, String name, Iterable<T> items, Fields<T> fields) throws IOException {
        json.writeArrayFieldStart(name);
        for (T item : items) {
            json.writeStartObject();
            fields.write(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    static String cut(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length) + "…";
    }

    static void write(OutputStream out, Data data, String... scripts) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.writeStartObject();
            data.write(json);
            json.writeEndObject();
        }
        StringBuilder code = new StringBuilder(Resources.text(Page.class, "page.js"));
        for (String script : scripts) code.append(Resources.text(Page.class, script));
        // Only "<" can end a script element or change how it is read.
        String safe = text.toString().replace("<", "\\u003c");
        out.write(TEMPLATE.formatted(Resources.text(Page.class, "page.css"), safe, code)
                .getBytes(UTF_8));
    }
}
