package io.github.ompsim.internal.hardware.engine;

import java.util.PriorityQueue;

/** A resource that serves all its claims at once, each at an equal part of its rate. */
final class Share extends Actor {
    /** A demand on a share. Its owner reuses it. */
    static final class Claim implements Comparable<Claim> {
        private final Runnable onServed;
        private double finish;

        Claim(Runnable onServed) {
            this.onServed = onServed;
        }

        @Override
        public int compareTo(Claim other) {
            return Long.compare(Double.doubleToRawLongBits(finish), Double.doubleToRawLongBits(other.finish));
        }
    }

    private final Engine engine;
    private final double fullPicosPerUnit;
    private double picosPerUnit;
    private final PriorityQueue<Claim> claims = new PriorityQueue<>();

    /** What a claim that was here since the share was last idle would have received by {@code since}. */
    private double served;

    private long since;
    /** When the latest units were queued, and how long the queue then was. Rounding must not depend on the time. */
    private long queuedAt;

    private double queue;
    private double total;

    Share(Engine engine, double picosPerUnit) {
        this.engine = engine;
        this.picosPerUnit = picosPerUnit;
        fullPicosPerUnit = picosPerUnit;
        rank = 0; // The threads that it lets go must take part in the ties of that instant.
        engine.add(this);
    }

    void add(Claim claim, long units) {
        catchUp();
        claim.finish = served + (double) units;
        claims.add(claim);
        plan();
    }

    /** Serves a few units after those that came before, with no event, and returns when it will have. Claims slow it down. */
    long enqueue(double units) {

        total += units;
        queue = Math.max(0, queue - (double) (engine.now() - queuedAt)) + units * picosPerUnit * (claims.size() + 1);
        queuedAt = engine.now();
        return Math.addExact(queuedAt, (long) queue);
    }

    /** Leaves it this part of its rate. */
    void throttle(double part) {
        catchUp();
        picosPerUnit = fullPicosPerUnit / part;
        plan();
    }

    /** The units that it has served so far. */
    double total() {
        catchUp();
        return total;
    }

    @Override
    protected void step() {
        catchUp();
        int sharers = claims.size();
        do {
            claims.remove().onServed.run();
        } while (!claims.isEmpty() && remainingPicos(sharers) == 0);
        plan();
    }

    private void catchUp() {
        if (!claims.isEmpty()) total += (double) (engine.now() - since) / picosPerUnit;
        served = claims.isEmpty() ? 0 : served + (double) (engine.now() - since) / (picosPerUnit * claims.size());
        since = engine.now();
    }

    private long remainingPicos(int sharers) {
        return Math.max(0, Math.round((claims.element().finish - served) * picosPerUnit * sharers));
    }

    private void plan() {
        if (claims.isEmpty()) engine.sleep(this);
        else engine.wake(this, Math.addExact(engine.now(), remainingPicos(claims.size())));
    }
}
