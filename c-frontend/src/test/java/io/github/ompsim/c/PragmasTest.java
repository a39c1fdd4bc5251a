package io.github.ompsim.c;

import static io.github.ompsim.c.Sources.errorIn;
import static io.github.ompsim.c.Sources.read;
import static io.github.ompsim.c.Sources.reprint;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Unit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PragmasTest {
    private static String inMain(String directive) {
        return "int a[8][4], n, *p, s; int main() {\n#pragma omp " + directive + "\nfor (int i = 0; i < 8; i++);\n}";
    }

    private static Stmt.Construct firstConstruct(String text) {
        Unit unit = read(text);
        return (Stmt.Construct)
                unit.functions().get(unit.main()).body().statements().get(0);
    }

    private static List<String> pragmas(String text) {
        return reprint(text)
                .lines()
                .filter(line -> line.startsWith("#pragma"))
                .map(line -> line.substring(12))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      for schedule(monotonic : dynamic, n ? 4 : 2) | Schedule | for schedule(monotonic : dynamic, (n ? 4 : 2))
      target update if(target update : n > 9) to(n) | If | target update if(target update : n > 9) to(n)
      parallel reduction(task, + : s, p[0 : n]) | Reduction | parallel reduction(task, + : s, p[0 : n])
      target map(to always : a[1:2][:2], n) | Mapping | target map(always, to : a[1 : 2][0 : 2], n)
      target enter data map(n) | Mapping | target enter data map(to : n)
      target defaultmap(tofrom : scalar) | Defaultmap | target defaultmap(tofrom : scalar)
      task depend(out : omp_all_memory, n) | Depend | task depend(out : n, omp_all_memory)
      task depend(iterator(k = 0 : n), in : p[k]) | Depend | task depend(iterator(int k = 0 : n : 1), in : p[k])
      task affinity(iterator(k = 0 : n : 2) : p[k]) | Affinity | task affinity(iterator(int k = 0 : n : 2) : p[k])
      ordered depend(sink : n - 1, s) | Doacross | ordered doacross(sink : n - 1, s)
      ordered doacross(source :) | Doacross | ordered doacross(source : )
      simd linear(n, s) | Linear | simd linear(n, s : 1)
      teams num_teams(2 : 8) | NumTeams | teams num_teams(2 : 8)
      taskloop grainsize(strict : n) | Value | taskloop grainsize(strict : n)
      for order(reproducible : concurrent) | Choice | for order(reproducible : concurrent)
      parallel default(private : scalar) | Choice | parallel default(private : scalar)
      parallel num_threads(strict : n) | Value | parallel num_threads(strict : n)
      critical(lock) | Name | critical(lock)
      cancel for | Flag | cancel for
      flush(n, s) | Items | flush(n, s)
      """)
    void eachFormOfClauseIsReadAndPrintedBack(String directive, String form, String printed) {
        for (String text : List.of(inMain(directive), reprint(inMain(directive)))) {
            assertThat(firstConstruct(text).clauses().get(0).getClass().getSimpleName())
                    .isEqualTo(form);
            assertThat(pragmas(text)).containsExactly(printed);
        }
    }

    @Test
    void aCombinedDirectiveHasALeafForEachPart() {
        assertThat(firstConstruct(inMain("target teams distribute parallel for simd"))
                        .leaves())
                .hasToString("[target, teams, distribute, parallel, for, simd]");
        assertThat(firstConstruct(inMain("target enter data map(to : a)")).body())
                .isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      paralel | 2:13: 'paralel' is not an OpenMP directive
      parallel nowiat | 2:22: 'nowiat' is not an OpenMP clause
      parallel for nowait | 2:26: 'parallel for' does not take the clause 'nowait'
      for schedule(fast) | 2:26: expected 'static', 'dynamic', 'guided', 'auto' or 'runtime', not 'fast'
      for schedule(static, 0) | 2:34: a chunk size must be at least 1, not 0
      for schedule(auto, 2) | 2:26: schedule(auto) takes no chunk size
      for collapse(n) | 2:26: the argument of collapse must be an integer constant
      for nowait nowait | 2:24: the clause 'nowait' may appear only once
      parallel num_threads(1.5) | 2:34: num_threads needs an integer, not 'double'
      parallel num_threads(4 | 2:33: this '(' has no matching ')'
      parallel num_threads() | 2:34: expected an expression before ')'
      parallel private(q) | 2:30: 'q' is not declared
      parallel reduction(sum : s) | 2:38: no reduction 'sum' is declared for 'int'
      target map(p[:]) | 2:25: this array section needs a length, since the size of its array is not known
      target exit data map(to : a) | 2:34: expected 'from', 'release', 'delete', 'always', 'close', 'present' or 'self', not 'to'
      target update | 2:1: 'target update' needs 'to' or 'from'
      taskloop grainsize(1) num_tasks(2) | 2:35: 'num_tasks' cannot be used with 'grainsize'
      section | 2:1: 'section' must be directly inside the braces of 'sections'
      taskgraph | 2:13: 'taskgraph' is not supported
      task transparent | 2:18: the clause 'transparent' is not supported
      """)
    void badDirectivesAreRefused(String directive, String error) {
        assertThat(errorIn(inMain(directive))).isEqualTo("t.c:" + error);
    }

    @Test
    void eachSectionTakesTheStatementsUpToTheNext() {
        var block = (Stmt.Block)
                firstConstruct("int n; int main() {\n#pragma omp sections\n{ n++;\n#pragma omp section\nn++; n++; } }")
                        .body();

        assertThat(block.statements())
                .extracting(s ->
                        ((Stmt.Block) ((Stmt.Construct) s).body()).statements().size())
                .containsExactly(1, 2);
    }

    @Test
    void declarativeDirectivesMarkVariables() {
        String text = """
        #pragma omp requires unified_shared_memory
        #pragma omp declare target
        int a;
        #pragma omp end declare target
        int b, c, d;
        #pragma omp threadprivate(b)
        #pragma omp declare target link(c)
        int main() {}
        """;

        assertThat(pragmas(text))
                .containsExactly(
                        "requires unified_shared_memory",
                        "declare target(a)",
                        "threadprivate(b)",
                        "declare target link(c)");
    }

    @Test
    void aMetadirectiveTakesItsBestVariantOrDecidesAtRunTime() {
        assertThat(pragmas(inMain("metadirective when(device={arch(nvptx)} : teams) otherwise(simd)")))
                .containsExactly("simd");
        assertThat(pragmas(inMain(
                        "metadirective when(user={condition(1)} : simd) when(user={condition(score(5) : 1)} : for)")))
                .containsExactly("for");
        assertThat(reprint(inMain("metadirective when(user={condition(n > 9)} : parallel for)")))
                .containsSubsequence("if (n > 9)", "#pragma omp parallel for", "for (", "else", "for (");
    }

    @Test
    void aCallGoesToTheVariantForItsContext() {
        assertThat(reprint("""
        void team(void) {}
        #pragma omp declare variant(team) match(construct = {parallel})
        void base(void) {}
        int main() {
          base();
        #pragma omp parallel
          base();
        }
        """)).endsWith("  base();\n#pragma omp parallel\n  team();\n}\n");
    }

    @Test
    void aMapperMovesDataOnlyWhereBothItAndTheClauseAskTo() {
        assertThat(pragmas("""
        struct v { int n; double *in, *out; } x;
        #pragma omp declare mapper(struct v w) map(w) map(to : w.in[:w.n]) map(from : w.out[:2])
        int main() {
        #pragma omp target enter data map(to : x)
        #pragma omp target update from(x)
        #pragma omp target
          x.n++;
        }
        """))
                .containsExactly(
                        "target enter data map(to : x) map(to : x.in[0 : x.n]) map(alloc : x.out[0 : 2])",
                        "target update from(x) from(x.out[0 : 2])",
                        "target map(tofrom : x) map(to : x.in[0 : x.n]) map(from : x.out[0 : 2])");
    }

    @Test
    void aDeclaredReductionBecomesTwoFunctions() {
        assertThat(reprint("#pragma omp declare reduction(or : int : omp_out |= omp_in) initializer(omp_priv = 8)\n"
                        + inMain("for reduction(or : s)")))
                .contains(
                        "*omp_out_address |= *omp_in_address;",
                        "*omp_priv_address = 8;",
                        "reduction(with_combine : s)");
    }
}
