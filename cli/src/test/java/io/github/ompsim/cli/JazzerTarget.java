package io.github.ompsim.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** What benchmarks/jazzer runs, in a scratch directory. Jazzer finds these methods by their names. */
@SuppressWarnings("removal") // Nothing else can keep a model's #include or measured() within a directory.
public final class JazzerTarget {
    private static final Path SCRATCH = Path.of("").toAbsolutePath();
    private static final Parsers PARSERS = new Parsers(SCRATCH);
    private static String parser = "";

    private JazzerTarget() {}

    public static void fuzzerInitialize(String[] args) {
        parser = args[0];
        System.setSecurityManager(new Fence());
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        byte[] edited = TokenEdits.apply(input);
        try {
            PARSERS.accept(parser, edited);
        } catch (SecurityException outside) {
            // The input names a file that is not the fuzzer's.
        } catch (IOException | RuntimeException | Error finding) {
            String name = "input-" + Integer.toHexString(Arrays.hashCode(edited));
            Files.write(SCRATCH.resolve(name), edited);
            System.err.println("the parser's input is " + SCRATCH.resolve(name));
            throw finding;
        }
    }

    /** Lets ompsim read only in the scratch directory. Class loaders and Jazzer may read anything. */
    private static final class Fence extends SecurityManager {
        @Override
        public void checkPermission(java.security.Permission permission) {}

        @Override
        public void checkRead(String file) {
            if (Path.of(file).toAbsolutePath().normalize().startsWith(SCRATCH)) return;
            for (Class<?> caller : getClassContext()) {
                String name = caller.getName();
                if (caller == Fence.class || name.startsWith("java.nio.") || name.startsWith("sun.nio.")) continue;
                if (name.startsWith("io.github.ompsim.")) throw new SecurityException(file);
                if (!name.startsWith("java.io.")) return;
            }
        }
    }
}
