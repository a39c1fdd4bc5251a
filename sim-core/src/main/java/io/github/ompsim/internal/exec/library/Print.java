package io.github.ompsim.internal.exec.library;

import io.github.ompsim.internal.exec.memory.ToolView;
import java.util.Locale;

/** The formats of {@code printf}, as glibc writes them. */
final class Print {
    /** The values to write, in order. */
    interface Arguments {
        long whole();

        double real();

        /** The address of a {@code long double}. */
        long longDouble();
    }

    /** Far above any real use, and small enough to hold. */
    private static final int MAX_WIDTH = 1 << 20;

    private final Caller caller;
    private final Arguments arguments;
    private final String format;
    private final StringBuilder out = new StringBuilder();
    private int next;

    // The conversion that is being written.
    private String flags = "";
    private int width;
    private int precision;
    private String modifier = "";

    private Print(Caller caller, String format, Arguments arguments) {
        this.caller = caller;
        this.arguments = arguments;
        this.format = format;
    }

    static String format(Caller caller, long format, Arguments arguments) {
        return new Print(caller, caller.text(format), arguments).run();
    }

    private String run() {
        while (next < format.length()) {
            char c = format.charAt(next++);
            if (c == '%') conversion();
            else out.append(c);
        }
        return out.toString();
    }

    private void conversion() {
        int start = next;
        flags = span("-+ #0'");
        width = number();
        if (width < 0) flags += "-";
        width = Math.abs(width);
        precision = span(".").isEmpty() ? -1 : number();
        modifier = span("hlLqjzt");
        if (next == format.length()) return;
        char conversion = format.charAt(next++);
        // Both of these forms mean a wide string.
        if (modifier.equals("l") && conversion == 's') conversion = 'S';
        switch (conversion) {
            case '%' -> out.append('%');
            case 'd', 'i', 'u', 'o', 'x', 'X', 'b', 'B' -> integer(conversion);
            case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A' -> real(conversion);
            case 'c' -> pad("", String.valueOf((char) (arguments.whole() & 0xff)), false);
            case 's' -> string(arguments.whole());
            case 'p' -> pointer(arguments.whole());
            case 'm' -> pad("", Errors.message(caller, (int) caller.global(Libc.Global.ERRNO)), false);
            case 'n', '$', 'S', 'C' ->
                throw caller.bad("'%" + format.substring(start, next) + "' in a format is not supported");
            default -> out.append(format, start - 1, next);
        }
    }

    /** The size of the integer that a length modifier stands for. */
    static int integerBytes(String modifier) {
        return switch (modifier) {
            case "" -> Integer.BYTES;
            case "h" -> Short.BYTES;
            case "hh" -> 1;
            default -> Long.BYTES;
        };
    }

    static boolean isLongDouble(String modifier) {
        return modifier.equals("L") || modifier.equals("ll") || modifier.equals("q");
    }

    private String span(String letters) {
        int start = next;
        while (next < format.length() && letters.indexOf(format.charAt(next)) >= 0) next++;
        return format.substring(start, next);
    }

    private int number() {
        long value = 0;
        if (!span("*").isEmpty()) value = (int) arguments.whole();
        for (char digit : span("0123456789").toCharArray()) value = Math.min(10 * value + digit - '0', MAX_WIDTH + 1L);
        if (Math.abs(value) > MAX_WIDTH)
            throw caller.bad("a width or precision in a format passes the limit of " + MAX_WIDTH);
        return (int) value;
    }

    private boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    private String sign(boolean negative) {
        return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
    }

    private void integer(char conversion) {
        boolean signed = conversion == 'd' || conversion == 'i';
        int unused = Long.SIZE - Byte.SIZE * integerBytes(modifier);
        long value = signed ? arguments.whole() << unused >> unused : arguments.whole() << unused >>> unused;
        ToolView tools = caller.memory().tools();
        if (tools != null) value = tools.printed(value);
        int radix = conversion == 'o'
                ? 8
                : conversion == 'x' || conversion == 'X' ? 16 : conversion == 'b' || conversion == 'B' ? 2 : 10;
        String digits =
                value == 0 && precision == 0 ? "" : Long.toUnsignedString(signed && value < 0 ? -value : value, radix);
        if (precision > digits.length()) digits = "0".repeat(precision - digits.length()) + digits;
        if (has('#') && radix == 8 && !digits.startsWith("0")) digits = "0" + digits;
        String prefix = signed
                ? sign(value < 0)
                : has('#') && (radix == 16 || radix == 2) && value != 0 ? "0" + conversion : "";
        pad(prefix, conversion == 'X' ? digits.toUpperCase(Locale.ROOT) : digits, precision < 0);
    }

    /** A NaN has no sign here, since the one that arithmetic gives it depends on the processor. */
    private void real(char conversion) {
        boolean extended = isLongDouble(modifier);
        LongDouble number =
                extended ? caller.loadLongDouble(arguments.longDouble(), caller.site) : LongDouble.of(arguments.real());
        double value = number.kind();
        char style = Character.toLowerCase(conversion);
        boolean finite = Double.isFinite(value);
        String prefix = sign(Double.doubleToLongBits(value) < 0) + (style == 'a' && finite ? "0x" : "");
        String digits = Decimals.format(LongMaths.abs(number), extended, style, precision, has('#'));
        if (style == conversion) pad(prefix, digits, finite);
        else pad(prefix.toUpperCase(Locale.ROOT), digits.toUpperCase(Locale.ROOT), finite);
    }

    private void string(long address) {
        if (address == 0) pad("", precision < 0 || precision >= "(null)".length() ? "(null)" : "", false);
        else pad("", caller.text(address, precision < 0 ? Long.MAX_VALUE : precision), false);
    }

    private void pointer(long address) {
        ToolView tools = caller.memory().tools();
        if (address == 0) pad("", "(nil)", false);
        else pad("0x", Long.toHexString(tools == null ? address : tools.outward(address)), true);
    }

    private void pad(String prefix, String body, boolean mayZero) {
        int missing = Math.max(0, width - prefix.length() - body.length());
        if (has('-')) out.append(prefix).append(body).append(" ".repeat(missing));
        else if (has('0') && mayZero)
            out.append(prefix).append("0".repeat(missing)).append(body);
        else out.append(" ".repeat(missing)).append(prefix).append(body);
    }
}
