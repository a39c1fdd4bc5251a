package io.github.ompsim.c.internal.preprocessor;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** Tokens at 12 bytes each, where a plain list takes 44: as many as the limit on source allows must fit a small heap. */
public final class TokenList extends AbstractList<Token> implements RandomAccess {
    private static final int PAGE = 256;

    /** For each token, one that differs only in its line and column. */
    private final List<Token[]> alike = new ArrayList<>();

    private final List<int[]> places = new ArrayList<>();
    private final @Nullable Token[] recent = new Token[PAGE];
    private int size;

    @Override
    public boolean add(Token token) {
        int slot = size % PAGE;
        if (slot == 0) {
            alike.add(new Token[PAGE]);
            places.add(new int[2 * PAGE]);
        }
        alike.get(size / PAGE)[slot] = shared(token);
        int[] page = places.get(size / PAGE);
        page[2 * slot] = token.line();
        page[2 * slot + 1] = token.column();
        size++;
        return true;
    }

    private Token shared(Token token) {
        if (!token.parts().isEmpty()) return token;
        int slot = Math.floorMod(2 * token.text().hashCode() + (token.spaced() ? 1 : 0), recent.length);
        Token known = recent[slot];
        if (known != null
                && known.kind() == token.kind()
                && known.is(token.text())
                && known.file().equals(token.file())) return known;
        recent[slot] = token;
        return token;
    }

    @Override
    public Token get(int index) {
        int slot = Objects.checkIndex(index, size) % PAGE;
        Token token = alike.get(index / PAGE)[slot];
        int[] page = places.get(index / PAGE);
        return new Token(
                token.kind(),
                token.text(),
                token.file(),
                page[2 * slot],
                page[2 * slot + 1],
                token.spaced(),
                token.parts());
    }

    @Override
    public int size() {
        return size;
    }
}
