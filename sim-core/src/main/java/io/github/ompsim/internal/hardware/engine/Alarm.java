package io.github.ompsim.internal.hardware.engine;

/** Acts at a time of its choosing, before all else at that time, but never keeps a run going. */
public final class Alarm extends Actor {
    private final Engine engine;
    private final Runnable action;

    public Alarm(Engine engine, Runnable action) {
        this.engine = engine;
        this.action = action;
        rank = 0;
        engine.add(this);
    }

    @Override
    protected void step() {
        engine.sleep(this);
        action.run();
    }
}
