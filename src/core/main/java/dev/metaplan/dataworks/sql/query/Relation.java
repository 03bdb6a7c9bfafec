package dev.metaplan.dataworks.sql.query;

import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.text.document.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns of a table, a query or a join. Not thread-safe. */
public final class Relation {
    static final Relation EMPTY = new Relation(List.of());
    private static final Pattern MADE_UP_NAME =
            Pattern.compile("(?is)_?(c|col|column)\\d+|.*[^\\p{L}\\p{N}_].*|\\d+|case|null|true|false|array|row|exists"
                    + "|text|date|numeric|varchar|bool|(int|float)\\d|[blr]trim|date_part|timezone");
    private static final Pattern BY_PLACE = Pattern.compile("_c(\\d{1,4})|col(?:umn)?(\\d{1,4})");

    private final List<Output> fields;
    private final List<List<Output>> branches;
    private @Nullable Map<String, List<Output>> byKey;

    public Relation(List<Output> fields) {
        this(fields, List.of(fields));
    }

    Relation(List<Output> fields, List<List<Output>> branches) {
        this.fields = fields;
        this.branches = branches;
    }

    public List<Output> fields() {
        return fields;
    }

    /** The columns as each SELECT of a set operation has them. */
    public List<List<Output>> branches() {
        return branches;
    }

    /** Whether the number of its columns is not known. */
    public boolean isOpen() {
        return fields.stream().anyMatch(Output::isMany);
    }

    public Set<Provenance> origins() {
        return originsOf(fields);
    }

    public static Set<Provenance> originsOf(List<Output> fields) {
        if (fields.size() == 1) {
            return fields.get(0).origins();
        }
        Set<Provenance> all = new LinkedHashSet<>();
        fields.forEach(field -> all.addAll(field.origins()));
        return all;
    }

    /** Those that surely have this name. */
    public List<Output> named(String key) {
        if (fields.isEmpty()) {
            return List.of();
        }
        if (byKey == null) {
            byKey = new HashMap<>(2 * fields.size());
            for (Output field : fields) {
                index(byKey, field);
            }
        }
        return byKey.getOrDefault(key, List.of());
    }

    /** Those that may have this name, for when none surely does. */
    List<Output> possiblyNamed(Word name) {
        if (fields.stream().allMatch(Output::isNamed)) {
            return List.of();
        }
        Predicate<Output> isHinted =
                field -> !field.isNamed() && !field.isMany() && field.key().equals(name.key());
        if (fields.stream().anyMatch(isHinted)) {
            return where(isHinted.or(Output::isMany)).fields;
        }
        Matcher numbered = BY_PLACE.matcher(name.key());
        int place = !numbered.matches()
                ? -1
                : numbered.group(1) != null
                        ? Integer.parseInt(numbered.group(1))
                        : Integer.parseInt(numbered.group(2)) - 1;
        if (place >= 0 && place < fields.size() && !fields.get(place).isNamed() && !isOpen()) {
            return List.of(fields.get(place));
        }
        boolean madeUp = MADE_UP_NAME.matcher(name.text()).matches();
        return fields.stream()
                .filter(field ->
                        field.isMany() || field.naming() == Output.Naming.UNKNOWN || (madeUp && !field.isNamed()))
                .toList();
    }

    /** Only for one that was made over a list of its own, which grows while the items of a SELECT are read. */
    void add(Output field) {
        fields.add(field);
        if (byKey != null) {
            index(byKey, field);
        }
    }

    private static void index(Map<String, List<Output>> byKey, Output field) {
        if (field.isNamed()) {
            byKey.computeIfAbsent(field.key(), any -> new ArrayList<>(1)).add(field);
        }
    }

    public Relation where(Predicate<Output> wanted) {
        return new Relation(fields.stream().filter(wanted).toList());
    }

    public Relation map(UnaryOperator<Output> change) {
        return new Relation(fields.stream().map(change).toList());
    }

    Relation plus(Relation other) {
        return fields.isEmpty() ? other : new Relation(Lists.concat(fields, other.fields));
    }

    /**
     * The values that land on so many places, in order. Those before and after the ones of unknown number have their own place, and
     * any of the rest may land on any place between. Too few leave the last places out.
     */
    public List<Output> spreadOver(int places) {
        if (!isOpen()) {
            return fields.subList(0, Math.min(places, fields.size()));
        }
        int before = 0;
        int after = 0;
        while (before < places && !fields.get(before).isMany()) {
            before++;
        }
        while (before + after < places && !fields.get(fields.size() - 1 - after).isMany()) {
            after++;
        }
        List<Output> middle = fields.subList(before, fields.size() - after);
        var any = Output.unnamed(originsOf(middle), middle.get(0).at());
        List<Output> spread = new ArrayList<>(fields.subList(0, before));
        spread.addAll(Collections.nCopies(places - before - after, any));
        spread.addAll(fields.subList(fields.size() - after, fields.size()));
        return spread;
    }

    /** The first columns under other names. Where their number is not known, there may be more. */
    public Relation renamed(List<Word> names) {
        if (names.isEmpty()) {
            return this;
        }
        int known = (int) fields.stream().takeWhile(field -> !field.isMany()).count();
        Output rest = Output.many(
                originsOf(fields.subList(known, fields.size())), names.get(0).at());
        List<Output> renamed = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            renamed.add((i < known ? fields.get(i) : rest).named(names.get(i)));
        }
        renamed.addAll(
                known < fields.size() && known < names.size()
                        ? List.of(rest)
                        : fields.subList(Math.min(names.size(), fields.size()), fields.size()));
        return new Relation(renamed);
    }
}
