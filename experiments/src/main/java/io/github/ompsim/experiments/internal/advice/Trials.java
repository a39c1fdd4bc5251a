package io.github.ompsim.experiments.internal.advice;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Position;
import io.github.ompsim.Program;
import io.github.ompsim.Progress;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.ToolFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Further runs of a program, each with one change. They share an allowance of effort, which is counted in events, chunks
 * and steps, so that what they find depends on neither the computer nor the first run's observers.
 */
public final class Trials {
    /** Gives a simulation with the first run's settings, but no tools or output. */
    public interface Setup {
        Simulation of(Program program) throws IOException;
    }

    /** Why some gains are not known. */
    public enum Obstacle {
        NONE,
        EFFORT,
        TOOLS,
        OTHER_WORK
    }

    // In calls of Progress.scheduling. The allowance is some tenths of a second.
    private static final long ALLOWANCE = 2048;
    private static final long PER_RUN = 32;
    private static final long PER_MILLION_STEPS = 32;
    private static final int EXPRESSIONS_COMPILED_FOR_ONE = 4;

    final boolean forcesSchedule;

    private final @Nullable Setup setup;
    private boolean hadTools;
    private long left;
    private Obstacle obstacle = Obstacle.NONE;

    /** @param hadTools whether the first run had tools, whose time the further runs would lack */
    public Trials(@Nullable Setup setup, boolean unlimited, boolean hadTools, boolean forcesSchedule) {
        this.setup = setup;
        this.hadTools = hadTools;
        this.forcesSchedule = forcesSchedule;
        left = unlimited ? Long.MAX_VALUE : ALLOWANCE;
    }

    /** For advice without gains. */
    public static Trials none() {
        return new Trials(null, false, false, false);
    }

    Obstacle obstacle() {
        return obstacle;
    }

    /** No further run is made, as the last did other work than the first. */
    void foundOtherWork() {
        obstacle = Obstacle.OTHER_WORK;
    }

    /** Whether an empty answer of {@link #run} means that nothing was tried. */
    boolean haveStopped() {
        return setup == null || obstacle != Obstacle.NONE;
    }

    /** Empty also if the change makes the program fail. */
    Optional<Result> run(Source source, Changes.Change change, Result first) {
        if (hadTools) {
            hadTools = false;
            boolean same = run(source.program, simulation -> {})
                    .filter(plain -> plain.makespanNs() == first.makespanNs())
                    .isPresent();
            if (!same && !haveStopped()) obstacle = Obstacle.TOOLS;
        }
        if (change.edit() == null) return run(source.program, change.setting());
        spend(source.size() / EXPRESSIONS_COMPILED_FOR_ONE);
        return haveStopped() ? Optional.empty() : run(source.edited(change.edit()), change.setting());
    }

    private Optional<Result> run(Program program, Consumer<Simulation> setting) {
        spend(PER_RUN);
        if (setup == null || haveStopped()) return Optional.empty();
        try {
            Simulation simulation = setup.of(program).progress(new Meter());
            setting.accept(simulation);
            return Optional.of(simulation.run()).filter(result -> result.exitStatus() == 0 && !haveStopped());
        } catch (BadInputException | ModelFailure | ToolFailure e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void spend(long effort) {
        left -= effort;
        if (left < 0 && !haveStopped()) obstacle = Obstacle.EFFORT;
    }

    private final class Meter implements Progress {
        @Override
        public void iteration(Position loop, long number) {}

        @Override
        public void computing(Position place, String why) {
            charge(PER_MILLION_STEPS);
        }

        @Override
        public void scheduling() {
            charge(1);
        }

        private void charge(long effort) {
            spend(effort);
            if (haveStopped()) throw new BadInputException("the trials have used their allowance");
        }
    }
}
