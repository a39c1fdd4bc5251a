package io.github.ompsim.internal.exec.library;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.internal.exec.memory.Addresses;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A run's open files. It may read those under the working directory and the data directories, and write none. */
final class Streams {
    static final long STDIN = Addresses.FILES;
    static final long STDOUT = Addresses.FILES + 1;
    static final long STDERR = Addresses.FILES + 2;

    /** The usual limit of a Linux process. */
    private static final int MAX_OPEN = 1024;

    private final DataFiles data;
    private final StandardStream out;
    private final StandardStream err;
    private final Consumer<String> notes;
    private final Set<String> noted = new HashSet<>();
    private final Set<String> asked = new HashSet<>();
    private final Set<String> written = new HashSet<>();
    private final List<@Nullable OpenFile> open = new ArrayList<>();

    /** Where the latest write went, unless to a file. */
    private @Nullable StandardStream latest;

    Streams(DataFiles data, OutputStream out, OutputStream err, Consumer<String> notes) {
        this.data = data;
        this.out = new StandardStream(out);
        this.err = new StandardStream(err);
        this.notes = notes;
        open.add(new OpenFile(null, false));
        open.add(new OpenFile(null, true));
        open.add(new OpenFile(null, true));
    }

    /** Returns a {@code FILE} pointer, or 0. */
    long open(Caller caller, String name, String mode) {
        boolean writes = !mode.startsWith("r") || mode.contains("+");
        if (!writes && written.contains(plain(name))) throw readingBack(caller, name);
        Path path = mode.startsWith("r") ? find(caller, name) : null;
        if (mode.startsWith("r") && path == null) return 0;
        int descriptor = open.indexOf(null);
        if (descriptor < 0 && open.size() == MAX_OPEN) {
            caller.set(Libc.Global.ERRNO, Errors.EMFILE);
            return 0;
        }
        OpenFile file = new OpenFile(path, writes);
        if (writes) {
            note(caller, "what the program writes to '" + name + "' is dropped");
            written.add(plain(name));
            if (path == null && mode.contains("+")) file.onRead = readingBack(caller, name);
        }
        if (descriptor < 0) open.add(file);
        else open.set(descriptor, file);
        return Addresses.FILES + (descriptor < 0 ? open.size() - 1 : descriptor);
    }

    private static String plain(String name) {
        return name.replaceAll("(^|(?<=/))(\\./)+", "");
    }

    /** Writes are dropped, so the program would read what was there before, or nothing. */
    private static BadInputException readingBack(Caller caller, String name) {
        return caller.bad("reading back '" + name + "', which the program writes, is not supported");
    }

    /** Tells the listener, once in a run, before the file is looked for. */
    void ask(String name) {
        if (asked.add(name)) data.listener.accept(name);
    }

    /** A file that may be read, looked for in the working directory and then in each data directory. */
    @Nullable
    Path find(Caller caller, String name) {
        ask(name);
        List<Path> roots = new ArrayList<>(List.of(Path.of("").toAbsolutePath()));
        roots.addAll(data.directories);
        int error = Errors.ENOENT;
        try {
            for (Path root : roots) {
                if (!Files.isRegularFile(root.resolve(name))) continue;
                Path real = root.resolve(name).toRealPath();
                for (Path allowed : roots) {
                    if (Files.exists(allowed) && real.startsWith(allowed.toRealPath()) && Files.isReadable(real))
                        return real;
                }
                error = Errors.EACCES;
            }
        } catch (IOException | InvalidPathException e) {
            error = Errors.EACCES;
        }
        if (error == Errors.EACCES) {
            note(
                    caller,
                    "the program may not read '" + name
                            + "': only readable files under the working directory and --data");
        }
        caller.set(Libc.Global.ERRNO, error);
        return null;
    }

    @Nullable
    OpenFile numbered(long descriptor) {
        return descriptor >= 0 && descriptor < open.size() ? open.get((int) descriptor) : null;
    }

    OpenFile file(Caller caller, long pointer) {
        OpenFile file = numbered(pointer - Addresses.FILES);
        if (file != null) return file;
        throw new ModelFailure(
                caller.position(), pointer == 0 ? "uses a null FILE pointer" : "uses a file that is not open");
    }

    void close(Caller caller, long pointer) {
        file(caller, pointer);
        open.set((int) (pointer - Addresses.FILES), null);
    }

    /** Returns whether the file is open for writing. */
    boolean write(Caller caller, long pointer, String bytes) {
        latest = pointer == STDOUT ? out : pointer == STDERR ? err : null;
        if (!file(caller, pointer).writable) return false;
        if (latest != null) latest.write(bytes);
        return true;
    }

    void assumeCheck() {
        out.assumeCheck();
        err.assumeCheck();
    }

    void endLine() {
        out.endLine();
    }

    void showTime() {
        if (latest != null) latest.showTime();
    }

    /** Gives the user each remark only once in a run. */
    void note(Caller caller, String text) {
        if (noted.add(text)) notes.accept(caller.position() + ": " + text);
    }
}
