package io.github.ompsim.cli.internal.load;

import io.github.ompsim.internal.ForwardingTool;
import io.github.ompsim.ompt.Tool;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A Java tool's calls of exit throw this instead. A real exit would lose the trace, and make the tool's status look
 * like ompsim's.
 */
public final class ToolExit extends AssertionError {
    private static final long serialVersionUID = 1;
    private static final Set<String> EXITS =
            Set.of("java/lang/System.exit", "java/lang/Runtime.exit", "java/lang/Runtime.halt");

    private final int status;

    private ToolExit(int status) {
        super("it exited with status " + status);
        this.status = status;
    }

    @SuppressWarnings("DoNotCallSuggester") // It stands in for a method that never returns.
    public static void exit(int status) {
        throw new ToolExit(status);
    }

    public static void exit(Runtime unused, int status) {
        exit(status);
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // The name of this class would tell a tool's author nothing.
    public String toString() {
        return String.valueOf(getMessage());
    }

    /** The class with its exits turned into calls of {@link #exit}, if it has any. */
    public static Optional<byte[]> redirect(byte[] classFile) {
        var writer = new ClassWriter(0);
        var redirector = new Redirector(writer);
        try {
            new ClassReader(classFile).accept(redirector, 0);
        } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
            return Optional.empty(); // Whether it is damaged or only newer than ASM is for the JVM to say.
        }
        return redirector.found ? Optional.of(writer.toByteArray()) : Optional.empty();
    }

    /** Wraps a tool so that {@code exit(0)} in its {@code finish} is not a failure. */
    public static Tool allowedAtFinish(Tool tool) {
        return new ForwardingTool(tool) {
            @Override
            public void finish() {
                try {
                    super.finish();
                } catch (ToolExit exit) {
                    if (exit.status != 0) throw exit;
                }
            }
        };
    }

    private static final class Redirector extends ClassVisitor {
        boolean found;

        Redirector(ClassVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public MethodVisitor visitMethod(int access, String method, String type, String signature, String[] thrown) {
            return new MethodVisitor(Opcodes.ASM9, super.visitMethod(access, method, type, signature, thrown)) {
                @Override
                public void visitMethodInsn(
                        int opcode, String owner, String name, String descriptor, boolean onInterface) {
                    if (!EXITS.contains(owner + "." + name)) {
                        super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
                        return;
                    }
                    found = true;
                    String arguments = opcode == Opcodes.INVOKESTATIC ? "(I)V" : "(Ljava/lang/Runtime;I)V";
                    super.visitMethodInsn(
                            Opcodes.INVOKESTATIC, Type.getInternalName(ToolExit.class), "exit", arguments, false);
                }
            };
        }
    }
}
