package io.github.ompsim.testkit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Writes a program as C, with only the includes and declarations that it uses. */
final class Printer {
    private static final String LOOP_VARIABLES = "ijklmn";
    private static final Map<String, String> FRESH_NAMES = new TreeMap<>(
            Map.of("$v", "sum", "$e", "event", "$E", "event", "$p", "p", "$P", "p", "$d", "d", "$D", "d"));
    private static final Pattern MODEL_CALL = Pattern.compile("(work|compute)\\(");
    private static final Pattern INTEGER = Pattern.compile("\\b(x|y|count|sum\\d*)\\b");
    private static final Pattern ARRAY = Pattern.compile("\\b[abc]\\b");

    private final StringBuilder out = new StringBuilder();
    private final Map<String, Integer> names = new HashMap<>();

    private Printer() {}

    static String print(Node main) {
        Printer printer = new Printer();
        for (Node statement : main.body) printer.statement(statement, 1, 0);
        if (Place.all(main).stream().anyMatch(Place::needsLastTaskwait)
                && main.body.get(main.body.size() - 1).construct != Construct.TASKWAIT)
            printer.line("#pragma omp taskwait", 1);
        return program(printer.out.toString());
    }

    private static String program(String statements) {
        String body = statements;
        String globals = declare("int", INTEGER, "", body) + declare("double", ARRAY, "[4]", body);
        // Without an initialiser, clang leaves the variable undefined.
        if (body.contains("(own)")) globals += "int own = 0;\n#pragma omp threadprivate(own)\n";
        for (String lock : List.of("nest", "lock")) {
            if (!body.contains("&" + lock)) continue;
            String kind = lock.equals("nest") ? "nest_lock" : "lock";
            globals += "omp_" + kind + "_t " + lock + ";\n";
            body = "  omp_init_" + kind + "(&" + lock + ");\n" + body + "  omp_destroy_" + kind + "(&" + lock + ");\n";
        }
        for (StressFunction stress : StressFunction.values()) {
            if (body.contains(stress.function() + "(")) globals += stress.definition();
        }
        String code = globals + "int main(void) {\n" + body + "}\n";
        if (MODEL_CALL.matcher(code).find()) return "#include \"ompsim.h\"\n" + code;
        return code.contains("omp_") ? "#include <omp.h>\n" + code : code;
    }

    private static String declare(String type, Pattern name, String suffix, String body) {
        List<String> used = name.matcher(body)
                .results()
                .map(match -> match.group() + suffix)
                .distinct()
                .sorted()
                .toList();
        return used.isEmpty() ? "" : type + " " + String.join(", ", used) + ";\n";
    }

    private void statement(Node node, int depth, int loops) {
        String text = named(node.text).replace("$i", variable(loops)).replace("$o", variable(Math.max(0, loops - 1)));
        int inner = node.has("$i") ? loops + 1 : loops;
        if (node.has("collapse")) {
            String j = variable(inner++);
            text = text.replace(" @", "\n  for (int " + j + " = 0; " + j + " < 2; " + j + "++) @");
        }
        int level = depth;
        for (String line : text.split("\n")) {
            if (line.equals("}")) level--;
            if (line.equals("...")) for (Node statement : node.body) statement(statement, level, inner);
            else if (line.endsWith("@"))
                block(
                        node,
                        line.substring(0, line.length() - 1).strip(),
                        line.startsWith(" ") ? level + 1 : level,
                        inner);
            else line(line, level);
            if (line.endsWith("{")) level++;
        }
    }

    /** Prints a body as one statement, after the header of a loop or an {@code if}, or after a directive. */
    private void block(Node node, String header, int depth, int loops) {
        String opening = header.isEmpty() ? "" : header + " ";
        if (node.is("sections")) {
            line("{", depth);
            for (Node section : node.body.isEmpty() ? List.of(Node.simplest(Construct.WORK)) : node.body) {
                line("#pragma omp section", depth);
                block(Node.simplest(Construct.MAIN).withBody(List.of(section)), "", depth + 1, loops);
            }
            line("}", depth);
        } else if (node.body.isEmpty()) {
            line(opening + "{}", depth);
        } else if (node.body.size() == 1 && isOneStatement(node.body.get(0))) {
            if (!header.isEmpty()) line(header, depth);
            statement(node.body.get(0), header.isEmpty() ? depth : depth + 1, loops);
        } else {
            line(opening + "{", depth);
            for (Node statement : node.body) statement(statement, depth + 1, loops);
            line("}", depth);
        }
    }

    /** A stand-alone directive is not one, and nor is a sequence. */
    private static boolean isOneStatement(Node node) {
        String text = node.text;
        if (text.startsWith("#")) return text.endsWith("@") || node.construct == Construct.ATOMIC;
        return text.startsWith("if ") || !text.contains("\n");
    }

    private String named(String text) {
        String result = text;
        for (Map.Entry<String, String> fresh : FRESH_NAMES.entrySet()) {
            if (!text.contains(fresh.getKey())) continue;
            int number = names.merge(fresh.getValue(), 1, Integer::sum);
            result = result.replace(fresh.getKey(), fresh.getValue() + (number == 1 ? "" : Integer.toString(number)));
        }
        return result;
    }

    private static String variable(int loops) {
        return loops < LOOP_VARIABLES.length() ? LOOP_VARIABLES.substring(loops, loops + 1) : "i" + loops;
    }

    private void line(String text, int depth) {
        out.append(text.startsWith("#") ? "" : "  ".repeat(depth)).append(text).append('\n');
    }
}
