import io.github.ompsim.ompt.*;

public class Fragile implements Tool {
    public boolean initialize(Ompt ompt) {
        ompt.set(Callback.TASK_CREATE, (creator, frame, task, flags, dependences, code) -> {
            if (ompt.numProcs() != 4) throw new IllegalStateException("only four cores will do");
        });
        return true;
    }
}
