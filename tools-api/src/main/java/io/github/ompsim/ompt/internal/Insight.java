package io.github.ompsim.ompt.internal;

import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.profile.Profile;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What an {@link Observer} can ask of the runtime, beyond OMPT's inquiries. */
public interface Insight {
    /** The host's objects are shown side by side from here, a range that a 64-bit process has free. */
    long FIRST_HOST_ADDRESS = 0x5500_0000_0000L;

    /** The devices' objects are shown from here, where no process has memory. */
    long FIRST_DEVICE_ADDRESS = 0x00d0_0000_0000_0000L;

    Profile profile();

    /** The places in the program that events can name, by rising address. The runtime has a few of its own. */
    List<CodePointer> codePointers();

    /** This thread's number in the run: 0 for the initial thread, and then in order of creation. */
    int thread();

    /** The construct or call that this thread last reached, or null. */
    @Nullable
    CodePointer place();

    /**
     * A routine that asks about the run, such as {@code omp_get_level}. The function takes an ancestor level, and
     * gives what the routine answers in that task, or before {@code main} if there is no such task.
     *
     * @param argument the routine's argument, or which of its results is wanted
     */
    IntUnaryOperator routine(String name, int argument);

    /** How often the program has changed what routines answer. Otherwise they change only with the task. */
    long settingsChanged();
}
