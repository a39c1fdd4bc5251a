package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.Position;
import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.machine.Host;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Divides the time of serial code among its lines. Each gets its own costs, and a share of the wait for memory. */
public final class SerialLines implements Instance.Costs {
    private static final class Line {
        final Position position;
        double picos;

        /** What its accesses would take if nothing overlapped them. */
        double memoryPicos;

        boolean listed;

        Line(Position position) {
            this.position = position;
        }
    }

    private final List<Position> sites;
    private final @Nullable Line[] bySite;
    private final Map<Position, Line> lines = new HashMap<>();
    private final List<Line> charged = new ArrayList<>();
    private final double picosPerByte;

    public SerialLines(List<Position> sites, Host host) {
        this.sites = sites;
        bySite = new Line[sites.size()];
        picosPerByte = 1e12 / Math.min(host.bandwidth(), host.coreBandwidth());
    }

    @Override
    public void charged(int site, double picos, double bytes) {
        Line line = bySite[site];
        if (line == null) bySite[site] = line = line(sites.get(site));
        add(line, picos, bytes * picosPerByte);
    }

    void accessed(Position access, double picos) {
        add(line(access), 0, picos);
    }

    private Line line(Position at) {
        return lines.computeIfAbsent(new Position(at.file(), at.line(), 0), Line::new);
    }

    private void add(Line line, double picos, double memoryPicos) {
        line.picos += picos;
        line.memoryPicos += memoryPicos;
        if (!line.listed) charged.add(line);
        line.listed = true;
    }

    /** Divides the time among the lines that have run since the last call. */
    void divide(long time, ObjDoubleConsumer<Position> shares) {
        // Closed forms change the order in which lines are charged.
        charged.sort(Comparator.comparing((Line line) -> line.position.file())
                .thenComparingInt(line -> line.position.line()));
        double picos = 0;
        double memory = 0;
        for (Line line : charged) {
            picos += line.picos;
            memory += line.memoryPicos;
        }
        double waited = memory > 0 ? Math.max(0, (double) time - picos) : 0;
        for (Line line : charged) {
            double own = picos > 0 ? ((double) time - waited) * (line.picos / picos) : 0;
            double share = own + (waited > 0 ? waited * (line.memoryPicos / memory) : 0);
            if (share > 0) shares.accept(line.position, share);
            line.picos = line.memoryPicos = 0;
            line.listed = false;
        }
        charged.clear();
    }
}
