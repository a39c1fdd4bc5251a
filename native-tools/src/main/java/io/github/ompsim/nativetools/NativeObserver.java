package io.github.ompsim.nativetools;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.internal.Introspection;
import io.github.ompsim.ompt.internal.NativeCode;
import io.github.ompsim.ompt.internal.ObserverException;
import io.github.ompsim.ompt.internal.World;
import io.github.ompsim.profile.Profile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The observer that represents a native tool in the runtime. It forwards every call to a {@link Session}. */
final class NativeObserver implements NativeCode {
    private final RunSettings settings;
    private final boolean needsEdges;
    private @Nullable Introspection introspection;
    private @Nullable World world;
    private @Nullable Connection connection;
    private @Nullable Session session;
    private long symbolTable;
    private Dialect dialect = Dialect.of(Profile.Abi.OPENMP_5);
    private int ompVersion;
    private String runtimeVersion = "";
    private boolean declined;

    NativeObserver(RunSettings settings) {
        this.settings = settings;
        needsEdges = settings.executables.sanitizer() == Sanitizer.THREAD;
    }

    @Override
    public void enter(World surroundings) {
        world = surroundings;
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
        Introspection runtime = requireNonNull(introspection);
        if (world == null) throw new ObserverException("a native tool is attached as a tool, not as an observer");
        var handshake = new Handshake(settings, ompt, runtime, world, ompVersion, runtimeVersion, connection);
        connection = handshake.connection;
        dialect = handshake.dialect;
        session = new Session(settings, ompt, runtime, world, handshake);
        declined = !session.accepted;
        return !declined;
    }

    private Session session() {
        return requireNonNull(session);
    }

    @Override
    public void passing(Callback<?> callback) {
        session().registrations.passing(callback);
    }

    @Override
    public boolean wasRegistered() {
        return session().wasRegistered;
    }

    @Override
    public void expired(long timer, long overruns) {
        session().expired(timer, overruns);
    }

    @Override
    public boolean isLinked() {
        return settings.executables.isLinked();
    }

    @Override
    public long symbol(String name) {
        int index = settings.executables.symbols().indexOf(name);
        if (index < 0) return 0;
        if (symbolTable == 0) symbolTable = session().ask(Protocol.Question.SYMBOLS);
        return load(symbolTable + (long) index * Long.BYTES, Long.BYTES);
    }

    @Override
    public long call(long function, long[] integers, double[] reals, boolean real) {
        return session().call(function, integers, reals, real);
    }

    @Override
    public long load(long address, int bytes) {
        byte[] word = Arrays.copyOf(session().data.read(address, bytes).array(), Long.BYTES);
        return ByteBuffer.wrap(word).order(ByteOrder.LITTLE_ENDIAN).getLong();
    }

    @Override
    public void store(long address, int bytes, long value) {
        session().data.write(address, Arrays.copyOf(new Bytes().u64(value).toArray(), bytes));
    }

    @Override
    public long address(CodePointer code) {
        return session().addresses.code(code);
    }

    @Override
    public long frameAddress(int depth) {
        return session().ask(Protocol.Question.STACK_BASE) - (long) StackMirror.FRAME_BYTES * depth;
    }

    /** Has the host print for the program. Returns false if there is no host to do that. */
    boolean print(int descriptor, byte[] bytes) {
        if (connection == null || connection.hasEnded()) return false;
        connection.records.begin(Protocol.RecordType.OUTPUT, 0).word(descriptor).word(bytes.length);
        connection.records.bytes(bytes).end();
        // Like a real program, this one prints nothing once its tool has failed.
        connection.trySend();
        return true;
    }

    @Override
    public void released(long edge) {
        if (needsEdges) session().edge(Protocol.RecordType.RELEASE, edge);
    }

    @Override
    public void acquired(long edge) {
        if (needsEdges) session().edge(Protocol.RecordType.ACQUIRE, edge);
    }

    @Override
    public void copy(Data from, Data to) {
        requireNonNull(session).copy(from, to);
    }

    @Override
    public void retired(Data slot) {
        session().retire(slot);
    }

    @Override
    public void finish() {
        session().finish();
    }

    @Override
    public void exiting() {
        session().runExitHandlers();
    }

    @Override
    public boolean needsReplay() {
        if (connection == null || !connection.needsReplay()) return false;
        introspection = null;
        return true;
    }

    @Override
    public void unload() {
        session().connection.exit();
    }

    boolean declined() {
        return declined;
    }

    Map<Callback<?>, CallbackTime> times() {
        Status status = status();
        Map<Callback<?>, CallbackTime> times = new LinkedHashMap<>();
        for (Callback<?> callback : Callback.values()) {
            CallbackTime time = status.time(dialect.number(callback));
            if (time.calls() > 0) times.put(callback, time);
        }
        return times;
    }

    Status status() {
        return connection == null ? new Status(new byte[Status.BYTES]) : connection.status();
    }

    void close() throws IOException {
        if (connection != null) connection.close();
    }

    @Override
    public String toString() {
        return settings.executables.name();
    }
}
