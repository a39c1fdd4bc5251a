package io.github.ompsim.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An input that can be made at any size. The file {@code models/growth.txt} describes its own form. */
record Template(String name, int size, String job, List<String> lines) {
    static List<Template> read(Path file) throws IOException {
        List<Template> shapes = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            if (line.startsWith("== ")) {
                String[] words = line.split(" ");
                shapes.add(new Template(words[1], Integer.parseInt(words[2]), words[3], new ArrayList<>()));
            } else if (!shapes.isEmpty()) {
                shapes.get(shapes.size() - 1).lines.add(line);
            }
        }
        return shapes;
    }

    String text(int count) {
        var text = new StringBuilder();
        for (String line : lines) {
            String sized = line.replace("$", Integer.toString(count)) + "\n";
            if (!sized.startsWith("* ")) {
                text.append(sized);
                continue;
            }
            for (int i = 0; i < count; i++) {
                text.append(sized.substring(2)
                        .replace("@+", Integer.toString(i + 1))
                        .replace("@", Integer.toString(i)));
            }
        }
        return text.toString();
    }
}
