package io.github.ompsim.c;

import static io.github.ompsim.c.Sources.errorIn;
import static io.github.ompsim.c.Sources.reprint;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorsTest {
    private static String inMain(String statements) {
        return "int x; int main() {\n" + statements + "\n}";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      x = 1@x = 2; | 2:5: expected ';' after '1'
      int y = 1@x = 2; | 2:9: expected ';' after '1'
      x = 1 +; | 2:8: expected an expression before ';'
      x = (1; | 2:5: this '(' has no matching ')'
      for (x = 0; x < 2) ; | 2:18: expected ';' before ')'
      real y; | 2:1: 'real' is not the name of a type, or an operator is missing after it
      x = y; | 2:5: 'y' is not declared
      int y; double y; | 2:15: 'y' is already declared in this scope
      x = 1 / (2 - 2); | 2:7: division by zero
      x = 09; | 2:5: '09' is not a valid number
      x = "a; | 2:5: this quotation mark is not closed on its line
      x = “a”; | 2:5: stray character U+201C in the program
      /* open | 2:1: this comment is never closed
      int a[-1]; | 2:6: the length of this array is -1, which is negative
      int a[1] = {1, 2}; | 2:16: there are more values here than 'a' has room for
      static int y = x; | 2:16: the initialiser of a global or static variable must be a constant
      struct { int a; } s; s.b; | 2:24: 'struct' has no member 'b'
      struct { int a : 33; } s; | 2:14: this bit-field must have 1 to 32 bits
      _Atomic struct { int a; } s; | 2:1: an _Atomic 'struct ' is not supported
      _Complex int z; | 2:1: a complex 'int' is not supported
      asm("cpuid"); | 2:1: inline assembly is not supported
      int y __attribute__((cleanup(f))); | 2:22: the attribute 'cleanup' is not supported
      goto end; | 2:6: this function has no label 'end'
      switch (x) { case 1: case 1:; } | 2:22: this switch already has a case 1
      `#pragma omp for@for (x = 0; x < 2; x++) break;` | 3:25: 'break' cannot leave an OpenMP construct
      `#pragma omp parallel@return 0;` | 3:1: 'return' cannot leave an OpenMP construct
      `#pragma omp for@while (x);` | 3:1: a 'for' loop must follow '#pragma omp for'
      `#if 1` | 2:2: this #if has no #endif
      `#error too old` | 2:2: #error too old
      `#define F(a, b) a@F(1);` | 3:1: macro 'F' takes 2 argument(s), not 1
      `#include <mpi.h>` | 2:10: header 'mpi.h' is not built in and was not found; if it is your own, give its directory with -I
      """)
    void anErrorHasItsPlaceAndCause(String statements, String error) {
        assertThat(errorIn(inMain(statements.replace('@', '\n')))).isEqualTo("t.c:" + error);
    }

    @Test
    void aMissingFileOrMainIsNamed() {
        assertThat(errorIn("")).isEqualTo("t.c: the program has no function 'main'");
        assertThatThrownBy(() -> new CReader().read(Path.of("none.c"))).hasMessage("cannot read none.c: no such file");
    }

    @Test
    void codeThatCannotRunMayDivideByZero() {
        assertThat(errorIn(inMain("if (0) x = 1 / 0; if (1) x = 0 ? 1 % 0 : 2; else x = 1 / 0;")))
                .isEqualTo("no error");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      (       | x  | ) | 255 | brackets
      {       | x; | } | 255 | brackets
      if (x)  | x  |   | 256 | statements
      !       | x  |   | 256 | operators
      (int)   | x  |   | 256 | operators
      """)
    void nestingIsLimited(String open, String core, String close, int deepest, String what) {
        String closer = close == null ? "" : close;
        assertThat(errorIn(inMain(open.repeat(deepest) + core + closer.repeat(deepest) + ";")))
                .isEqualTo("no error");
        for (int depth : new int[] {deepest + 1, 50_000}) {
            assertThat(errorIn(inMain(open.repeat(depth) + core + closer.repeat(depth) + ";")))
                    .endsWith(what + " are nested more than 256 deep, which is the limit");
        }
    }

    @Test
    void longChainsAreNotNesting() {
        String sum = "x = x" + " + x".repeat(20_000) + ";";

        assertThat(reprint(inMain(sum))).contains(sum);
        assertThat(reprint(inMain("if (x) x++;" + " else if (x) x--;".repeat(10_000))))
                .hasLineCount(20_007);
    }

    @ParameterizedTest
    @CsvSource({"a_long_name_that_fills_the_output_soon, 8 MiB", "'', 8 MiB"})
    void macrosThatDoubleAreStopped(String leaf, String limit) {
        var text = new StringBuilder("#define M0 " + leaf + "\n");
        for (int i = 1; i < 60; i++) text.append("#define M" + i + " M" + (i - 1) + " M" + (i - 1) + "\n");

        assertThat(errorIn(text + "M59")).startsWith("t.c:61:1: ").contains(limit);
    }

    @Test
    void damagedSourceIsReadOrRefusedButNeverCrashes() throws IOException {
        String pragmas =
                "\nvoid f(int *p) {\n#pragma omp target teams loop map(to : p[0:4]) if(target : *p) reduction(+ : p[1:2])\nfor (int i = 0; i < 4; i++) p[i]++; }";
        List<String> pieces = List.of((Sources.resource("tour.c") + pragmas).split("\\b|(?<=\\W)"));
        var random = new SplittableRandom(1);
        int refused = 0;
        for (int trial = 0; trial < 100; trial++) {
            List<String> damaged = new ArrayList<>(pieces);
            damaged.set(
                    random.nextInt(damaged.size()), trial % 3 == 0 ? "" : pieces.get(random.nextInt(pieces.size())));
            if (!errorIn(String.join("", damaged)).equals("no error")) refused++;
        }
        assertThat(refused).isBetween(25, 99);
    }
}
