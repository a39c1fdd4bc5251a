package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Map;

/** What the command did, when run in this process. */
record Outcome(int status, String out, String err) {
    static Outcome of(Object... args) {
        return in(Map.of(), args);
    }

    /** Arrays among the arguments are flattened. */
    static Outcome in(Map<String, String> environment, Object... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        String[] words = Arrays.stream(Words.of(args)).map(Object::toString).toArray(String[]::new);
        int status = Main.run(new Console(out, err, environment), words);
        // A busy computer makes a run say that it is slow.
        String said = err.toString(UTF_8).replaceAll("ompsim: note: .*: computing this is slow.*\n", "");
        return new Outcome(status, out.toString(UTF_8), said);
    }

    Outcome succeeds() {
        assertThat(status).as(err).isZero();
        return this;
    }

    Outcome fails(int expected, String... messageParts) {
        assertThat(status).as(err).isEqualTo(expected);
        assertThat(err).contains(messageParts).doesNotContain("\tat ", "internal error");
        return this;
    }
}
