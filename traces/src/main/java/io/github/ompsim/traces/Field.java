package io.github.ompsim.traces;

import java.util.Locale;

/** A key of a trace line, other than the time, thread and callback that every line has. */
public enum Field {
    ENDPOINT(Form.NAME),
    TYPE(Form.NAME),
    KIND(Form.NAME),
    STATUS(Form.NAME),
    OP(Form.NAME),
    SEVERITY(Form.NAME),
    MESSAGE(Form.NAME),
    PARALLEL(Form.UNSIGNED),
    TASK(Form.UNSIGNED),
    NEW_TASK(Form.UNSIGNED),
    PRIOR_TASK(Form.UNSIGNED),
    NEXT_TASK(Form.UNSIGNED),
    SRC_TASK(Form.UNSIGNED),
    SINK_TASK(Form.UNSIGNED),
    TARGET_TASK(Form.UNSIGNED),
    TARGET(Form.UNSIGNED),
    HOST_OP(Form.UNSIGNED),
    COUNT(Form.UNSIGNED),
    START(Form.UNSIGNED),
    ITERATIONS(Form.UNSIGNED),
    ITERATION(Form.UNSIGNED),
    COMMAND(Form.UNSIGNED),
    MODIFIER(Form.UNSIGNED),
    MODULE(Form.UNSIGNED),
    BYTES(Form.UNSIGNED),
    START_TIME(Form.UNSIGNED),
    END_TIME(Form.UNSIGNED),
    REQUESTED(Form.SIGNED),
    ACTUAL(Form.SIGNED),
    INDEX(Form.SIGNED),
    HINT(Form.SIGNED),
    IMPL(Form.SIGNED),
    DEVICE(Form.SIGNED),
    SRC_DEVICE(Form.SIGNED),
    DEST_DEVICE(Form.SIGNED),
    REQUESTED_TEAMS(Form.SIGNED),
    GRANTED_TEAMS(Form.SIGNED),
    LINE(Form.SIGNED),
    WAIT_ID(Form.ADDRESS),
    SRC(Form.ADDRESS),
    DEST(Form.ADDRESS),
    CODEPTR(Form.ADDRESS),
    FLAGS(Form.FLAGS),
    HAS_DEPENDENCES(Form.BOOLEAN),
    OWNED(Form.BOOLEAN),
    DEPS(Form.DEPENDENCES),
    ITEMS(Form.MAP_ITEMS);

    /** How a value is spelled. */
    enum Form {
        NAME,
        UNSIGNED,
        SIGNED,
        ADDRESS,
        FLAGS,
        BOOLEAN,
        DEPENDENCES,
        MAP_ITEMS
    }

    final Form form;

    Field(Form form) {
        this.form = form;
    }

    /** The JSON key. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Its place in a set of fields. */
    long bit() {
        return 1L << ordinal();
    }
}
