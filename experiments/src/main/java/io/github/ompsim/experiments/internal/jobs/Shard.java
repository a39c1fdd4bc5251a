package io.github.ompsim.experiments.internal.jobs;

/** Part {@code index} of {@code count}: the jobs whose number leaves that remainder, so that parts cost alike. */
public record Shard(int index, int count) {
    /** All the jobs. */
    public static final Shard WHOLE = new Shard(0, 1);

    public Shard {
        if (index < 0 || index >= count)
            throw new IllegalArgumentException("a shard is K/N with K from 0 to N - 1, not " + index + "/" + count);
    }

    /** Reads {@code K/N}. Bad text is an {@link IllegalArgumentException} fit for users. */
    public static Shard parse(String text) {
        if (!text.matches("[0-9]{1,9}/[0-9]{1,9}"))
            throw new IllegalArgumentException("a shard is K/N with K from 0 to N - 1, not '" + text + "'");
        String[] parts = text.split("/");
        return new Shard(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
    }

    /** How many of {@code total} jobs are this shard's. */
    public long size(long total) {
        return total / count + (index < total % count ? 1 : 0);
    }

    /** The number in the whole of this shard's job {@code i}. */
    public long job(long i) {
        return index + i * count;
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
