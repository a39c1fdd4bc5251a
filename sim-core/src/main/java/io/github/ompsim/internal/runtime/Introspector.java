package io.github.ompsim.internal.runtime;

import io.github.ompsim.internal.ir.op.Routine;
import io.github.ompsim.internal.runtime.core.ContentionGroup;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Slots;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.ompt.Attachment;
import io.github.ompsim.internal.runtime.settings.Environment;
import io.github.ompsim.internal.runtime.settings.Icvs;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.internal.Introspection;
import io.github.ompsim.profile.Profile;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Answers observers' questions. Asking changes nothing in the run. */
final class Introspector implements Introspection {
    private final List<CodePointer> codePointers;
    private final HostRuntime runtime;
    private @Nullable Task beforeMain;

    Introspector(List<CodePointer> codePointers, HostRuntime runtime) {
        this.codePointers = codePointers;
        this.runtime = runtime;
    }

    @Override
    public Profile profile() {
        return runtime.setup.settings.profile;
    }

    @Override
    public List<CodePointer> codePointers() {
        return codePointers;
    }

    @Override
    public int thread() {
        return current().number;
    }

    @Override
    public @Nullable CodePointer place() {
        return current().place();
    }

    @Override
    public IntUnaryOperator routine(String name, int argument) {
        Routine routine = Routine.valueOf(name.substring("omp_".length()).toUpperCase(Locale.ROOT));
        return level -> (int) runtime.inquire(ancestor(level), routine, argument, 0);
    }

    @Override
    public Object answersKey(int level) {
        record Key(ImplicitTask member, Icvs icvs, int flags, long settingsChanged) {}
        Task task = ancestor(level);
        return new Key(task.member(), task.icvs, task.flags, runtime.routines.settingsChanged);
    }

    @Override
    public long settingsChanged() {
        return runtime.routines.settingsChanged + current().slotExchanges;
    }

    @Override
    public long chunkSeries() {
        return runtime.setup.tools.chunkSeries;
    }

    @Override
    public Ompt.@Nullable TaskInfo enclosingTask(Ompt tool, int level) {
        return ((Attachment) tool).describe(runtime.setup.tools.ancestry.regular(current(), level));
    }

    @Override
    public boolean hasIrregularAncestors() {
        return runtime.setup.tools.ancestry.isIrregular(current());
    }

    private Task ancestor(int level) {
        Task task = current().task;
        for (int up = 0; up < level && task != null; up++) task = runtime.setup.tools.ancestry.regularParent(task);
        return task == null || task instanceof Task.None ? beforeMain() : task;
    }

    /** A stand-in for the initial task. It takes no edges, since wait ids are made from them. */
    private Task beforeMain() {
        if (beforeMain == null) {
            Environment environment = runtime.setup.environment;
            Team team = new Team(new Slots(0), 1, ContentionGroup.alone(), null, () -> 0);
            beforeMain = team.add(current(), TaskFlags.INITIAL, environment.icvs, environment.places.initial());
        }
        return beforeMain;
    }

    private OmpThread current() {
        return runtime.setup.tools.caller();
    }
}
