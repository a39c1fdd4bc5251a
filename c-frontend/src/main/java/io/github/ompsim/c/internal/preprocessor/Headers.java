package io.github.ompsim.c.internal.preprocessor;

import io.github.ompsim.c.internal.preprocessor.Token.Kind;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds headers, and keeps the stack of files that are being read. */
final class Headers {
    /** What opening a header costs in scanned bytes, so that a flood of empty ones is stopped soon. */
    private static final int OPENING_BYTES = 2048;

    /** The real versions of these would define what the simulator must see as calls. */
    private static final Set<String> ALWAYS_BUILT_IN = Set.of("ompsim.h", "omp.h", "omp-tools.h");

    record Name(String path, boolean quoted, Token place) {
        static Name of(List<Token> tokens, Token directive) {
            String text = Token.spell(tokens);
            boolean quoted = tokens.size() == 1 && tokens.get(0).kind() == Kind.STRING && text.startsWith("\"");
            if (!quoted && !(text.startsWith("<") && text.endsWith(">"))) {
                throw directive.error("expected the name of a header, as \"file.h\" or <file.h>");
            }
            return new Name(text.substring(1, text.length() - 1), quoted, tokens.get(0));
        }

        boolean isAlwaysBuiltIn() {
            return ALWAYS_BUILT_IN.contains(path) || path.endsWith("/ompsim.h");
        }

        String builtIn() {
            return path.endsWith("/ompsim.h") ? "ompsim.h" : path;
        }
    }

    /** A file being read, with its open conditionals. */
    record Open(Source source, Lexer lexer, Conditionals conditionals) {}

    private final List<Path> directories;
    private final Consumer<Path> listener;
    private final BuiltInHeaders builtIns;
    private final Macros macros;
    private final Limits limits;
    private final Deque<Open> stack = new ArrayDeque<>();
    private final Set<String> readOnce = new HashSet<>();

    Headers(List<Path> directories, Consumer<Path> listener, BuiltInHeaders builtIns, Macros macros, Limits limits) {
        this.macros = macros;
        this.directories = directories;
        this.listener = listener;
        this.builtIns = builtIns;
        this.limits = limits;
    }

    Open current() {
        return stack.element();
    }

    void open(Source source) {
        stack.push(new Open(source, new Lexer(source.name(), source.text()), new Conditionals()));
    }

    /** Starts on another outermost file. */
    void replace(Source source) {
        stack.clear();
        open(source);
    }

    /** Leaves the current file, and says whether another goes on. */
    boolean close() {
        current().conditionals.checkClosed();
        if (stack.size() == 1) return false;
        stack.pop();
        return true;
    }

    void markOnce() {
        readOnce.add(current().source.identity());
    }

    boolean exists(Name name) {
        return builtIns.has(name.builtIn()) || findFile(name) != null;
    }

    void include(Name name) {
        Limits.checkNesting(stack.size(), "includes", name.place);
        boolean builtInFirst = !name.quoted || name.isAlwaysBuiltIn();
        Path file = builtInFirst && builtIns.has(name.builtIn()) ? null : findFile(name);
        if (file != null) {
            listener.accept(file);
            Source source = Source.read(file);
            boolean skipped = readOnce.contains(source.identity());
            limits.scan(OPENING_BYTES + source.text().length(), name.place);
            if (!skipped) open(source);
        } else if (builtIns.has(name.builtIn())) {
            // Built-in headers include one another more freely than real ones do. Such an include must not bring in the
            // system's macros.
            if (!current().source.name().startsWith("<")) macros.include(name.builtIn());
            open(Source.of("<" + name.builtIn() + ">", builtIns.include(name.builtIn())));
        } else {
            throw name.place.error("header '" + name.path + "' is not built in and was not found; "
                    + "if it is your own, give its directory with -I");
        }
    }

    private @Nullable Path findFile(Name name) {
        List<Path> places = new ArrayList<>(directories);
        if (name.quoted) places.add(0, current().source.directory());
        try {
            for (Path directory : places) {
                Path file = directory.resolve(name.path);
                if (Files.isRegularFile(file)) return file;
            }
            return null;
        } catch (InvalidPathException e) {
            throw name.place.error("this is not a possible file name: " + e.getReason());
        }
    }
}
