package io.github.ompsim.internal;

import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.Tool;

/** Stands in a user's tool's place, under its name. */
public abstract class ForwardingTool implements Tool {
    private final Tool tool;

    protected ForwardingTool(Tool tool) {
        this.tool = tool;
    }

    @Override
    public boolean start(int ompVersion, String runtimeVersion) {
        return tool.start(ompVersion, runtimeVersion);
    }

    @Override
    public boolean initialize(Ompt ompt) {
        return tool.initialize(ompt);
    }

    @Override
    public void finish() {
        tool.finish();
    }

    @Override
    public String toString() {
        return UsersCode.describe(tool);
    }
}
