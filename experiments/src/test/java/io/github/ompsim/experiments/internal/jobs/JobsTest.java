package io.github.ompsim.experiments.internal.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class JobsTest {
    @Test
    void resultsKeepTheItemsOrder() throws IOException {
        List<Integer> items = IntStream.range(0, 1000).boxed().toList();
        assertThat(new Jobs(4, Progress.NONE).map("", items, item -> item)).isEqualTo(items);
    }

    @Test
    void theLowestFailureWinsEvenIfItComesLast() {
        CompletableFuture<Boolean> higherFailed = new CompletableFuture<>();
        assertThatThrownBy(() -> new Jobs(2, Progress.NONE).run("", Long.MAX_VALUE, number -> {
                    if (number == 0) higherFailed.orTimeout(1, TimeUnit.MINUTES).join();
                    else higherFailed.complete(true);
                    throw new IOException("job " + number);
                }))
                .hasMessage("job 0");
    }

    @Test
    void aTerminalSeesABar() throws IOException {
        ByteArrayOutputStream terminal = new ByteArrayOutputStream();
        new Jobs(2, Progress.on(new PrintStream(terminal, true, UTF_8))).run("Runs", 7, number -> true);
        assertThat(terminal.toString(UTF_8)).contains("Runs", "7/7");
    }

    @Test
    void shardsHoldEachJobOnce() {
        for (int count : List.of(1, 3, 10, 13)) {
            LongStream jobs = IntStream.range(0, count)
                    .mapToObj(index -> Shard.parse(index + "/" + count))
                    .flatMapToLong(shard -> LongStream.range(0, shard.size(10)).map(shard::job));
            assertThat(jobs.sorted().toArray())
                    .isEqualTo(LongStream.range(0, 10).toArray());
        }
    }
}
