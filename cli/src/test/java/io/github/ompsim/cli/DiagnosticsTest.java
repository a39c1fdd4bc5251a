package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Position;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DiagnosticsTest {
    @Test
    void runningOutOfMemoryWhileLinkingIsNoInternalError() {
        var err = new ByteArrayOutputStream();
        Console console = new Console(OutputStream.nullOutputStream(), err, Map.of());
        assertThat(new Diagnostics(console).report(new InternalError(new OutOfMemoryError())))
                .isEqualTo(2);
        assertThat(err.toString(UTF_8))
                .startsWith("ompsim: error: out of memory")
                .hasLineCount(1);
    }

    @Test
    void theCaretKeepsTheLinesTabs() {
        assertThat(Diagnostics.excerpt(new Position("a.c", 12, 4), "\tx y"))
                .isEqualTo("   12 | \tx y\n      | \t  ^\n");
    }

    @Test
    void aWholeLineHasNoCaret() {
        assertThat(Diagnostics.excerpt(new Position("a.c", 123456, 0), "x")).isEqualTo("123456 | x\n");
    }

    @Test
    void aLongLineIsCutAroundTheCaret() {
        String[] lines = Diagnostics.excerpt(new Position("a.c", 1, 5001), "a".repeat(5000) + "X" + "b".repeat(5000))
                .split("\n");
        assertThat(lines[0]).hasSizeLessThan(140).startsWith("    1 | ...a").endsWith("b...");
        assertThat(lines[1].indexOf('^')).isEqualTo(lines[0].indexOf('X'));
    }

    @Test
    void controlCharactersAreMaskedAndTheCaretMayFollowTheEnd() {
        assertThat(Diagnostics.excerpt(new Position("a.c", 1, 99), "\033[2J"))
                .isEqualTo("    1 | ?[2J\n      |     ^\n");
    }
}
