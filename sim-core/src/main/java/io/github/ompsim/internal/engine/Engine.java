package io.github.ompsim.internal.engine;

import java.util.Arrays;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Steps actors in order of time. Time that overflows is an {@link ArithmeticException}. */
public final class Engine {
    private static final int SHUFFLED_RANK_BITS = 6;

    private final EventQueue queue;
    private final @Nullable SplittableRandom shuffle;
    private Actor[] actors = new Actor[8];
    private int count;
    private long now;
    private boolean spinning;

    /** With a seed, ties and the runtime's other free choices go at random. Times stay as they are. */
    public Engine(OptionalLong shuffleSeed) {
        shuffle = shuffleSeed.isPresent() ? new SplittableRandom(shuffleSeed.getAsLong()) : null;
        queue = new EventQueue(shuffle == null ? 1 : SHUFFLED_RANK_BITS);
    }

    public long now() {
        return spinning ? queue.firstTime() : now;
    }

    /** Adds an actor, asleep. */
    public void add(Actor actor) {
        if (count == actors.length) actors = Arrays.copyOf(actors, 2 * count);
        actor.slot = count;
        actors[count++] = actor;
        queue.reserve(count);
    }

    /** Sets the time of the actor's next step, which is not in the past. */
    public void wake(Actor actor, long time) {
        // A rank lasts for a few steps, so that one actor can also fall far behind the others.
        if (shuffle != null && actor.rank > 0 && shuffle.nextInt(4) == 0) {
            actor.rank = shuffle.nextInt(1, 1 << SHUFFLED_RANK_BITS);
        }
        queue.set(actor.slot, actor.rank, time);
    }

    public void sleep(Actor actor) {
        queue.clear(actor.slot);
    }

    public boolean isAwake(Actor actor) {
        return queue.isSet(actor.slot);
    }

    long wakeTime(Actor actor) {
        return queue.time(actor.slot);
    }

    /** One of several legal choices: the first, unless the run is shuffled. */
    public int choose(int choices) {
        return shuffle == null ? 0 : shuffle.nextInt(choices);
    }

    /** Runs until every actor is asleep. */
    public void run() {
        for (int slot = queue.first(); slot != EventQueue.NONE; slot = queue.first()) {
            now = queue.firstTime();
            actors[slot].step();
        }
    }

    public int slots() {
        return count;
    }

    /** Takes the steps of actors that do nothing but let time pass. */
    public interface Spinner {
        /** Returns how long until the actor's next step, or -1 to stop without taking this one. It wakes nobody. */
        long step(int slot);
    }

    /**
     * Hands the step under way, and those that follow, to the spinner. Returns -1 once it stops; or the time that it
     * last returned, if that is too distant for this shortcut. Either way the step of {@link #first} is then under way.
     */
    public long spin(Spinner spinner) {
        spinning = true;
        long picos = queue.spin(spinner);
        now = now();
        spinning = false;
        return picos;
    }

    /** Is told of steps whose times are known beforehand. */
    public interface Taker {
        /** Returns false to stop without taking this step. It wakes nobody. */
        boolean take(int slot, long picos);
    }

    /** As {@link #spin}, for steps that last these times whoever takes them. Returns how many were taken. */
    public int deal(long[] picos, int count, Taker taker) {
        spinning = true;
        int taken = queue.deal(picos, count, taker);
        now = now();
        spinning = false;
        return taken;
    }

    public boolean isSpinning() {
        return spinning;
    }

    /** The slot of the actor whose step is under way, until that step has woken an actor or put one to sleep. */
    public int first() {
        return queue.first();
    }

    /** Drops every pending event. */
    public void halt() {
        for (int slot = 0; slot < count; slot++) queue.clear(slot);
    }
}
