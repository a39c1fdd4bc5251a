package io.github.ompsim.cli.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.TextFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles one Java file in memory. As with {@code java File.java}, its name need not be its class's. */
public final class JavaSource extends SimpleJavaFileObject {
    private final Path file;
    private final String text;

    private JavaSource(Path file) throws IOException {
        super(file.toUri(), Kind.SOURCE);
        this.file = file;
        text = TextFiles.read(file);
    }

    /** Returns the class files by binary name. The Java runtime must have the module {@code jdk.compiler}. */
    public static Map<String, ByteArrayOutputStream> compile(Path file, String classPath) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        JavaSource source = new JavaSource(file);
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        try (var files = new InMemory(compiler.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8))) {
            List<String> options = List.of("-g", "-proc:none", "-classpath", classPath, "-sourcepath", "");
            if (compiler.getTask(Writer.nullWriter(), files, diagnostics, options, null, List.of(source))
                    .call()) return files.classes;
        }
        throw source.failure(diagnostics.getDiagnostics().stream()
                .filter(d -> d.getKind() == Diagnostic.Kind.ERROR)
                .toList());
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }

    private BadInputException failure(List<Diagnostic<? extends JavaFileObject>> errors) {
        if (errors.isEmpty()) return new BadInputException("cannot compile " + file);
        StringBuilder reason = new StringBuilder(errors.get(0).getMessage(Locale.ROOT));
        for (var error : errors.subList(1, errors.size())) {
            reason.append('\n').append(position(error)).append(": error: ").append(error.getMessage(Locale.ROOT));
        }
        return new BadInputException(position(errors.get(0)), reason.toString());
    }

    /** The compiler's own column counts a tab as up to eight. */
    private Position position(Diagnostic<?> error) {
        int offset = (int) error.getPosition();
        if (offset == Diagnostic.NOPOS) return new Position(file.toString(), 0, 0);
        return new Position(file.toString(), (int) error.getLineNumber(), offset - text.lastIndexOf('\n', offset - 1));
    }

    private static final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
        final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

        InMemory(JavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location location, String name, Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
                }
            };
        }
    }
}
