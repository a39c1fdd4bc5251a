package io.github.ompsim.nativetools;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.internal.Introspection;
import io.github.ompsim.ompt.internal.Observer;
import io.github.ompsim.ompt.internal.ObserverException;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The observer that represents a native tool in the runtime. It forwards every call to a {@link Session}. */
final class NativeObserver implements Observer {
    private final RunSettings settings;
    private final boolean needsEdges;
    private @Nullable Introspection introspection;
    private @Nullable Session session;
    private int ompVersion;
    private String runtimeVersion = "";
    private boolean declined;

    NativeObserver(RunSettings settings) {
        this.settings = settings;
        needsEdges = settings.executables.sanitizer() == Sanitizer.THREAD;
    }

    @Override
    public void attached(Introspection runtime) {
        if (introspection != null)
            throw new ObserverException("a native tool's run serves one simulation; make a new run");
        introspection = runtime;
    }

    @Override
    public boolean start(int omp, String runtime) {
        ompVersion = omp;
        runtimeVersion = runtime;
        return true;
    }

    @Override
    public boolean initialize(Ompt ompt) {
        session = new Session(settings, ompt, requireNonNull(introspection));
        declined = !session.start(ompVersion, runtimeVersion);
        return !declined;
    }

    @Override
    public void released(long edge) {
        if (needsEdges) requireNonNull(session).edge(Protocol.RecordType.RELEASE, edge);
    }

    @Override
    public void acquired(long edge) {
        if (needsEdges) requireNonNull(session).edge(Protocol.RecordType.ACQUIRE, edge);
    }

    @Override
    public void retired(Data slot) {
        requireNonNull(session).retire(slot);
    }

    @Override
    public void finish() {
        requireNonNull(session).finish();
    }

    @Override
    public void exiting() {
        requireNonNull(session).runExitHandlers();
    }

    @Override
    public void exited() {
        requireNonNull(session).exit();
    }

    boolean declined() {
        return declined;
    }

    Map<Callback<?>, CallbackTime> times() {
        return session == null ? Map.of() : session.times();
    }

    void close() throws IOException {
        if (session != null) session.close();
    }

    @Override
    public String toString() {
        return settings.executables.name();
    }
}
