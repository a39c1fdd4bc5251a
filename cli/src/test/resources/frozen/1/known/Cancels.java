import io.github.ompsim.ompt.*;

public class Cancels implements Tool {
    public boolean initialize(Ompt ompt) {
        ompt.set(Callback.CANCEL, (task, flags, code) -> {
            if ((flags & CancelFlags.ACTIVATED) != 0) throw new IllegalStateException("cancelled");
        });
        ompt.set(Callback.THREAD_END, thread -> {});
        return true;
    }
}
