package io.github.ompsim.nativetools;

import io.github.ompsim.nativetools.Protocol.RecordType;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.internal.Introspection;
import io.github.ompsim.ompt.internal.World;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts a host, and tells it what it must know of the run before it loads the tool. */
final class Handshake {
    final Dialect dialect;
    final Sites sites;
    final Connection connection;

    private final RunSettings settings;
    private final Ompt ompt;
    private final Profile profile;
    private final int ompVersion;
    private final int nodeSize;
    private final String runtimeVersion;

    /** @param earlier the connection of a run that is being repeated */
    Handshake(
            RunSettings settings,
            Ompt ompt,
            Introspection introspection,
            World world,
            int ompVersion,
            String runtimeVersion,
            @Nullable Connection earlier) {
        this.settings = settings;
        this.ompt = ompt;
        this.ompVersion = ompVersion;
        this.runtimeVersion = runtimeVersion;
        nodeSize = world.nodeSize();
        profile = introspection.profile();
        dialect = Dialect.of(profile.abi());
        sites = new Sites(introspection.codePointers(), world.callSites());
        connection = earlier != null ? earlier : new Connection(settings, dialect, sites);
    }

    /** @param answers those of the {@code omp_*} routines outside every task */
    void write(int[] answers) {
        Records records = connection.records;
        for (int place = ompt.numPlaces() - 1; place >= 0; place--) {
            List<Integer> processors = ompt.placeProcIds(place);
            records.begin(RecordType.PLACE, 0).word(place).word(processors.size());
            processors.forEach(records::word);
            records.end();
        }
        records.begin(RecordType.START, 0).word(dialect.draft).word(ompVersion);
        records.word(ompt.initialDevice())
                .word(ompt.numDevices())
                .word(ompt.numPlaces())
                .word(nodeSize);
        records.word(settings.simulatedClock ? 1 : 0).word(settings.timed ? 1 : 0);
        for (Quirk quirk :
                List.of(Quirk.BUFFER_RETURNED_IN_PARTS, Quirk.BUFFER_OWNED_WHEN_EMPTY, Quirk.TRACING_PARTIAL))
            records.word(profile.has(quirk) ? 1 : 0);
        records.word(settings.executables.inProgram() ? 1 : 0);
        records.word(Introspection.FIRST_HOST_ADDRESS).word(AddressMap.MEMORY_BYTES);
        records.bytes(answersToRegistration()).ints(answers);
        records.bytes(new Bytes().string(runtimeVersion).toArray()).end();
    }

    /** For each callback number: what registering it returns, and the callback that cannot be registered with it. */
    private byte[] answersToRegistration() {
        byte[] table = new byte[2 * Protocol.CALLBACKS];
        for (Callback<?> callback : Callback.values()) {
            int number = dialect.number(callback);
            if (number == 0) continue;
            table[2 * number] = (byte) dialect.number(profile.answer(callback));
            Callback<?> other = profile.has(Quirk.BOTH_TARGET_FORMS_ACCEPTED) ? null : callback.counterpart();
            if (other != null) table[2 * number + 1] = (byte) dialect.number(other);
        }
        return table;
    }
}
