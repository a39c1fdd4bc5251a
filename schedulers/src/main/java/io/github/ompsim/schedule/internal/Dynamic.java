package io.github.ompsim.schedule.internal;

import io.github.ompsim.schedule.Chunk;
import io.github.ompsim.schedule.Dispatcher;
import io.github.ompsim.schedule.Loop;

/** Equal chunks from a shared counter. It is the hottest dispatcher, so it does without {@link Counter}'s hook. */
public final class Dynamic implements Dispatcher, Oblivious {
    private final long total;
    private final long chunk;
    private long granted;

    Dynamic(Loop loop) {
        total = loop.iterations();
        chunk = loop.minChunk();
    }

    @Override
    public boolean next(int thread, Chunk out) {
        long size = Math.min(chunk, total - granted);
        if (size == 0) return false;
        out.set(granted, size);
        granted += size;
        return true;
    }

    public long chunk() {
        return chunk;
    }

    /** Where the next chunk starts. */
    public long granted() {
        return granted;
    }

    /** Leaves out a shorter last one. */
    public long wholeChunksLeft() {
        return (total - granted) / chunk;
    }

    /** Takes note that so many whole chunks were handed out without it. */
    public void skip(long chunks) {
        granted += chunks * chunk;
    }

    @Override
    public Kind kind() {
        return Kind.DYNAMIC;
    }
}
