package io.github.ompsim.c.internal.typing;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.c.internal.preprocessor.BuiltInHeaders;
import io.github.ompsim.c.internal.preprocessor.Limits;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Library;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins source files into one unit: a name with external linkage means the same thing in all of them. */
public final class Linker {
    private final String firstFile;
    private final Map<String, Function> functions = new LinkedHashMap<>();
    private final Map<String, Variable> variables = new HashMap<>();
    private final Map<Function, Unit.Definition> definitions = new LinkedHashMap<>();
    private final Map<Variable, Stmt.Declare> globals = new LinkedHashMap<>();
    private final Set<String> requires = new LinkedHashSet<>();
    private final UnprototypedCalls calls = new UnprototypedCalls();
    final SharedStructs structs = new SharedStructs();
    final Map<Type, Type.Struct> complexes = new HashMap<>();
    final IdentityHashMap<Object, Integer> atomic = new IdentityHashMap<>();
    final IdentityHashMap<Type.Field, BitFields.Bits> bits = new IdentityHashMap<>();

    /** The members of each struct as they are written, with bit-fields in place of their words. */
    final Map<Type.Struct, List<Type.Field>> members = new HashMap<>();

    final Set<Function> weak = new LinkedHashSet<>();
    private @Nullable Translation library;
    private @Nullable ToolPart tool;

    public Linker(String firstFile) {
        this.firstFile = firstFile;
    }

    /** Reads one preprocessed source file, which may also be built as a native tool. */
    public void add(List<Token> tokens, BuiltInHeaders builtIns, boolean isTool) {
        var translation = new Translation(this, builtIns);
        if (isTool) {
            tool = new ToolPart(translation.fileScope);
            translation.tool = tool;
        }
        try {
            translation.read(tokens);
        } catch (StackOverflowError e) {
            // Each kind of nesting is limited, but typedefs can chain types to any depth.
            Position file = new Position(tokens.get(tokens.size() - 1).file(), 0, 0);
            throw new BadInputException(
                    file, "types or constants are nested too deeply; the limit is " + Limits.NESTING);
        }
        translation.declaratives.checkClosed();
    }

    public Unit link() {
        Function main = functions.get("main");
        Unit.Definition definition = definitions.get(main);
        if (main == null || definition == null) {
            throw new BadInputException(new Position(firstFile, 0, 0), "the program has no function 'main'");
        }
        if (definition.refusal() != null) throw definition.refusal();
        for (Function function : functions.values()) {
            boolean open = !definitions.containsKey(function) && !Types.hasPrototype(function.type());
            Type.Signature known = open ? librarySignature(function.name(), function.position()) : null;
            if (known != null) function.complete(known);
        }
        for (Function function : weak) {
            if (function.name().startsWith("omp_") || Library.find(function.name()) != null) continue;
            Position at = function.position();
            var refusal = new BadInputException(at, "a weak function that is never defined is not supported");
            definitions.putIfAbsent(function, new Unit.Definition(List.of(), new Stmt.Block(List.of(), at), refusal));
        }
        calls.convertArguments(definitions);
        for (Variable global : globals.keySet()) {
            if (global.type() instanceof Type.Array array && array.length() < 0) {
                global.complete(new Type.Array(array.element(), 1));
            }
            if (!Types.isComplete(global.type())) {
                throw new BadInputException(global.position(), "the size of '" + global + "' is not known");
            }
        }
        Unit unit = new Unit(List.copyOf(globals.values()), definitions, main, requires);
        return tool == null ? unit : tool.split(unit, functions);
    }

    /** The functions and variables of its native tool that the linked program uses. */
    public List<String> toolSymbols() {
        return tool == null ? List.of() : tool.used;
    }

    /** The type that a built-in header gives a function, as a compiler knows it without the header. */
    Type.@Nullable Signature librarySignature(String name, Position at) {
        if (library == null) library = new Translation(new Linker(firstFile), BuiltInHeaders.all());
        String plain = name.startsWith("__builtin_") ? name.substring("__builtin_".length()) : name;
        var place = new Token(Token.Kind.NAME, plain, at.file(), at.line(), at.column(), false, List.of());
        return library.find(plain, place) instanceof Symbol.OfFunction found
                ? found.function().type()
                : null;
    }

    /** The external function of this name, which is the candidate if there is none yet. */
    Function external(Function candidate) {
        Function before = functions.putIfAbsent(candidate.name(), candidate);
        return before == null ? candidate : before;
    }

    Variable external(Variable candidate) {
        Variable before = variables.putIfAbsent(candidate.name(), candidate);
        return before == null ? candidate : before;
    }

    boolean isDefined(Function function) {
        return definitions.containsKey(function);
    }

    void define(Function function, Unit.Definition definition) {
        definitions.put(function, definition);
    }

    /** A definition with an initialiser replaces tentative ones, which have none. */
    void define(Stmt.Declare global) {
        Stmt.Declare before = globals.get(global.variable());
        if (before != null && global.initialiser() == null) return;
        if (before != null && before.initialiser() != null) {
            throw new BadInputException(
                    global.position(), "'" + global.variable() + "' is already defined at " + before.position());
        }
        globals.put(global.variable(), global);
    }

    void called(Function caller, Function callee) {
        calls.add(caller, callee);
    }

    boolean requires(String clause) {
        return requires.contains(clause);
    }

    void require(String clause) {
        requires.add(clause);
    }
}
