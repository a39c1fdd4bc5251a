package io.github.ompsim.cli;

import io.github.ompsim.internal.machine.Quantities;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options, with messages in the user's terms. */
final class Converters {
    private Converters() {}

    static void register(CommandLine command) {
        for (Class<?> type : List.of(Profile.class, Quirk.class, Path.class, Long.class, Integer.class))
            register(command, type);
    }

    /** Not a lambda, which would keep picocli's own converters out of the class-data archive. */
    private static <T> void register(CommandLine command, Class<T> type) {
        command.registerConverter(type, new ITypeConverter<T>() {
            @Override
            public T convert(String text) {
                return type.cast(value(type, text));
            }
        });
    }

    private static Object value(Class<?> type, String text) {
        if (type == Profile.class) return profile(text);
        if (type == Quirk.class) return quirk(text);
        if (type == Path.class) return path(text);
        if (type == Long.class) return whole(text, Long.MAX_VALUE);
        return (int) whole(text, Integer.MAX_VALUE);
    }

    /** A time with its unit, as picoseconds. */
    static final class Time implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            try {
                return Quantities.picos(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    /** Time on the wall, which may also be in minutes or hours. */
    static final class RealTime implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            String number = text.strip().replaceFirst("(?<=[0-9]) *(m|min|h)$", "");
            int seconds = number.equals(text.strip()) ? 1 : text.strip().endsWith("h") ? 3600 : 60;
            Duration time = Duration.ofNanos(new Time().convert(seconds == 1 ? text : number + " s") / 1000)
                    .multipliedBy(seconds);
            if (time.toDays() > 365) throw new TypeConversionException("'" + text + "' is past the limit of a year");
            return time;
        }
    }

    /** A size with its unit, as bytes. */
    static final class Size implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            try {
                return Quantities.bytes(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    /** Also takes 1e12, since limits are large. */
    private static long whole(String text, long most) {
        if (!text.matches("[-+]?[0-9]{1,40}([eE][0-9]{1,2})?"))
            throw new TypeConversionException("'" + text + "' is not a whole number");
        BigDecimal number = new BigDecimal(text);
        if (number.abs().compareTo(BigDecimal.valueOf(most)) > 0)
            throw new TypeConversionException("'" + text + "' is past the limit of " + most);
        return number.longValueExact();
    }

    private static Path path(String text) {
        if (text.isEmpty()) throw new TypeConversionException("the file name is empty");
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new TypeConversionException("'" + text + "' is not a file name here: " + e.getReason());
        }
    }

    private static Profile profile(String name) {
        return Profile.named(name)
                .orElseThrow(() -> new TypeConversionException("unknown runtime '" + name + "'; the runtimes are "
                        + String.join(
                                ", ", Profile.all().stream().map(Profile::name).toList())));
    }

    private static Quirk quirk(String id) {
        return Quirk.named(id)
                .orElseThrow(() ->
                        new TypeConversionException("unknown quirk '" + id + "'; 'ompsim list quirks' shows them"));
    }
}
