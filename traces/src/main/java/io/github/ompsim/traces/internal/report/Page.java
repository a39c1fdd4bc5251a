package io.github.ompsim.traces.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.github.ompsim.system.internal.Resources;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** One HTML file. All that users wrote is in its JSON, and its scripts put that on the page only as text. */
final class Page {
    private static final String BEFORE_DATA = """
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
            <script id="data" type="application/json">""";
    private static final String AFTER_DATA = """
            </script>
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
        StringBuilder code = new StringBuilder(Resources.text(Page.class, "page.js"));
        for (String script : scripts) code.append(Resources.text(Page.class, script));
        Writer page = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        page.write(BEFORE_DATA.formatted(Resources.text(Page.class, "page.css")));
        try (JsonGenerator json = new JsonFactory().createGenerator(escaping(page))) {
            json.writeStartObject();
            data.write(json);
            json.writeEndObject();
        }
        page.write(AFTER_DATA.formatted(code));
        page.flush();
    }

    /** Only "<" can end a script element or change how it is read. */
    private static Writer escaping(Writer page) {
        return new Writer() {
            @Override
            public void write(char[] text, int from, int length) throws IOException {
                page.write(new String(text, from, length).replace("<", "\\u003c"));
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
    }
}
