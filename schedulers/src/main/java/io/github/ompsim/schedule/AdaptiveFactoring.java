package io.github.ompsim.schedule;

import io.github.ompsim.schedule.internal.Shares;
import java.util.Arrays;

/**
 * AF and mAF, which learn the mean and deviation of each thread's iterations. A thread takes its chunk from the counter
 * in ten pieces, and each piece's time per iteration is a sample.
 */
final class AdaptiveFactoring extends SharedCounter {
    private static final int FIRST_CHUNK = 100;
    private static final int PIECES = 10;

    private final ChunkTimer timer;
    private final Member[] team;
    private final SumTree rates;
    private final SumTree spreads;
    private int requester;

    private static final class Member {
        long owed = FIRST_CHUNK;
        long piece = FIRST_CHUNK / PIECES;
        double samples;
        double mean;
        double squares;

        void sample(double picos) {
            double delta = picos - mean;
            mean += delta / ++samples;
            squares += delta * (picos - mean);
        }
    }

    AdaptiveFactoring(Loop loop, boolean withDispatch) {
        super(loop, Kind.OTHER);
        timer = new ChunkTimer(threads, withDispatch);
        team = new Member[threads];
        Arrays.setAll(team, thread -> new Member());
        rates = new SumTree(threads);
        spreads = new SumTree(threads);
    }

    @Override
    public boolean next(int thread, Chunk out) {
        long size = timer.size(thread);
        if (size > 0) team[thread].sample((double) timer.picos(thread, out) / (double) size);
        requester = thread;
        if (!super.next(thread, out)) return false;
        team[thread].owed -= out.size();
        timer.start(thread, out);
        return true;
    }

    @Override
    long size(long remaining) {
        Member member = team[requester];
        if (member.owed > 0) return member.owed / 2 < member.piece ? member.owed : member.piece;
        member.owed = member.mean == 0 ? Shares.ceil(remaining, 2L * threads) : share(member, remaining);
        member.piece = Math.max(chunk, member.owed < PIECES ? Math.max(1, member.owed) : member.owed / PIECES);
        return member.piece;
    }

    private long share(Member member, long remaining) {
        double mean = member.mean;
        // The others learn a thread's figures only when it has finished a chunk.
        rates.set(requester, 1 / mean);
        spreads.set(requester, member.squares / (member.samples - 1) / mean);
        int unknown = threads - rates.terms();
        double d = spreads.total() + unknown * spreads.term(requester);
        double er = (double) remaining / (rates.total() + unknown / mean);
        // The formula of the manual, rearranged so that nothing cancels.
        return Shares.ceil(2 * er * er / (mean * (d + 2 * er + Math.sqrt(d * d + 4 * d * er))));
    }
}
