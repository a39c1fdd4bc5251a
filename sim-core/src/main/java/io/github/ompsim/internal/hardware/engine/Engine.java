package io.github.ompsim.internal.hardware.engine;

import java.util.Arrays;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Steps actors in order of time. Time that overflows is an {@link ArithmeticException}. */
public final class Engine {
    private static final int SHUFFLED_RANK_BITS = 6;

    /** The engine reports after so many chunks, or other events that take as long to simulate. */
    private static final int CHUNKS_PER_REPORT = 4096;

    private static final int CHUNKS_PER_EVENT = 16;

    public Runnable report = () -> {};

    private final EventQueue queue;
    private final @Nullable SplittableRandom shuffle;
    private Actor[] actors = new Actor[8];
    private int count;
    private long now;
    private int untilReport;

    /** With a seed, ties and the runtime's other free choices go at random. Times stay as they are. */
    public Engine(OptionalLong shuffleSeed) {
        shuffle = shuffleSeed.isPresent() ? new SplittableRandom(shuffleSeed.getAsLong()) : null;
        queue = new EventQueue(shuffle == null ? 1 : SHUFFLED_RANK_BITS);
    }

    public long now() {
        return now;
    }

    /** Adds an actor, asleep. */
    public void add(Actor actor) {
        if (count == actors.length) actors = Arrays.copyOf(actors, 2 * count);
        actor.slot = count;
        actors[count++] = actor;
        queue.reserve(count);
    }

    /** Sets the time of the actor's next step. */
    public void wake(Actor actor, long time) {
        // A rank lasts for a few steps, so that one actor can also fall far behind the others.
        if (shuffle != null && actor.rank > 0 && shuffle.nextInt(4) == 0) {
            actor.rank = shuffle.nextInt(1, 1 << SHUFFLED_RANK_BITS);
        }
        queue.set(actor.slot, actor.rank, time);
    }

    /**
     * Moves the time on if the next step of the actor whose step is under way would come before all others, so that it
     * can go on at once. Otherwise it must be woken as usual.
     *
     * @param overtake whether the step may come before earlier events, for which the time then goes back
     */
    public boolean advance(int slot, long time, boolean overtake) {
        if (!overtake && (shuffle != null || !queue.wouldBeFirst(slot, Actor.RANK, time))) return false;
        now = time;
        return true;
    }

    /**
     * Ends the actor's step as {@link #wake} does, and moves the time on to the next event. Returns the slot of that event,
     * whose step the caller may take itself, or a number above every slot if it must leave that to {@link #run}.
     */
    public int wakeAndStepOn(Actor actor, int slot, long time) {
        count(1);
        if (shuffle != null) {
            wake(actor, time);
            return EventQueue.UNKNOWN;
        }
        long first = queue.set(slot, Actor.RANK, time);
        now = queue.timeOf(first);
        return queue.slotOf(first);
    }

    /** Moves the time to the next event, and returns its slot. */
    public int stepOn() {
        int slot = queue.first();
        now = queue.firstTime();
        return slot;
    }

    public int actors() {
        return count;
    }

    public void sleep(Actor actor) {
        queue.clear(actor.slot);
    }

    public boolean isAwake(int slot) {
        return queue.isSet(slot);
    }

    long wakeTime(Actor actor) {
        return queue.time(actor.slot);
    }

    /** One of several legal choices: the first, unless the run is shuffled. */
    public int choose(int choices) {
        return shuffle == null ? 0 : shuffle.nextInt(choices);
    }

    /** Runs until every actor but the alarms is asleep. */
    public void run() {
        for (int slot = queue.first(); slot != EventQueue.NONE; slot = queue.first()) {
            if (actors[slot] instanceof Alarm && !hasWork()) return;
            now = queue.firstTime();
            count(CHUNKS_PER_EVENT);
            actors[slot].step();
        }
    }

    private void count(int chunks) {
        untilReport -= chunks;
        if (untilReport >= 0) return;
        untilReport = CHUNKS_PER_REPORT;
        report.run();
    }

    private boolean hasWork() {
        for (int slot = 0; slot < count; slot++) {
            if (queue.isSet(slot) && !(actors[slot] instanceof Alarm)) return true;
        }
        return false;
    }

    /** Drops every pending event. */
    public void halt() {
        for (int slot = 0; slot < count; slot++) queue.clear(slot);
    }
}
