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
    /** The numbers in a slot, unless the header gives more: the makespan, the bound and the chunks. */
    private static final int NARROW = 3;
    /** Then come the kind of costs, from 1, and the breakdown. */
    private static final int WIDE = NARROW + 1 + CAUSES.size();

    private final Path path;
    private final FileChannel file;
    private int width = WIDE;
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
        ByteBuffer wanted = header(owner + " " + WIDE);
        ByteBuffer found = read(0, HEADER_BYTES);
        if (found.equals(header(owner))) width = NARROW;
        if (found.equals(wanted) || width == NARROW) return;
        Matcher header = HEADER.matcher(UTF_8.decode(found));
        if (header.lookingAt()) Format.JOURNAL.check(header.group(1), new Position(path.toString(), 0, 0));
        else if (file.size() > 0)
            throw new BadInputException(path + " is in the way of the file that lets the sweep resume");
        if (file.size() > HEADER_BYTES)
            notes.accept(path + " is from a sweep with another model or other options, so this one starts afresh");
        file.truncate(0);
        write(0, wanted);
    }

    private static ByteBuffer header(String text) {
        String line = MAGIC + Format.JOURNAL.version() + " " + text + "\n";
        return ByteBuffer.wrap(Arrays.copyOf(line.getBytes(UTF_8), HEADER_BYTES));
    }

    /** Its numbers and their checksum. */
    private int slotBytes() {
        return (width + 1) * Long.BYTES;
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
        ByteBuffer bytes = read(HEADER_BYTES + slot * slotBytes(), slotBytes());
        if (bytes.getLong(width * Long.BYTES) != checksum(bytes)) return null;
        long[] numbers = new long[WIDE];
        bytes.asLongBuffer().get(numbers, 0, width);
        Map<Cause, Long> breakdown = new EnumMap<>(Cause.class);
        for (int i = 0; i < CAUSES.size(); i++) breakdown.put(CAUSES.get(i), numbers[NARROW + 1 + i]);
        Costs costs = numbers[NARROW] == 0 ? null : Costs.values()[(int) numbers[NARROW] - 1];
        return new Row.Outcome(numbers[0], numbers[1], numbers[2], costs, breakdown);
    }

    Row.Outcome get(long slot) throws IOException {
        Row.Outcome outcome = find(slot);
        if (outcome == null) throw new IOException(path + " was changed while the sweep ran");
        return outcome;
    }

    void put(long slot, Row.Outcome outcome) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(slotBytes())
                .putLong(outcome.makespanNs())
                .putLong(outcome.boundNs())
                .putLong(outcome.chunks());
        if (width == WIDE) {
            bytes.putLong(Arrays.asList(Costs.values()).indexOf(outcome.costs()) + 1L);
            for (Cause cause : CAUSES) bytes.putLong(outcome.timeNs(cause));
        }
        write(HEADER_BYTES + slot * slotBytes(), bytes.putLong(checksum(bytes)).flip());
    }

    /** The inputs that follow so many slots. A torn last line is that of a run which did not finish. */
    List<Input> inputs(long slots) throws IOException {
        nextInputAt = HEADER_BYTES + slots * slotBytes();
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
        for (long slot = (file.size() - HEADER_BYTES) / slotBytes() - 1; slot >= 0; slot--) {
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
        crc.update(slot.slice(0, slot.capacity() - Long.BYTES));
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
