package io.github.ompsim.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.ompsim.internal.machine.Quantities;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each figure of a machine is accepted up to its limit, and refused just past it. */
class RangesOfFiguresTest {
    private static Arguments edge(String name, double inside, double outside, DoubleConsumer set) {
        return Arguments.of(Named.of(name, set), inside, outside);
    }

    private static List<Cache> caches(double levels) {
        return LongStream.rangeClosed(1, (long) levels)
                .mapToObj(size -> new Cache(size, 1, 1, 1))
                .toList();
    }

    static Stream<Arguments> edges() {
        return Stream.of(
                edge("fewest cores", 1, 0, x -> Host.builder().cores((int) x)),
                edge("most cores", 1 << 20, (1 << 20) + 1, x -> Host.builder().cores((int) x)),
                edge("speed", 1e-9, 0, x -> Host.builder().speeds(1, x)),
                edge("flops", 1e-9, 0, x -> Host.builder().flops(x)),
                edge("least noise", 0, -1e-9, x -> Host.builder().noise(x)),
                edge("most noise", 1, 1.001, x -> Host.builder().noise(x)),
                edge("operation", 0, -1, x -> Host.builder().operationPicos(Operation.SQRT, (long) x)),
                edge("overhead", 0, -1, x -> Host.builder().overheadPicos(Overhead.FORK, (long) x)),
                edge("overhead for each thread", 0, -1, x -> Host.builder().overheadPicos(Overhead.FORK, 1, (long) x)),
                edge("levels of cache", 8, 9, x -> Host.builder().caches(caches(x))),
                edge(
                        "second cache",
                        9,
                        8,
                        x -> Host.builder().caches(List.of(new Cache(8, 1, 1, 1), new Cache((long) x, 1, 1, 1)))),
                edge("cache bandwidth", 1e-9, 0, x -> new Cache(64, x, 1, 1)),
                edge("sharers", 1, 0, x -> new Cache(64, 1, (int) x, 1)),
                edge("line", 64, 65, x -> new Cache(64, 1, 1, (int) x)),
                edge("fewest domains", 1, 0, x -> new Numa((int) x, 1, 1)),
                edge("most domains", 64, 65, x -> new Numa((int) x, 1, 1)),
                edge("sockets", 2, 3, x -> new Numa(4, (int) x, 1)),
                edge("least penalty", 1, 0.999, x -> new Numa(2, 1, x)),
                edge("most penalty", 100, 100.001, x -> new Numa(2, 1, x)),
                edge("fewest GPUs", 0, -1, x -> Machine.ideal().withGpus((int) x)),
                edge("most GPUs", 1024, 1025, x -> Machine.ideal().withGpus((int) x)),
                edge(
                        "GPUs that are not described",
                        0,
                        1,
                        x -> Machine.ideal().withGpus(0).withGpus((int) x)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("edges")
    void theLimitIsExact(DoubleConsumer set, double inside, double outside) {
        assertThatCode(() -> set.accept(inside)).doesNotThrowAnyException();
        assertThatIllegalArgumentException().isThrownBy(() -> set.accept(outside));
    }

    @ParameterizedTest
    @CsvSource({"2 ps, 2", "1.5ms, 1500000000", "0.0015 ns, 2", "0, 0", "9223372036854775807 ps, 9223372036854775807"})
    void timesAreRoundedToPicoseconds(String text, long picos) {
        assertThat(Quantities.picos(text)).isEqualTo(picos);
    }

    @Test
    void sizesHaveDecimalAndBinaryPrefixes() {
        assertThat(Stream.of("2 TiB", " 3 PB ").map(Quantities::bytes))
                .containsExactly(2L << 40, 3_000_000_000_000_000L);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Quantities.bytes("2 Gb"))
                .withMessageContaining("could mean bits");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Quantities.bytes("9223372036854775808 B"))
                .withMessageContaining("too large");
    }

    @Test
    void aCostOfNothingIsAsIfLeftOut() {
        Host plain = Host.builder().build();
        Host costly =
                Host.builder().speeds(1, 2).operationPicos(Operation.SQRT, 5).build();
        assertThat(costly.speeds()).containsExactly(1.0, 2.0);
        assertThat(costly).isNotEqualTo(plain).doesNotHaveSameHashCodeAs(plain);
        assertThat(costly.toBuilder()
                        .speeds(1)
                        .operationPicos(Operation.SQRT, 0)
                        .overheadPicos(Overhead.FORK, 0)
                        .build())
                .isEqualTo(plain)
                .hasSameHashCodeAs(plain);
    }
}
