package io.github.ompsim.c.internal.printing;

import io.github.ompsim.c.internal.preprocessor.BuiltInHeaders;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives everything a name that means only it wherever it is used, and notes which headers the library's names need. */
final class Names {
    private static final Pattern HEADER_MACRO = Pattern.compile("[NUM]S|NULL|EOF|NAN|INFINITY|M_[A-Z0-9_]+");

    /** It is only read, and indexing the headers takes longer than printing a small program. */
    private static final BuiltInHeaders BUILT_INS = BuiltInHeaders.all();

    private final Set<String> headers = new TreeSet<>();
    private final Map<Object, String> names = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> suffixes = new HashMap<>();
    private final Deque<List<String>> scopes = new ArrayDeque<>();

    Set<String> headers() {
        return headers;
    }

    /** Says whether the name is the library's, and if so has its header included. */
    boolean useLibrary(String name) {
        String header = BUILT_INS.header(name);
        if (header != null) headers.add(header);
        return header != null;
    }

    @Nullable
    String libraryDeclaration(String name) {
        return BUILT_INS.declaration(name);
    }

    /** Keeps a library name that the program uses from being hidden. */
    void reserve(Object entity, String name) {
        names.put(entity, name);
        taken.add(name);
    }

    String declare(Object entity, String wanted) {
        String name = wanted;
        while (taken.contains(name)
                || HEADER_MACRO.matcher(name).matches()
                || (scopes.isEmpty() && BUILT_INS.header(name) != null)) {
            name = wanted + "_" + suffixes.merge(wanted, 1, Integer::sum);
        }
        reserve(entity, name);
        if (!scopes.isEmpty()) scopes.element().add(name);
        return name;
    }

    boolean knows(Object entity) {
        return names.containsKey(entity);
    }

    String of(Object entity) {
        return names.getOrDefault(entity, entity.toString());
    }

    void enter() {
        scopes.push(new ArrayList<>());
    }

    void leave() {
        for (String name : scopes.pop()) taken.remove(name);
    }
}
