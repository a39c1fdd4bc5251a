package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.ompt.Tool;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A Java tool in a form that can be loaded any number of times, each with static fields of its own.
 *
 * @param name as the user gave it
 * @param classes the class files that were compiled from its source, if any, by binary name
 * @param path absolute directories and jars
 */
public record JavaTool(String name, String className, Map<String, byte[]> classes, List<URL> path)
        implements Serializable {
    private static final String LOADER = "tool";

    URLClassLoader newLoader() {
        URLClassLoader loader = new URLClassLoader(LOADER, path.toArray(URL[]::new), Tool.class.getClassLoader()) {
            @Override
            protected synchronized Class<?> loadClass(String binaryName, boolean resolve)
                    throws ClassNotFoundException {
                byte[] bytes = classes.get(binaryName);
                if (bytes == null) return super.loadClass(binaryName, resolve);
                Class<?> loaded = findLoadedClass(binaryName);
                return loaded != null ? loaded : defineClass(binaryName, bytes, 0, bytes.length);
            }
        };
        // As in a single run, assertions hold in a source file only.
        classes.keySet().forEach(compiled -> loader.setClassAssertionStatus(compiled, true));
        return loader;
    }

    /** The frames that lie in the tool's own code, innermost first. */
    static List<StackTraceElement> ownFrames(StackTraceElement[] stack) {
        return Stream.of(stack)
                .filter(frame -> LOADER.equals(frame.getClassLoaderName()))
                .toList();
    }
}
