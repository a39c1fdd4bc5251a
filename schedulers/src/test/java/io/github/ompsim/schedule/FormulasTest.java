package io.github.ompsim.schedule;

import static java.lang.Math.ceil;
import static java.lang.Math.floor;
import static java.lang.Math.log;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.sqrt;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every chunk of an irregular loop on uneven threads has the size that the manual's formula gives, written out plainly. */
class FormulasTest {
    private static final int N = 20_000;
    private static final int P = 3;
    private static final double MEAN = 1000;

    private record Irregular(double deviationPicos, long dispatchPicos, Map<Class<?>, Object> kept) implements Loop {
        @Override
        public long iterations() {
            return N;
        }

        @Override
        public int threads() {
            return P;
        }

        @Override
        public long chunk() {
            return 0;
        }

        @Override
        public double meanPicos() {
            return MEAN;
        }

        @Override
        public <T> T state(Class<T> type, Supplier<T> initial) {
            return type.cast(kept.computeIfAbsent(type, key -> initial.get()));
        }
    }

    private record Sample(long size, long picos) {}

    private static final class Member {
        final Chunk chunk = new Chunk();
        final List<Sample> samples = new ArrayList<>();
        List<Sample> shown = List.of();
        Sample run = new Sample(0, 0);
        long asked;
        long free;
        long size;
        long ran;
    }

    private final List<Member> team = Stream.generate(Member::new).limit(P).toList();
    private final Random random = new Random(1);
    private Loop loop;
    private long remaining;
    private long unfinished;
    private long chunks;
    private long batchSize;
    private double[] weightsOfRun;

    @ParameterizedTest
    @CsvSource({
        "fac, 3000, 0", "tap, 2500, 0", "fsc, 700, 900", "bold, 1500, 3000", "bold, 100, 500", "bold, 4000, 40000",
                "bold, 0, 900",
        "awf, 0, 9000", "awf-b, 0, 9000", "awf-c, 0, 9000", "awf-d, 0, 9000", "awf-e, 0, 9000", "af, 0, 9000",
                "maf, 0, 9000"
    })
    void threeRunsFollowTheFormula(String name, double deviation, long dispatch) {
        loop = new Irregular(deviation, dispatch, new HashMap<>());
        for (int run = 0; run < 3; run++) {
            remaining = unfinished = N;
            chunks = 0;
            weightsOfRun = team.stream().mapToDouble(this::weight).toArray();
            for (Member member : team) {
                member.free = member.size = member.ran = 0;
                member.run = new Sample(0, 0);
                member.shown = List.of();
                if (!name.equals("awf")) member.samples.clear();
            }
            run(name, Schedules.builtIn().get(name).open(loop));
        }
    }

    /** Adaptive factoring takes each chunk in ten pieces. */
    private void run(String name, Dispatcher dispatcher) {
        List<Member> active = new ArrayList<>(team);
        boolean inPieces = name.endsWith("af");
        long[] owed = new long[P];
        long[] piece = new long[P];
        while (!active.isEmpty()) {
            Member member = active.stream()
                    .min(Comparator.comparingLong(each -> each.free))
                    .orElseThrow();
            int thread = team.indexOf(member);
            finish(name, member);
            member.chunk.setTimes(member.free, member.ran);
            if (!dispatcher.next(thread, member.chunk)) {
                assertThat(remaining).isZero();
                if (name.equals("awf")) member.samples.add(member.run);
                active.remove(member);
                continue;
            }
            if (owed[thread] == 0) {
                member.shown = List.copyOf(member.samples);
                owed[thread] = (long) max(1, size(name, member));
                piece[thread] = inPieces && owed[thread] >= 10 ? owed[thread] / 10 : owed[thread];
                chunks++;
            }
            member.size = member.chunk.size();
            long wanted = owed[thread] - piece[thread] < piece[thread] ? owed[thread] : piece[thread];
            assertThat(member.chunk.start()).isEqualTo(N - remaining);
            assertThat(member.size).as("chunk %d", chunks).isEqualTo(min(wanted, remaining));
            remaining -= member.size;
            owed[thread] -= member.size;
            member.asked = member.free;
            member.ran = member.size * (300 + 400 * thread + random.nextInt(900));
            member.free += member.ran + loop.dispatchPicos();
        }
    }

    private void finish(String name, Member member) {
        if (member.size == 0) return;
        unfinished -= member.size;
        long picos = List.of("awf-d", "awf-e", "maf").contains(name) ? member.free - member.asked : member.ran;
        member.run = new Sample(member.run.size + member.size, member.run.picos + picos);
        if (!name.equals("awf")) member.samples.add(new Sample(member.size, picos));
    }

    private double size(String name, Member member) {
        double r = (double) remaining;
        double v = loop.deviationPicos() / MEAN;
        long batch = chunks / P;
        double halved = ceil(N / (P * Math.pow(2, (double) batch + 1)));
        return switch (name) {
            case "fsc" ->
                floor(Math.pow(
                        sqrt(2) * N * (double) loop.dispatchPicos() / (loop.deviationPicos() * P * sqrt(log(P))),
                        2.0 / 3));
            case "tap" -> up(r / P + v * v / 2 - v * sqrt(2 * r / P + v * v / 4));
            case "fac" -> {
                double b = P * v / (2 * sqrt(r));
                double x = chunks == 0 ? 1 + b * b + b * sqrt(b * b + 2) : 2 + b * b + b * sqrt(b * b + 4);
                if (chunks % P == 0) batchSize = (long) up(r / (x * P));
                yield (double) batchSize;
            }
            case "bold" -> bold(member, r, 2 * v * v);
            case "awf" -> up(weightsOfRun[team.indexOf(member)] * halved);
            case "awf-b", "awf-d" -> up(weight(member) * halved);
            case "awf-c", "awf-e" -> up(weight(member) * ceil((member.size == 0 ? N : r) / (2 * P)));
            default -> adaptive(member, r);
        };
    }

    private static double up(double size) {
        return ceil(size - 1e-9);
    }

    private double bold(Member requester, double remain, double a) {
        double h = (double) loop.dispatchPicos();
        double notRun = (double) unfinished;
        for (Member other : team) {
            double size = (double) other.size;
            if (other != requester && size > 0)
                notRun -= (double) (requester.free - other.asked) * size / (size * MEAN + h);
        }
        double b = a == 0 ? 0 : 8 * a * log(8 * a);
        double c1 = h / (MEAN * log(2));
        double c2 = c1 * sqrt(2 * Math.PI);
        double q = remain / P;
        if (q <= 1) return 1;
        double r = max(remain, notRun);
        double t = r / P;
        double v = q / (b + q);
        double d = remain / (1 + 1 / log(q) - v);
        if (d <= c2) return floor(t);
        double s = a * log(d / c2) * (1 + (double) unfinished / (r * P));
        double w = log(b > 0 ? b * v * log(q) : log(q));
        return floor(min(t, t + max(0, c1 * w) + s / 2 - sqrt(s * (t + s / 4))));
    }

    private double weight(Member member) {
        if (member.samples.isEmpty()) return 1;
        return rate(member)
                / team.stream()
                        .filter(each -> !each.samples.isEmpty())
                        .mapToDouble(FormulasTest::rate)
                        .average()
                        .orElseThrow();
    }

    /** Sample number s counts s times. */
    private static double rate(Member member) {
        double iterations = 0;
        double picos = 0;
        for (int s = 1; s <= member.samples.size(); s++) {
            iterations += (double) (s * member.samples.get(s - 1).size);
            picos += (double) (s * member.samples.get(s - 1).picos);
        }
        return iterations / picos;
    }

    private double adaptive(Member requester, double r) {
        if (requester.samples.isEmpty()) return 100;
        double d = 0;
        double rates = 0;
        for (Member each : team) {
            Member known = each.shown.isEmpty() ? requester : each;
            double n = known.shown.size();
            d += n / (n - 1) * (moment(known, 2) - Math.pow(moment(known, 1), 2)) / moment(known, 1);
            rates += 1 / moment(known, 1);
        }
        return up((d + 2 * r / rates - sqrt(d * d + 4 * d * r / rates)) / (2 * moment(requester, 1)));
    }

    private static double moment(Member member, int power) {
        return member.shown.stream()
                .mapToDouble(sample -> Math.pow((double) sample.picos / (double) sample.size, power))
                .average()
                .orElseThrow();
    }
}
