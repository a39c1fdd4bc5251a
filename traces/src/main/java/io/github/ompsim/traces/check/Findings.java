package io.github.ompsim.traces.check;

import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes violations on, if their rule applies to the trace, and decides which the profile excuses. */
final class Findings {
    record Counts(long events, long violations, long excused, boolean cut, List<Rule> unchecked) implements Verdict {}

    private record Reported(
            long line,
            Rule rule,
            String explanation,
            @Nullable Quirk quirk,
            boolean excused) implements Violation {
        @Override
        public String toString() {
            return line + ": " + rule + ": " + explanation + (excused ? " [quirk " + quirk + "]" : "");
        }
    }

    /** The rules that hold whichever task or region an event names. */
    private static final Set<Rule> WITHOUT_IDS = Set.of(
            Rule.ONLY_REGISTERED_CALLBACKS,
            Rule.VALUES_VALID,
            Rule.NOTHING_AFTER_FINALIZE,
            Rule.THREAD_BEGIN_FIRST,
            Rule.MUTEX_ACQUIRE_BEFORE_ACQUIRED,
            Rule.MUTEX_EXCLUSIVE,
            Rule.LOCK_LIFETIME,
            Rule.DEVICE_INITIALIZE_BEFORE_TARGET,
            Rule.DEVICE_FINALIZE_LAST,
            Rule.DEVICE_LOAD_BEFORE_SUBMIT,
            Rule.DEVICE_MEMORY_LIVE);

    /** The line being checked. */
    long line;

    private final Profile profile;
    private final Consumer<Violation> listener;
    private final Set<Rule> unchecked = EnumSet.noneOf(Rule.class);
    private @Nullable Quirk derailedBy;
    private long violations;
    private long excused;

    Findings(Profile profile, Registrations registered, Consumer<Violation> listener) {
        this.profile = profile;
        this.listener = listener;
        for (Rule rule : Rule.values()) {
            if (!rule.needs().stream().allMatch(registered::always)) unchecked.add(rule);
        }
    }

    boolean has(Quirk quirk) {
        return profile.has(quirk);
    }

    /** Of two quirks that produce the same pattern, the one that the profile has, or else the first. */
    Quirk either(Quirk first, Quirk second) {
        return has(second) && !has(first) ? second : first;
    }

    void add(Rule rule, String explanation) {
        add(line, rule, null, explanation);
    }

    /** The quirk is the one whose exact pattern this is, or null. */
    void add(Rule rule, @Nullable Quirk quirk, String explanation) {
        add(line, rule, quirk, explanation);
    }

    /** After this quirk the trace's ids no longer say which task or region is meant, so it explains what follows from them. */
    void derail(Quirk quirk) {
        if (has(quirk)) derailedBy = quirk;
    }

    void confirm(DeferredViolation violation, @Nullable Quirk quirk) {
        add(violation.line(), violation.rule(), quirk, violation.explanation());
    }

    void once(Entity entity, Rule rule, String explanation) {
        if (entity.isFirstViolationOf(rule)) add(rule, explanation);
    }

    void add(long at, Rule rule, @Nullable Quirk pattern, String explanation) {
        if (unchecked.contains(rule)) return;
        Quirk quirk = derailedBy == null || WITHOUT_IDS.contains(rule) || (pattern != null && has(pattern))
                ? pattern
                : derailedBy;
        boolean known = quirk != null && has(quirk);
        if (known) excused++;
        else violations++;
        listener.accept(new Reported(at, rule, explanation, quirk, known));
    }

    Verdict verdict(long events, boolean cut) {
        return new Counts(events, violations, excused, cut, List.copyOf(unchecked));
    }
}
