package io.github.ompsim.c;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Position;
import io.github.ompsim.Program;
import io.github.ompsim.c.internal.preprocessor.BuiltInHeaders;
import io.github.ompsim.c.internal.preprocessor.Preprocessor;
import io.github.ompsim.c.internal.preprocessor.Source;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.internal.driver.TreeProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PreprocessorTest {
    private static String expand(String text) {
        return Preprocessor.run(
                        Source.of("t.c", text), Map.of(), List.of(), file -> {}, new BuiltInHeaders(), warning -> {})
                .stream()
                .map(token -> token.parts().isEmpty() ? token.text() : "<" + Token.spell(token.parts()) + ">")
                .collect(Collectors.joining(" "))
                .strip();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
      `#define A B + A@#define B A@A B` => A + A B + A
      `#define F(x) x * G@#define G(x) F(x)@F(2)(9)` => 2 * 9 * G
      `#define F(x) [x]@F F(F(1)) F((a, b))` => F [ [ 1 ] ] [ ( a , b ) ]
      `#define N 4@#define S(x) #x@#define X(x) S(x)@S(N) X(N) S( a  +"b\\n" )` => "N" "4" "a +\\"b\\\\n\\""
      `#define J(a, b, c) a ## b ## c@J(x, 1, y) J(, 2, ) J(, , ) J(<, , =)` => x1y 2 <=
      `#define P(f, ...) p(f, ## __VA_ARGS__)@P(1) P(1, 2, 3)` => p ( 1 ) p ( 1 , 2 , 3 )
      `#define P(...) p(0 __VA_OPT__(,) __VA_ARGS__)@P() P(1)` => p ( 0 ) p ( 0 , 1 )
      `#define P(rest...) rest@P(1, 2)` => 1 , 2
      `#define F (x) x@F` => ( x ) x
      `#define A 1@#undef A@A` => A
      `#if 0@#if 1 /@#error no@#endif@isn't@#elif 1@a@#elif 1 / 0@b@#else@c@#endif` => a
      `#define L __LINE__@@L@#line 70 "u.c"@L __FILE__` => 3 70 "u.c"
      `#define T 4@#pragma unroll@#pragma omp parallel num_threads(T)` => <parallel num_threads(4)>
      `#define OMP(x) _Pragma(#x)@OMP(omp error message("m")) a` => <error message("m")> a
      `a\\@b /* @ */ 1e+3 x+++y // c\\@d` => ab 1e+3 x ++ + y
      """)
    void expandsAsTheStandardSays(String text, String expected) {
        assertThat(expand(text.replace('@', '\n'))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "_OPENMP == 202111 && defined _OPENMP && !defined(NOTHING) && NOTHING == 0",
                "-1 > 0u && -1 < 0 && 0xFFFFFFFF + 1 > 0 && -1 < 0x80000000",
                "2 + 3 * 4 == 14 && 9 - 4 - 3 == 2 && (1 ? 2 : 1 / 0) == 2 && (1 || 1 / 0) && 'a' == 97",
                "__has_include(<omp.h>) && !__has_include(\"none.h\")"
            })
    void evaluatesConditions(String truth) {
        assertThat(expand("#if " + truth + "\nyes\n#endif\n#if !(" + truth + ")\nno\n#endif"))
                .isEqualTo("yes");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "pack(3)|is supported as",
                "pack(push, name, 1)|is supported as",
                "pack(pop)|has no push",
                "push_macro(\"N\")|is not supported"
            })
    void refusesAPragmaThatItCannotObeyAndThatChangesTheProgram(String pragma, String reason) {
        assertThat(Sources.errorIn("#pragma " + pragma)).startsWith("t.c:1:9:").contains(reason);
    }

    @Test
    void readsFilesAsPeopleSaveThem(@TempDir Path directory) throws IOException {
        var bytes = new java.io.ByteArrayOutputStream();
        bytes.writeBytes("\uFEFF#define N \\\r\n 3\r\n// caf".getBytes(java.nio.charset.StandardCharsets.UTF_8));
        bytes.write(0xE9);
        bytes.writeBytes("\r\nint main(void) { return N; }".getBytes(java.nio.charset.StandardCharsets.UTF_8));
        Path file = Files.write(directory.resolve("m.c"), bytes.toByteArray());

        Program program = new CReader().read(file);

        assertThat(CPrinter.print(program)).contains("return 3;");
        assertThat(TreeProgram.of(program).unit().main().position()).isEqualTo(new Position(file.toString(), 4, 5));
    }

    @Test
    void findsHeadersBesideTheFileThenOnThePathButNeverARealModelHeader(@TempDir Path directory) throws IOException {
        Path other = Files.createDirectory(directory.resolve("other"));
        Files.writeString(directory.resolve("a.h"), "#pragma once\nenum { A = 1 };");
        Files.writeString(other.resolve("a.h"), "#error the wrong one");
        Files.writeString(other.resolve("b.h"), "#include \"../a.h\"\n#define B 20");
        Files.writeString(directory.resolve("ompsim.h"), "#error the real one");
        Path file = Files.writeString(directory.resolve("m.c"), """
        #include "ompsim.h"
        #include "a.h"
        #include <b.h>
        int main(void) { work(A + B + COST(3)); }
        """);

        Program program =
                new CReader().include(other).define("COST(i)", "i * US").read(file);

        assertThat(CPrinter.print(program)).contains("work(3021.0);");
    }
}
