package io.github.ompsim.internal.hardware.engine;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What one stretch asks of its core and of the memories and links that threads share. It is reused. */
public final class Load {
    /** How long it keeps the core busy. */
    public long picos;

    /** How long its data take to arrive if nothing competes for them. This overlaps {@link #picos}. */
    public double fetchPicos;

    /** How long it would take with the machine to itself, and all its data near. */
    public double alonePicos;

    /** The time that it loses for a known cause, and not by sharing bandwidth. */
    public double stallPicos;

    /** How long it would take, among the other threads, if all its data were near. What it takes beyond is told to {@link #onRemote}. */
    public double nearPicos;

    public @Nullable LongConsumer onRemote;

    /** Whether those data come from other cores' caches. */
    public boolean remoteIsShared;

    // What it would wait, if nothing overlapped: for scattered accesses, other cores' lines, and pages that a GPU has.
    public double latencyPicos;
    public double sharingPicos;
    public double migrationPicos;

    /** Its traffic to and from memory. */
    public double memoryBytes;

    final double[] bytes;
    final int[] resources;
    int count;
    double total;

    Load(int size) {
        bytes = new double[size];
        resources = new int[size];
    }

    public void clear() {
        while (count > 0) bytes[resources[--count]] = 0;
        total = 0;
        fetchPicos = 0;
        stallPicos = latencyPicos = sharingPicos = migrationPicos = 0;
        onRemote = null;
    }

    public double total() {
        return total;
    }

    /** Adds to the bytes that a resource of the {@link Hardware} must serve. */
    public void add(int resource, double more) {
        if (!(more > 0)) return;
        if (bytes[resource] == 0) resources[count++] = resource;
        bytes[resource] += more;
        total += more;
    }
}
