package io.github.ompsim.nativetools;

/** The real time that a tool spent inside one kind of callback, without the cost of delivering it. */
public interface CallbackTime {
    /** How many the tool got. */
    long calls();

    /** How many of them were timed, which leaves out those that lost their core to another process. */
    long samples();

    /** Near 0 it can be negative, since the time of an empty callback is subtracted. */
    double meanNs();

    /** Of one call, in square nanoseconds. */
    double variance();
}
