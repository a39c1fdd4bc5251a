package io.github.ompsim.device.internal;

/** A program's misuse of mapped data. The message continues a sentence that starts with the item's name. */
public final class MapException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int item;

    MapException(int item, String message) {
        super(message);
        this.item = item;
    }

    /** The index of the item at fault in the construct's list. */
    public int item() {
        return item;
    }
}
