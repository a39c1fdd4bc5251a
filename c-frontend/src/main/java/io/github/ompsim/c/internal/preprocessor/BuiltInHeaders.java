package io.github.ompsim.c.internal.preprocessor;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The built-in headers that one file has included. Their directives go to the preprocessor, but their declarations are
 * only indexed by name, and parsed when the program uses one. So each declaration starts a line, and indents the rest.
 */
public final class BuiltInHeaders {
    static final String PREDEFINED = "predefined.h";

    /** This one is read whole, so that a program can use its tool's entry points. Only OMPD's types are left out. */
    private static final String TOOLS = "omp-tools.h";

    private static final List<String> HEADERS = List.of(
            "ompsim.h",
            "omp.h",
            "math.h",
            "stdio.h",
            "stdlib.h",
            "string.h",
            "strings.h",
            "ctype.h",
            "time.h",
            "unistd.h",
            "assert.h",
            "endian.h",
            "errno.h",
            "fcntl.h",
            "features.h",
            "float.h",
            "getopt.h",
            "inttypes.h",
            "limits.h",
            "malloc.h",
            "memory.h",
            "alloca.h",
            "stdalign.h",
            "stdarg.h",
            "stdbool.h",
            "stddef.h",
            "stdint.h",
            "stdnoreturn.h",
            "iso646.h",
            "byteswap.h",
            "complex.h",
            "stdatomic.h",
            "libgen.h",
            "sys/mman.h",
            "sys/param.h",
            "sys/resource.h",
            "sys/stat.h",
            "sys/utsname.h",
            "sys/time.h",
            "sys/types.h");

    /** Headers that a tool beside the program may include, with the names of their types, which is all parsing needs. */
    private static final Map<String, String> UNSUPPORTED = Map.ofEntries(
            Map.entry(TOOLS, "ompd_\\w+_t"),
            Map.entry("ompt.h", "ompt_\\w+_t"),
            Map.entry("pthread.h", "pthread_(\\w+_)?t|cpu_set_t"),
            Map.entry("sched.h", "cpu_set_t"),
            Map.entry("semaphore.h", "sem_t"),
            Map.entry("threads.h", "(thrd|mtx|cnd|tss)_t|once_flag"),
            Map.entry("signal.h", "(sig_atomic|sigset|siginfo|stack)_t"),
            Map.entry("setjmp.h", "(sig)?jmp_buf"),
            Map.entry("dlfcn.h", "Dl_info"),
            Map.entry("execinfo.h", ""),
            Map.entry("sys/file.h", ""),
            Map.entry("sys/syscall.h", ""),
            Map.entry("sys/times.h", ""),
            Map.entry("sys/wait.h", ""));

    private final Set<String> included = new HashSet<>();
    private final Map<String, String> declarations = new HashMap<>();
    private final Map<String, String> headers = new HashMap<>();
    private final Map<String, Pattern> unsupportedTypes = new LinkedHashMap<>();

    /** Every declaration, for the functions that a file calls without including their header. */
    public static BuiltInHeaders all() {
        var all = new BuiltInHeaders();
        for (String header : HEADERS) all.include(header);
        return all;
    }

    boolean has(String header) {
        return HEADERS.contains(header) || UNSUPPORTED.containsKey(header);
    }

    /** Indexes the header's declarations and returns its directives. */
    String include(String header) {
        // C lets assert.h be included again, to follow NDEBUG.
        if (!included.add(header) && !header.equals("assert.h")) return "";
        String types = UNSUPPORTED.get(header);
        if (types != null) {
            unsupportedTypes.put(header, Pattern.compile(types));
            return "#include <stddef.h>\n#include <stdint.h>\n#include <sys/types.h>\n#include <time.h>\n"
                    + (header.equals(TOOLS) ? resource("/io/github/ompsim/c/internal/" + TOOLS) : "");
        }
        var directives = new StringBuilder();
        for (String line : resource(header).replace("\n ", " ").split("\n")) {
            if (line.startsWith("#")) {
                directives.append(line).append('\n');
            } else if (line.endsWith(";") || line.endsWith("}")) {
                for (String name : names(line)) {
                    declarations.put(name, line);
                    headers.putIfAbsent(name, header);
                }
            }
        }
        return directives.toString();
    }

    /** The declaration of a name, or of a tag given as {@code struct name}. */
    public @Nullable String declaration(String name) {
        return declarations.get(name);
    }

    /** The header that declares a name. */
    public @Nullable String header(String name) {
        return headers.get(name);
    }

    public boolean isType(String name) {
        String declaration = declarations.get(name);
        if (declaration == null) return unsupportedHeaderOfType(name) != null;
        return declaration.startsWith("typedef") && name.equals(wordBefore(declaration, declaration.length() - 1));
    }

    /** The unsupported header in which this is the name of a type. */
    public @Nullable String unsupportedHeaderOfType(String name) {
        for (Map.Entry<String, Pattern> header : unsupportedTypes.entrySet()) {
            if (header.getValue().matcher(name).matches()) return header.getKey();
        }
        return null;
    }

    public Set<String> unsupportedHeaders() {
        return unsupportedTypes.keySet();
    }

    private static List<String> names(String declaration) {
        int brace = declaration.indexOf('{');
        if (declaration.startsWith("struct") && brace > 0) return List.of(declaration.substring(0, brace - 1));
        List<String> names = new ArrayList<>();
        int parenthesis = declaration.indexOf('(');
        names.add(wordBefore(declaration, parenthesis > 0 ? parenthesis : declaration.length() - 1));
        if (declaration.startsWith("typedef enum")) {
            for (int at = declaration.indexOf(" ="); at > 0; at = declaration.indexOf(" =", at + 1)) {
                names.add(wordBefore(declaration, at));
            }
        }
        return names;
    }

    private static String wordBefore(String text, int end) {
        int start = end;
        while (Character.isJavaIdentifierPart(text.charAt(start - 1))) start--;
        return text.substring(start, end);
    }

    static String resource(String header) {
        try (InputStream in = Objects.requireNonNull(BuiltInHeaders.class.getResourceAsStream(header), header)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
