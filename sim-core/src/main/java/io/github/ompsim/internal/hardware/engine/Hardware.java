package io.github.ompsim.internal.hardware.engine;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The cores and the memory that a set of threads share. What nothing contends for needs no {@link Share}. */
public final class Hardware {
    private static final double PICOS_PER_SECOND = 1e12;

    final Engine engine;
    final double corePicosPerByte;

    /** One stretch is worked out at a time, so all threads use this. */
    public final Load load;

    /** By resource. The first are the NUMA domains. */
    private final double[] picosPerByte;

    private @Nullable Runner[] residents = {};
    private final Map<Integer, Share> crowdedCores = new HashMap<>();
    private final @Nullable Share[] shares;

    /** Bandwidths are in bytes a second, and may be infinite. Each of {@code bandwidths} is that of a memory or a link. */
    public Hardware(Engine engine, double coreBandwidth, double... bandwidths) {
        this.engine = engine;
        shares = new Share[bandwidths.length];
        load = new Load(bandwidths.length);
        picosPerByte =
                Arrays.stream(bandwidths).map(rate -> PICOS_PER_SECOND / rate).toArray();
        corePicosPerByte = PICOS_PER_SECOND / coreBandwidth;
    }

    /** Sets {@link #load} to that of a stretch whose bytes are in the given shares, with remote ones weighted. */
    public Load plain(long picos, long bytes, long @Nullable [] byDomain) {
        load.clear();
        if (byDomain == null) load.add(0, (double) bytes);
        else for (int domain = 0; domain < byDomain.length; domain++) load.add(domain, (double) byDomain[domain]);
        load.picos = picos;
        load.memoryBytes = (double) bytes;
        load.fetchPicos = load.total * corePicosPerByte;
        load.alonePicos = (double) bytes * Math.max(corePicosPerByte, picosPerByte[0]);
        return load;
    }

    /** Moves a thread, which is not in a stretch, to a core. A thread that is never placed has a core to itself. */
    public void place(Runner runner, int core) {
        if (runner.core >= 0 && residents[runner.core] == runner) residents[runner.core] = null;
        if (core >= residents.length) residents = Arrays.copyOf(residents, 2 * core + 1);
        runner.core = core;
        Share share = crowdedCores.get(core);
        Runner resident = residents[core];
        if (resident == null) residents[core] = runner;
        if (share == null && resident != null) {
            share = new Share(engine, 1);
            crowdedCores.put(core, share);
            resident.crowd(share);
        }
        runner.coreShare = share;
    }

    /** Leaves each of the first resources this part of its bandwidth. */
    public void throttle(int resources, double part) {
        for (int resource = 0; resource < resources; resource++) {
            Share share = share(resource);
            if (share != null) share.throttle(part);
        }
    }

    /** The bytes that the first resources have served so far. */
    public double served(int resources) {
        double sum = 0;
        for (int resource = 0; resource < resources; resource++) {
            Share share = shares[resource];
            if (share != null) sum += share.total();
        }
        return sum;
    }

    boolean isMemoryFree() {
        return picosPerByte[0] == 0 && corePicosPerByte == 0;
    }

    @Nullable
    Share share(int resource) {
        if (shares[resource] == null && picosPerByte[resource] > 0)
            shares[resource] = new Share(engine, picosPerByte[resource]);
        return shares[resource];
    }
}
