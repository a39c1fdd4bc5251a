package io.github.ompsim.internal.runtime.offload;

import io.github.ompsim.internal.hardware.engine.Actor;
import io.github.ompsim.internal.hardware.engine.Engine;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Takes the operations of deferred constructs through the devices, each construct's one after another. */
public final class Streams {
    private final Engine engine;
    private final ArrayDeque<Stream> free = new ArrayDeque<>();
    private int working;

    public Streams(Engine engine) {
        this.engine = engine;
    }

    public boolean isWorking() {
        return working > 0;
    }

    void enqueue(Iterator<TargetEvents.Region.Issued> operations, long start, Runnable then) {
        if (free.isEmpty()) {
            free.add(new Stream());
            engine.add(free.getLast());
        }
        Stream stream = free.remove();
        stream.operations = operations;
        stream.then = then;
        working++;
        engine.wake(stream, start);
    }

    private final class Stream extends Actor {
        private Iterator<TargetEvents.Region.Issued> operations = Collections.emptyIterator();
        private TargetEvents.Region.@Nullable Issued current;
        private Runnable then = () -> {};

        @Override
        protected void step() {
            long later = current == null ? -1 : current.resume(engine.now());
            if (later >= 0) {
                engine.wake(this, later);
                return;
            }
            if (current != null) current.finished();
            current = operations.hasNext() ? operations.next() : null;
            if (current != null) {
                engine.wake(this, current.schedule(engine.now()));
                return;
            }
            engine.sleep(this);
            operations = Collections.emptyIterator();
            working--;
            then.run();
            free.add(this);
        }
    }
}
