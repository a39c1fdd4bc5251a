package io.github.ompsim.cli.internal.summary;

import io.github.ompsim.Position;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Numbers for people to read: three significant digits and a unit, the same in every locale. */
public final class Figures {
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Figures() {}

    public static String time(double ns) {
        return scaled(ns, "ns", "us", "ms", "s");
    }

    public static String bytes(long bytes) {
        return scaled((double) bytes, "B", "kB", "MB", "GB", "TB");
    }

    /** A share of a whole, which may be 0. */
    public static String percent(double part, double whole) {
        double share = whole == 0 ? 0 : 100 * part / whole;
        return BigDecimal.valueOf(share).setScale(1, RoundingMode.HALF_UP) + "%";
    }

    /** As in "9.00 ms (50.0%)". */
    static String share(long ns, long wholeNs) {
        return time((double) ns) + " (" + percent((double) ns, (double) wholeNs) + ")";
    }

    public static String digits(double value) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(THREE_DIGITS);
        return rounded.setScale(Math.max(0, 3 - (rounded.precision() - rounded.scale())))
                .toPlainString();
    }

    /** In full, with a comma between the thousands. */
    public static String count(long count) {
        StringBuilder text = new StringBuilder(Long.toUnsignedString(count));
        for (int i = text.length() - 3; i > 0; i -= 3) text.insert(i, ',');
        return text.toString();
    }

    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    private static String scaled(double value, String... units) {
        int unit = 0;
        for (; unit < units.length - 1 && value >= 999.5; unit++) value /= 1000;
        return (unit == 0 ? Long.toString(Math.round(value)) : digits(value)) + " " + units[unit];
    }

    /** A model's name in a heading. */
    public static String focused(String model, @Nullable String focus) {
        return focus == null ? model : model + ", focus " + focus + ",";
    }

    /** Bytes or operations in a nanosecond, beside a limit in a second. */
    static String rate(long amount, double ns, double limit) {
        if (amount == 0 || ns == 0) return "-";
        return rate((double) amount / ns) + (Double.isInfinite(limit) ? "" : " of " + rate(limit / 1e9));
    }

    private static String rate(double rate) {
        return rate < 1000 ? digits(rate) : count(Math.round(rate));
    }

    /** A line of the model needs no file name, and a trace may have an address in place of both. */
    static String place(Position at, String model) {
        if (at.line() == 0) return at.file().isEmpty() ? "unknown" : at.file();
        return (at.file().equals(model) ? "line " : at.file() + ":") + at.line();
    }
}
