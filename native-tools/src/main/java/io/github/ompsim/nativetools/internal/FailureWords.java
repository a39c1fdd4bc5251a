package io.github.ompsim.nativetools.internal;

import java.math.BigDecimal;
import java.time.Duration;

/** How the ends that a native and a Java tool can share are put to the user. */
public final class FailureWords {
    private FailureWords() {}

    public static String hung(Duration timeout) {
        return "it hung: no progress for "
                + BigDecimal.valueOf(timeout.toMillis(), 3).stripTrailingZeros().toPlainString()
                + " s\nhelp: if it is only slow, raise --tool-timeout";
    }

    public static String exited(int status, boolean finished) {
        return "it exited with status " + status + (finished ? "" : " before the program's end");
    }
}
