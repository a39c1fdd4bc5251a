package io.github.ompsim.recorder.internal;

/** What a model lacks, or has only roughly. */
enum Omission {
    OTHER_PROCESSES("other processes that used OpenMP: the model is of the one with the longest log"),
    FORKED("the parallel regions of children that the program forked"),
    ENDED_EARLY("whatever followed the end of the runtime, as at a hard omp_pause_resource"),
    OTHER_THREADS("OpenMP constructs on other initial threads: the model is of the busiest one"),
    IRREGULAR("the order of a long sequence of constructs with no period: like constructs are grouped"),
    RUNS_DIFFER(
            "the minimum over every run: some met other constructs or did far less, and only like runs are compared"),
    GCC_LOOPS("the trip counts of loops that the program divides among the threads itself, as gcc does static ones"),
    SCHEDULES("the clauses of loops whose requests for chunks could not be intercepted: they are inferred"),
    POSITIONS("which iterations of a loop meet the constructs inside it: they are spread evenly"),
    NESTED_LOCKS(
            "locks taken, and constructs met, while a lock is held: the outer lock alone is kept, up to the construct"),
    LOCK_CHOICE("which of an array's locks is taken: it is drawn at random"),
    DOACROSS("doacross dependences: waiting for them counts as work"),
    DEPENDENCE_KINDS("mutexinoutset and inoutset, which become inout, and omp_all_memory, which is left out"),
    TASKWAIT_DEPEND("what a taskwait or undeferred task with dependences waits for: it waits for all child tasks"),
    TASK_TREES("the exact form of large, irregular trees of tasks: subtrees of like size share one"),
    TASKLOOP("how a taskloop would be divided for another team size: its tasks stay as they were"),
    DETACH("the completion of detached tasks: they end with their code"),
    CANCELLATION("cancellation: the model does the work that was done"),
    LEAGUE("the leagues of host teams constructs: they become parallel regions"),
    ALLOCATIONS("device allocations"),
    KERNELS("what happens inside kernels, which keep their measured time on any machine"),
    KERNEL_COSTS(
            "the operations of kernels, which are inferred from the host's time, and their coalescing and divergence"),
    TRAFFIC("memory traffic: costs are fixed times, so a larger team may be predicted far too fast"),
    LATE_TRAFFIC("the memory traffic of code that the sampling run did not reach"),
    OTHER_TRAFFIC("the memory traffic of code outside loops, such as tasks: it keeps its measured time on any team"),
    TURNS("which data each run of a loop uses, where that changes: the runs take turns on all that no sample explains"),
    SMALL_RUNS("the small runs of a loop whose size changes, as on coarse grids: their work joins the large ones"),
    STATIC_PROFILES(
            "how costs vary within a thread's block of a static loop: the run with many threads was not usable");

    final String text;

    Omission(String text) {
        this.text = text;
    }
}
