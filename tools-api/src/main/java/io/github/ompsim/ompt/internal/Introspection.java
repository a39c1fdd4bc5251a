package io.github.ompsim.ompt.internal;

import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.profile.Profile;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Inquiries beyond OMPT's, which only an {@link Observer} can make. */
public interface Introspection {
    /** Tools see host objects at consecutive addresses from here, a range that is free in a 64-bit process. */
    long FIRST_HOST_ADDRESS = 0x5500_0000_0000L;

    /** Tools see device objects at addresses from here, where no process has memory. */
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

    /** Where two of these are equal, every {@link #routine} answers the same. */
    Object answersKey(int level);

    /** What {@code taskInfo} would tell this tool if each task had one parent, whoever asks and whenever. */
    Ompt.@Nullable TaskInfo enclosingTask(Ompt tool, int level);

    /** Whether {@code taskInfo} may answer otherwise just now. */
    boolean hasIrregularAncestors();

    /** Counts changes to ICVs, and to whose slots this thread's are. Between two, what a task's slot stands for is fixed. */
    long settingsChanged();

    /** In {@code dispatch}: a positive number, which stays the same while threads do nothing but take and run chunks. */
    long chunkSeries();
}
