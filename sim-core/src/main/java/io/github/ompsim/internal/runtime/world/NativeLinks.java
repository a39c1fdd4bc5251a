package io.github.ompsim.internal.runtime.world;

import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.internal.exec.library.ToolCalls;
import io.github.ompsim.internal.exec.memory.ToolView;
import io.github.ompsim.internal.hardware.engine.Engine;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Pool;
import io.github.ompsim.internal.runtime.ompt.Attachment;
import io.github.ompsim.internal.runtime.ompt.Tools;
import io.github.ompsim.internal.runtime.settings.Settings;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.internal.NativeCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ties a run to its native tools. The program itself can reach one of them: the one that it is linked with, or the first. */
public final class NativeLinks implements ToolCalls.Port, ToolView.Linked {
    final Settings settings;
    final Tools tools;
    final Engine engine;
    final Pool pool;
    List<CodePointer> places = List.of();

    private final Instance instance;
    private final List<CodePointer> codePointers;
    private final List<ToolWorld> worlds = new ArrayList<>();
    private @Nullable Samples samples;

    /** Must come before the tools start. */
    public NativeLinks(
            Settings settings,
            Tools tools,
            Engine engine,
            Pool pool,
            Instance instance,
            List<CodePointer> codePointers) {
        this.settings = settings;
        this.tools = tools;
        this.engine = engine;
        this.pool = pool;
        this.instance = instance;
        this.codePointers = codePointers;
        if (settings.tools.stream().noneMatch(NativeCode.class::isInstance)) return;
        ToolView memory = instance.shareWithTools();
        for (Attachment attachment : tools.recipients()) {
            NativeCode code = attachment.nativeCode;
            if (code != null) worlds.add(new ToolWorld(this, attachment, code, memory));
        }
        if (worlds.isEmpty()) return;
        worlds.sort(Comparator.comparing(world -> !world.code.isLinked()));
        places = instance.link(this, this::symbol);
        if (first().code.isLinked()) memory.link(this);
        for (ToolWorld world : worlds) world.code.enter(world);
    }

    /** Ends the processes of the tools that are no longer active. */
    public void unload(OmpThread initial) {
        tools.current = initial;
        for (ToolWorld world : worlds) world.attachment.guard("its exit handlers", world.code::unload);
    }

    Samples samples() {
        if (samples == null) {
            samples = new Samples(places);
            instance.watchCosts(samples);
            for (OmpThread t : pool.threads()) t.context.costWatcher = samples;
        }
        return samples;
    }

    private ToolWorld first() {
        return worlds.get(0);
    }

    @Override
    public long call(int thread, long function, long[] integers, double[] reals, boolean real) {
        OmpThread t = pool.threads().get(thread);
        return first().on(t, Stacks.top(t.task).caller, () -> first().code.call(function, integers, reals, real));
    }

    @Override
    public long symbol(String name) {
        return first().ask(() -> first().code.symbol(name));
    }

    @Override
    public long code(long address) {
        CodePointer key = new CodePointer(address, "", 0, 0, "");
        int index = Collections.binarySearch(codePointers, key, Comparator.comparingLong(CodePointer::address));
        return first().code.address(codePointers.get(index));
    }

    @Override
    public long frameAddress(int thread, int level) {
        OmpThread t = pool.threads().get(thread);
        var trail = Stacks.trail(t.task);
        var callers = trail == null ? null : trail.callers();
        int depth = (callers == null ? 0 : callers.depth) + 1 - level;
        return first().on(t, null, () -> first().code.frameAddress(depth));
    }

    @Override
    public long load(long address, int bytes) {
        return first().ask(() -> first().code.load(address, bytes));
    }

    @Override
    public void store(long address, int bytes, long value) {
        first().attachment.guard("an access by the program", () -> first().code.store(address, bytes, value));
    }
}
