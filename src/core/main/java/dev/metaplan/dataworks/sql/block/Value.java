package dev.metaplan.dataworks.sql.block;

import dev.metaplan.dataworks.sql.schema.Truth;
import dev.metaplan.dataworks.sql.token.Variables;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an expression of a script gives: each text that it may be. A truth is 1 or 0.
 *
 * @param choices never empty
 */
record Value(List<String> choices) {

    static final Value UNKNOWN = of(Variables.GAP);
    static final Value NULL = of("\0");
    private static final int MOST_CHOICES = 16;
    private static final int LONGEST_TEXT = 200_000;

    static Value of(String text) {
        return new Value(List.of(text));
    }

    static Value of(Truth truth) {
        return truth == Truth.MAYBE ? UNKNOWN : of(truth == Truth.YES ? "1" : "0");
    }

    boolean isKnown() {
        return choices.size() == 1 && !choices.get(0).contains(Variables.GAP);
    }

    String text() {
        return choices.size() == 1 ? choices.get(0) : Variables.GAP;
    }

    public Truth truth() {
        return isKnown() ? Truth.of(!equals(NULL) && !text().equals("0")) : Truth.MAYBE;
    }

    Value or(Value other) {
        return bounded(Stream.concat(choices.stream(), other.choices.stream()));
    }

    Value join(Value other) {
        return bounded(choices.stream().flatMap(first -> other.choices.stream().map(second -> first + second)));
    }

    private static Value bounded(Stream<String> texts) {
        List<String> all = texts.distinct().toList();
        return all.size() > MOST_CHOICES || all.stream().anyMatch(text -> text.length() > LONGEST_TEXT)
                ? UNKNOWN
                : new Value(all);
    }
}
