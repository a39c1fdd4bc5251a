package io.github.ompsim.ompt;

/** The bits that describe a task ({@code ompt_task_flag_t}). */
public final class TaskFlags {
    public static final int INITIAL = 1;
    public static final int IMPLICIT = 1 << 1;
    public static final int EXPLICIT = 1 << 2;
    public static final int TARGET = 1 << 3;
    public static final int TASKWAIT = 1 << 4;
    public static final int IMPORTING = 1 << 25;
    public static final int EXPORTING = 1 << 26;
    public static final int UNDEFERRED = 1 << 27;
    public static final int UNTIED = 1 << 28;
    public static final int FINAL = 1 << 29;
    public static final int MERGEABLE = 1 << 30;
    public static final int MERGED = 1 << 31;

    private TaskFlags() {}
}
