package io.github.ompsim.internal.exec.code;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.exec.memory.Block;
import io.github.ompsim.internal.exec.memory.Origin;
import io.github.ompsim.internal.ir.op.Op;
import org.jspecify.annotations.Nullable;

/** One task's stack of frames, which any thread may resume and suspend. */
public final class CallStack {
    static final int MAX_DEPTH = 100_000;
    private static final long[] NONE = {};

    /** Null unless a native tool is attached. */
    public final @Nullable Trail trail;

    private Frame top;
    private final LoadedProgram loaded;
    private final Op end;
    private long[] parameters;
    private long[] operands = NONE;
    private int operandCount;
    private long answer;
    private long result;
    private @Nullable CapturedRegion region;
    /** The closure that started it, until its arguments have been copied. */
    @Nullable
    CapturedRegion source;

    private @Nullable Block locals;
    private int localCount;
    int depth;
    /** A hash of the enclosing iterations and calls, for random draws. */
    long path;
    /** The thread number plus 1, or 0 where draws do not depend on it. */
    long lane;

    CallStack(LoadedProgram loaded, int procedure, long[] parameters, Op end) {
        this.loaded = loaded;
        this.top = loaded.frame(procedure);
        this.parameters = parameters;
        this.end = end;
        trail = loaded.places == null ? null : new Trail(loaded.places, end instanceof Op.Exit);
    }

    /** Runs to the next scheduling point, without allocating if that is the same loop's {@link Op.Next}. */
    public Op resume(Context context) {
        try {
            context.team = 0;
            return stopped(proceed(context));
        } catch (Exit | StackOverflowError e) {
            return stop(e);
        }
    }

    /**
     * As {@link #resume}, for a caller that knows the {@link #top} frame. A loop's chunks then never touch the call stack, and
     * have a call of their own for the JIT to specialise.
     */
    public Op resumeAt(Frame frame, Context context) {
        try {
            context.team = 0;
            Op op = frame.run(this, context);
            return stopped(op != null ? op : proceed(context));
        } catch (Exit | StackOverflowError e) {
            return stop(e);
        }
    }

    private Op proceed(Context context) {
        Op op = top.run(this, context);
        while (op == null) op = top.run(this, context);
        return op;
    }

    private Op stopped(Op op) {
        if (trail != null) trail.stop(op);
        return op;
    }

    private Op stop(Throwable cause) {
        if (cause instanceof Exit exit) return exit.op;
        throw new BadInputException("calls nest " + depth + " deep, which is more than the Java stack holds");
    }

    public int depth() {
        return depth;
    }

    /**
     * Sets the depth of the suspended calls beneath this stack, which count towards the limit. Must be called before it
     * starts.
     */
    public void stackOn(int calls) {
        depth = calls;
    }

    /** An operand of the latest request. */
    public long operand(int index) {
        return operands[index];
    }

    public int operands() {
        return operandCount;
    }

    /** Sets the result of the latest request, which is 0 if this is not called. */
    public void answer(long value) {
        answer = value;
    }

    /** The region of the latest request, with its arguments. */
    public Closure region() {
        return requireNonNull(region);
    }

    /** Frees the variables of the outermost frame, which outlive {@link Op.Done} since other tasks may share them. */
    public void discard() {
        entered();
        release(0);
    }

    // The rest is for compiled code. First, requests.

    public void request(int count) {
        pass(count);
        answer = 0;
    }

    /** Makes room for the operands of a request or the arguments of a call. */
    public void pass(int count) {
        if (count > operands.length) operands = new long[Math.max(count, 4)];
        operandCount = count;
    }

    public void pass(int index, long value) {
        operands[index] = value;
    }

    public long answered() {
        return answer;
    }

    public void close(int procedure, int arguments, Op done) {
        region = new CapturedRegion(loaded, procedure, arguments, done, this);
    }

    public void capture(int index, long value) {
        region().argument(index, value);
    }

    public void capture(Context context, int index, long address, long bytes, Origin origin, int site) {
        Block copy = context.allocate(bytes, origin);
        context.copy(copy.address(), address, bytes, site);
        requireNonNull(region).own(index, copy);
    }

    /** Ends the program from any depth, so that a function need not be resumable to call {@code exit}. */
    public void terminate(Op exit, long status) {
        pass(1);
        pass(0, status);
        throw new Exit(exit);
    }

    // Calls.

    public void enter(Context context, int site) {
        context.step(site);
        if (trail != null) trail.call(site);
        if (++depth > MAX_DEPTH) {
            throw new BadInputException(
                    context.position(site), "the call depth passes its limit of 100,000; is this recursion endless?");
        }
    }

    public void exit() {
        depth--;
        if (trail != null) trail.leave();
    }

    /** Pushes a frame, and returns the value that the caller's {@link Frame#run} must return. */
    public @Nullable Op call(long procedure) {
        Frame frame = loaded.frame((int) procedure);
        frame.caller = top;
        top = frame;
        parameters = operands;
        return null;
    }

    /** Runs a resumable procedure to its end. */
    public long invoke(Context context, long procedure, int site) {
        Frame caller = top;
        call(procedure);
        while (top != caller) {
            if (top.run(this, context) != null) {
                throw new BadInputException(
                        context.position(site),
                        "a function that the C library calls may not use OpenMP constructs, clocks or volatile data");
            }
        }
        return result;
    }

    /** Pops a frame, and returns the value that its {@link Frame#run} must return. */
    public @Nullable Op leave(long value) {
        if (top.caller != null) {
            top = top.caller;
            result = value;
            return null;
        }
        if (end instanceof Op.Exit) {
            pass(1);
            pass(0, value);
        }
        return end;
    }

    public Frame top() {
        return top;
    }

    /** A call through a pointer of the wrong type may pass too few arguments. */
    public long parameter(int index) {
        return index < parameters.length ? parameters[index] : 0;
    }

    public long result() {
        return result;
    }

    // Variables in memory.

    public long local(Context context, long bytes, Origin origin) {
        Block block = context.allocate(bytes, origin);
        block.next = locals;
        locals = block;
        localCount++;
        return block.address();
    }

    /** Declares a variable-length array, in place of the one that the same declaration made before, if any. */
    public long local(Context context, long previous, long bytes, Origin origin) {
        if (previous == 0) return local(context, bytes, origin);
        loaded.memory.resize(previous, bytes);
        return previous;
    }

    public long mark() {
        return localCount;
    }

    public void release(long mark) {
        for (; localCount > mark; localCount--) {
            Block block = requireNonNull(locals);
            locals = block.next;
            loaded.memory.release(block);
        }
    }

    /** Releases a resumable procedure's variables, unless they are left to {@link #discard}. */
    public void unwind(long mark) {
        if (top.caller != null) release(mark);
    }

    /** The region has copied its arguments. */
    public void entered() {
        if (source != null) source.discard();
        source = null;
    }

    // Random draws.

    public long path() {
        return path;
    }

    public long lane() {
        return lane;
    }

    public void key(long newPath, long newLane) {
        path = newPath;
        lane = newLane;
    }

    private static final class Exit extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final transient Op op;

        Exit(Op op) {
            super(null, null, false, false);
            this.op = op;
        }
    }
}
