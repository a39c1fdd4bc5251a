package io.github.ompsim.cli;

import static java.util.concurrent.TimeUnit.MINUTES;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** A WebDriver BiDi connection, with one command under way at a time. */
final class Bidi implements WebSocket.Listener {
    private final ObjectMapper mapper = new ObjectMapper();
    private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
    private final StringBuilder text = new StringBuilder();
    private final WebSocket socket;
    private int id;

    Bidi(int port) {
        URI address = URI.create("ws://127.0.0.1:" + port + "/session");
        socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(address, this)
                .join();
    }

    JsonNode call(String method, Map<String, ?> parameters) throws Exception {
        socket.sendText(mapper.writeValueAsString(Map.of("id", ++id, "method", method, "params", parameters)), true)
                .join();
        while (true) {
            String message = answers.poll(2, MINUTES);
            if (message == null) throw new AssertionError("no answer to " + method);
            JsonNode answer = mapper.readTree(message);
            if (answer.path("id").asInt() != id) continue;
            if (answer.has("error")) throw new AssertionError(method + ": " + message);
            return answer.path("result");
        }
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
        text.append(part);
        if (last) {
            answers.add(text.toString());
            text.setLength(0);
        }
        from.request(1);
        return null;
    }
}
