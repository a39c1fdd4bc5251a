package io.github.ompsim.internal.exec.code;

import io.github.ompsim.internal.exec.code.jvm.Classes;
import io.github.ompsim.internal.exec.code.linear.LinkedProgram;
import io.github.ompsim.internal.exec.code.linear.Procedure;
import io.github.ompsim.internal.ir.op.Op;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A program's classes, which are loaded as they are first needed and unloaded with it. */
final class CompiledProgram implements Executable {
    private final LinkedProgram linked;
    private final Classes classes;
    private final Set<Op.Next> alike;
    private final Map<Op.Next, String> obstacles;
    /** Filled on demand. A race only makes two equal prototypes, whose fields are final. */
    private final @Nullable Frame[] prototypes;

    CompiledProgram(
            LinkedProgram linked, List<Procedure> procedures, Set<Op.Next> alike, Map<Op.Next, String> obstacles) {
        this.obstacles = obstacles;
        this.alike = alike;
        this.linked = linked;
        this.classes = new Classes(procedures);
        this.prototypes = new Frame[procedures.size()];
    }

    @Override
    public Instance load(Launch launch) {
        return new LoadedProgram(this, linked, launch);
    }

    @Override
    public boolean isUniform(Op.Next loop) {
        return linked.uniform().getOrDefault(loop, false);
    }

    @Override
    public boolean isAlike(Op.Next loop) {
        return isUniform(loop) || alike.contains(loop);
    }

    @Override
    public @Nullable String obstacle(Op.Next loop) {
        return obstacles.get(loop);
    }

    Frame prototype(int procedure) {
        Frame prototype = prototypes[procedure];
        return prototype != null ? prototype : instantiate(procedure);
    }

    private Frame instantiate(int procedure) {
        Frame[] pieces = classes.instantiate(procedure).toArray(new Frame[0]);
        Frame prototype = pieces.length == 1 ? pieces[0] : new SplitFrame(pieces, classes.slots(procedure));
        prototypes[procedure] = prototype;
        return prototype;
    }
}
