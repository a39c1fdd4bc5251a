package io.github.ompsim.experiments.internal.sweep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Cause;
import io.github.ompsim.Position;
import io.github.ompsim.internal.Format;
import io.github.ompsim.system.internal.NamedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Runs' outcomes on disk, each in a slot of its own. One is written as soon as it is known, in any order, so a killed
 * process loses only the runs in progress. A checksum tells an outcome from a hole or a torn write.
 * After the last slot comes a line for each {@link Input} of those runs.
 */
final class Journal implements Closeable {
    private static final String MAGIC = "ompsim-resume-";
    private static final Pattern HEADER = Pattern.compile(MAGIC + "([0-9]+) ");
    private static final int HEADER_BYTES = 64;
    private static final List<Cause> CAUSES = List.of(Cause.values());
    /** The makespan, bound, chunks, kind of costs, breakdown and checksum. A sweep's identity covers which causes there are. */
    private static final int SLOT_BYTES = (5 + CAUSES.size()) * Long.BYTES;

    private final Path path;
    private final FileChannel file;
    private long nextInputAt;

    private Journal(Path path, FileChannel file) {
        this.path = path;
        this.file = file;
    }

    /** One that vanishes with the process. */
    static Journal scratch() throws IOException {
        Path path;
        try {
            path = Files.createTempFile("ompsim-", ".runs");
        } catch (IOException e) {
            throw NamedOutputStream.failure("a temporary file in " + System.getProperty("java.io.tmpdir"), e);
        }
        return new Journal(path, FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE));
    }

    /** Resumes the journal at a path if it belongs to this {@code owner}, and otherwise starts a new one. */
    static Journal open(Path path, String owner, Consumer<String> notes) throws IOException {
        Journal journal;
        try {
            journal = new Journal(path, FileChannel.open(path, CREATE, READ, WRITE));
        } catch (IOException e) {
            throw NamedOutputStream.failure(path.toString(), e);
        }
        try {
            journal.claim(owner, notes);
            return journal;
        } catch (IOException e) {
            // With no room for its header, it holds nothing.
            try (journal) {
                if (journal.file.size() < HEADER_BYTES) journal.delete();
            }
            throw e;
        } catch (RuntimeException e) {
            journal.close();
            throw e;
        }
    }

    private void claim(String owner, Consumer<String> notes) throws IOException {
        if (!lock()) throw new BadInputException("another sweep is at work on " + path);
        String line = MAGIC + Format.JOURNAL.version() + " " + owner + "\n";
        ByteBuffer wanted = ByteBuffer.wrap(Arrays.copyOf(line.getBytes(UTF_8), HEADER_BYTES));
        ByteBuffer found = read(0, HEADER_BYTES);
        if (found.equals(wanted)) return;
        Matcher header = HEADER.matcher(UTF_8.decode(found));
        if (header.lookingAt()) Format.JOURNAL.check(header.group(1), new Position(path.toString(), 0, 0));
        else if (file.size() > 0)
            throw new BadInputException(path + " is in the way of the file that lets the sweep resume");
        if (file.size() > HEADER_BYTES)
            notes.accept(
                    path
                            + " is from a sweep with another model, other options or another release, so this one starts afresh");
        file.truncate(0);
        write(0, wanted);
    }

    private boolean lock() {
        try {
            return file.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        } catch (IOException e) {
            return true; // Some cluster file systems have no locks.
        }
    }

    Row.@Nullable Outcome find(long slot) throws IOException {
        ByteBuffer bytes = read(HEADER_BYTES + slot * SLOT_BYTES, SLOT_BYTES);
        if (bytes.getLong(SLOT_BYTES - Long.BYTES) != checksum(bytes)) return null;
        long makespan = bytes.getLong();
        long bound = bytes.getLong();
        long chunks = bytes.getLong();
        int costs = (int) bytes.getLong();
        Map<Cause, Long> breakdown = new EnumMap<>(Cause.class);
        for (Cause cause : CAUSES) breakdown.put(cause, bytes.getLong());
        return new Row.Outcome(makespan, bound, chunks, costs < 0 ? null : Costs.values()[costs], breakdown);
    }

    Row.Outcome get(long slot) throws IOException {
        Row.Outcome outcome = find(slot);
        if (outcome == null) throw new IOException(path + " was changed while the sweep ran");
        return outcome;
    }

    void put(long slot, Row.Outcome outcome) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(SLOT_BYTES)
                .putLong(outcome.makespanNs())
                .putLong(outcome.boundNs())
                .putLong(outcome.chunks())
                .putLong(Arrays.asList(Costs.values()).indexOf(outcome.costs()));
        for (Cause cause : CAUSES) bytes.putLong(outcome.timeNs(cause));
        write(HEADER_BYTES + slot * SLOT_BYTES, bytes.putLong(checksum(bytes)).flip());
    }

    /** The inputs that follow so many slots. A torn last line is that of a run which did not finish. */
    List<Input> inputs(long slots) throws IOException {
        nextInputAt = HEADER_BYTES + slots * SLOT_BYTES;
        String text = ISO_8859_1
                .decode(read(nextInputAt, (int) Math.max(0, file.size() - nextInputAt)))
                .toString();
        String lines = text.substring(0, text.lastIndexOf('\n') + 1);
        nextInputAt += lines.length();
        return lines.lines().flatMap(line -> Input.parse(line).stream()).toList();
    }

    /** Adds to those that {@link #inputs} returned. */
    void add(Input input) throws IOException {
        ByteBuffer line = UTF_8.encode(input.word() + "\n");
        write(nextInputAt, line);
        nextInputAt += line.limit();
    }

    void clear() throws IOException {
        file.truncate(HEADER_BYTES);
    }

    /** How many outcomes it holds. */
    long count() throws IOException {
        long count = 0;
        for (long slot = (file.size() - HEADER_BYTES) / SLOT_BYTES - 1; slot >= 0; slot--) {
            if (find(slot) != null) count++;
        }
        return count;
    }

    void delete() throws IOException {
        Files.deleteIfExists(path);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** Never 0, so that an unwritten slot cannot pass. */
    private static long checksum(ByteBuffer slot) {
        CRC32 crc = new CRC32();
        crc.update(slot.slice(0, SLOT_BYTES - Long.BYTES));
        return crc.getValue() + 1;
    }

    /** Past the end, the file reads as zeros. */
    private ByteBuffer read(long at, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        boolean more = true;
        while (more && bytes.hasRemaining()) more = file.read(bytes, at + bytes.position()) > 0;
        return bytes.clear();
    }

    private void write(long at, ByteBuffer bytes) throws IOException {
        try {
            while (bytes.hasRemaining()) file.write(bytes, at + bytes.position());
        } catch (IOException e) {
            throw new IOException("cannot write " + path + ": " + e.getMessage(), e);
        }
    }
}
