package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import picocli.CommandLine.Option;

/** The {@code OMP_*} variables: the process's, then those that options set. */
final class EnvironmentOptions {
    @Option(
            names = "--env",
            paramLabel = "NAME=VALUE",
            description =
                    "Set an OMP_* variable or one for getenv, or with no value unset it. The process's OMP_* count too.")
    List<String> settings = new ArrayList<>();

    /** As {@link #variables}, but a name that is given several times has each of its values. */
    void forEachValue(Console console, Set<String> replaced, BiConsumer<String, String> action) {
        Map<String, List<String>> all = new TreeMap<>(given());
        variables(console, replaced).forEach((name, value) -> all.putIfAbsent(name, List.of(value)));
        for (String name : replaced) {
            List<String> values = all.remove(name);
            if (values != null && Set.copyOf(values).size() > 1)
                throw new BadInputException("--env gives " + name + " several values, but another option sets it too"
                        + "\nhelp: give them all to " + (name.equals("OMP_SCHEDULE") ? "--schedule" : "--threads"));
        }
        all.forEach((name, values) -> values.forEach(value -> action.accept(name, value)));
    }

    /** Returns the variables without those that other options replace, and says which came from the process. */
    Map<String, String> variables(Console console, Set<String> replaced) {
        Map<String, List<String>> given = given();
        Map<String, String> variables = new TreeMap<>();
        List<String> used = new ArrayList<>();
        List<String> ignored = new ArrayList<>();
        new TreeMap<>(console.environment()).forEach((name, value) -> {
            if (!name.startsWith("OMP_") || value.isBlank() || given.containsKey(name) || replaced.contains(name))
                return;
            if (Simulation.variables().contains(name)) {
                variables.put(name, value);
                used.add(name + "=" + value);
            } else {
                ignored.add(name);
            }
        });
        if (!used.isEmpty()) console.note("using " + String.join(" ", used) + " from the environment");
        if (!ignored.isEmpty()) console.note("no effect on a simulation: " + String.join(" ", ignored));
        given.forEach((name, values) -> variables.put(name, values.get(values.size() - 1)));
        variables
                .entrySet()
                .removeIf(set ->
                        set.getValue().isEmpty() && Simulation.variables().contains(set.getKey()));
        variables.keySet().removeAll(replaced);
        return variables;
    }

    private Map<String, List<String>> given() {
        Map<String, List<String>> given = new TreeMap<>();
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2) throw new BadInputException("--env takes NAME=VALUE, not '" + setting + "'");
            given.computeIfAbsent(parts[0], name -> new ArrayList<>()).add(parts[1]);
        }
        return given;
    }
}
