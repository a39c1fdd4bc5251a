package io.github.ompsim.internal.runtime.core;

import static java.math.BigInteger.ZERO;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ompt.internal.Total;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Every figure of a result that grows as the run goes on. They are whole numbers, so that what some part of a run has added
 * can be compared and repeated exactly.
 */
public final class Ledger {
    /** The parts of a picosecond in which a time that need not be whole is kept. */
    private static final int PARTS = 1 << 10;

    /** A sum, or a count that something else keeps. */
    public static final class Figure {
        private final Total sum = new Total();
        private final LongSupplier gauge;
        private final int number;

        /** What has been added without being simulated. */
        private BigInteger extra = ZERO;

        /** What it has gained in the focus, less its value if the focus is open. Null stands for 0. */
        private @Nullable Figure focused;

        private Figure(LongSupplier gauge, int number) {
            this.gauge = gauge;
            this.number = number;
        }

        /** A term is unsigned. */
        public void add(long term) {
            sum.add(term);
        }

        public void add(long term, int times) {
            if (Math.multiplyHigh(term, times) == 0) sum.add(term * times);
            else extra = extra.add(BigInteger.valueOf(term).multiply(BigInteger.valueOf(times)));
        }

        public void add(double term) {
            if (term < 0x1p62) sum.add(Math.round(Math.max(0, term)));
            else extra = extra.add(new BigDecimal(term).toBigInteger());
        }

        /** For a figure that is read by {@link #picos}. */
        public void addPicos(double picos) {
            add(picos * PARTS);
        }

        public double picos() {
            return value().doubleValue() / PARTS;
        }

        public BigInteger value() {
            return sum.value().add(BigInteger.valueOf(gauge.getAsLong())).add(extra);
        }

        /** It can overflow, since equal iterations are counted without being run. */
        public long count(String what) {
            BigInteger value = value();
            if (value.bitLength() < Long.SIZE) return value.longValue();
            throw new BadInputException("the number of " + what + " passes its limit of 2^63 - 1");
        }

        public BigInteger extra() {
            return extra;
        }
    }

    /** What each figure has gained in some time. Those that were made later have gained nothing. */
    public record Gains(List<BigInteger> values) {
        public BigInteger of(Figure figure) {
            return figure.number < values.size() ? values.get(figure.number) : ZERO;
        }

        public Gains minus(Gains earlier) {
            List<BigInteger> differences = new ArrayList<>(values);
            for (int i = 0; i < earlier.values.size(); i++)
                differences.set(i, values.get(i).subtract(earlier.values.get(i)));
            return new Gains(differences);
        }
    }

    private final List<Figure> figures = new ArrayList<>();
    private final List<Runnable> flushes = new ArrayList<>();

    /** The figures but those that hold another's part in the focus, which are repeated like any other. */
    private final List<Figure> reported = new ArrayList<>();

    private boolean inFocus;

    public Figure sum() {
        return gauge(() -> 0);
    }

    /** The count starts at 0. */
    public Figure gauge(LongSupplier count) {
        Figure figure = create(count);
        reported.add(figure);
        return figure;
    }

    private Figure create(LongSupplier count) {
        figures.add(new Figure(count, figures.size()));
        return figures.get(figures.size() - 1);
    }

    /** Some figures are brought up to date only when they are read. */
    public void beforeReading(Runnable flush) {
        flushes.add(flush);
    }

    /** Since the start of the run. */
    public Gains read() {
        flushes.forEach(Runnable::run);
        return new Gains(figures.stream().map(Figure::value).toList());
    }

    public boolean isInFocus() {
        return inFocus;
    }

    /** The run enters the focus, or leaves it. */
    public void crossFocus() {
        flushes.forEach(Runnable::run);
        inFocus = !inFocus;
        for (Figure figure : reported) addToFocus(figure, figure.value(), !inFocus);
    }

    /** Adds a term that arose earlier, in the focus or outside it. */
    public void addLate(Figure figure, long term, boolean wasInFocus) {
        figure.add(term);
        if (wasInFocus != inFocus) addToFocus(figure, BigInteger.valueOf(term), wasInFocus);
    }

    private void addToFocus(Figure figure, BigInteger term, boolean positive) {
        if (figure.focused == null) figure.focused = create(() -> 0);
        figure.focused.extra = figure.focused.extra.add(positive ? term : term.negate());
    }

    /** Once the run has ended, leaves each figure with what it has gained in the focus. */
    public void keepFocus() {
        if (inFocus) crossFocus();
        for (Figure figure : reported) {
            BigInteger kept = figure.focused == null ? ZERO : figure.focused.extra;
            figure.extra = figure.extra.add(kept.subtract(figure.value()));
        }
    }

    public void repeat(Gains gains, long times) {
        for (Figure figure : figures)
            figure.extra = figure.extra.add(gains.of(figure).multiply(BigInteger.valueOf(times)));
    }
}
