import io.github.ompsim.ompt.*;

public class Count implements Tool {
    String last;

    public boolean initialize(Ompt ompt) {
        ompt.set(Callback.DISPATCH, (parallel, task, kind, chunk) -> last = String.format("%d", chunk.start));
        ompt.set(
                Callback.TASK_CREATE,
                (creator, frame, task, flags, dependences, code) -> last = String.format("%d", flags));
        return true;
    }
}
