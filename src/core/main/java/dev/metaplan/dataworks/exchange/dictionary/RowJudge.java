package dev.metaplan.dataworks.exchange.dictionary;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.analysis.home.Home;
import dev.metaplan.dataworks.analysis.home.Slot;
import dev.metaplan.dataworks.exchange.dictionary.RowResult.Status;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides what one row of a returned sheet asks for. A sheet is weeks old, so only what its steward edited counts. */
record RowJudge(Dictionary dictionary, SheetRow source, boolean replacesComments) {
    /** Typed in place of a revision, it lets the sheet win. */
    static final String OVERWRITE = "overwrite";

    RowResult judge() {
        RowResult row = RowResult.unchanged(source);
        return source.fault().map(fault -> row.refused(Status.WRONG, fault)).orElseGet(() -> judge(row));
    }

    private RowResult judge(RowResult row) {
        String revision = source.revision();
        boolean exported = DictionaryRow.isRevision(revision);
        Map<String, String> cells = source.cells();
        if (exported && revision.equals(DictionaryRow.revision(row.address(), cells))) {
            return row;
        }
        Optional<DictionaryRow> found = dictionary.find(row.address());
        Map<String, String> now = found.map(target -> present(target, row.address(), revision, cells))
                .orElse(Map.of());
        // A column that the sheet lacks means nothing, and without a revision neither does an empty cell.
        Map<String, String> wanted = new HashMap<>(now);
        cells.forEach((field, text) -> {
            Saving saving = saving(field, now);
            if ((exported || !text.isEmpty()) && !saving.onlyLostCharacters(text)) {
                saving.checkEncoding(text);
                wanted.put(field, dictionary.spelt(field, text));
            }
        });
        List<String> changed = cells.keySet().stream()
                .filter(field -> !wanted.getOrDefault(field, "").equals(now.getOrDefault(field, "")))
                .toList();
        if (exported && revision.equals(DictionaryRow.revision(row.address(), wanted))) {
            return row;
        } else if (!exported && !revision.isEmpty() && !revision.equals(OVERWRITE)) {
            String message = "This is neither a revision from an export nor the word " + OVERWRITE;
            String hint = "The cells of the row may have shifted.";
            return wrong(row, source.header().revision(), Rule.INVALID_VALUE, message, hint);
        } else if (found.isEmpty()) {
            String message = "Nothing is declared as " + quote(row.address());
            return wrong(
                    row, source.header().subject(), Rule.UNKNOWN_REFERENCE, message, dictionary.suggest(row.address()));
        } else if (changed.isEmpty()) {
            return row;
        } else if (exported && !revision.equals(DictionaryRow.revision(row.address(), now))) {
            String field = changed.get(0);
            return conflict(row, field, " was edited both here and in Git since the export", wanted, shown(field, now));
        }
        RowResult result = edited(row, found.get(), changed, wanted);
        return revision.isEmpty() && result.status() == Status.APPLIED
                ? replacement(row, found.get(), changed, wanted).orElse(result)
                : result;
    }

    /** A sheet may be from before the source's comment was shown, or before the source had one. */
    private Map<String, String> present(
            DictionaryRow target, String address, String revision, Map<String, String> cells) {
        Map<String, String> given = dictionary.given(target);
        boolean isOlder = DictionaryRow.isRevision(revision)
                && !revision.equals(DictionaryRow.revision(address, target.cells()))
                && (revision.equals(DictionaryRow.revision(address, given))
                        || "".equals(cells.get(DictionaryRow.COMMENT)));
        return isOlder ? given : target.cells();
    }

    private Saving saving(String field, Map<String, String> now) {
        // An export has a byte order mark, so ASCII with no revision was typed that way and has lost nothing.
        boolean typed = source.line().charset().equals(US_ASCII) && !DictionaryRow.isRevision(source.revision());
        return new Saving(
                now.getOrDefault(field, ""), typed ? UTF_8 : source.line().charset());
    }

    /** Without a revision there is no telling whose value is newer, so such a row only fills gaps. */
    private Optional<RowResult> replacement(
            RowResult row, DictionaryRow target, List<String> changed, Map<String, String> wanted) {
        for (String field : changed) {
            boolean isComment = field.equals(DictionaryRow.COMMENT);
            Optional<String> replaced = Optional.ofNullable(
                            dictionary.given(target).get(field))
                    .or(() -> dictionary.inForce(target, field).stream()
                            .filter(value -> !value.equals(wanted.get(field)))
                            .findFirst());
            if (replaced.isPresent() && !(isComment && replacesComments)) {
                String cause = " has no revision, so the sheet may be older than the files";
                String present = quote(DictionaryRow.shown(field, replaced.get()));
                return Optional.of(conflict(row, field, cause, wanted, present));
            }
        }
        return Optional.empty();
    }

    private RowResult conflict(RowResult row, String field, String cause, Map<String, String> wanted, String present) {
        String message =
                row.address() + cause + ". The sheet has " + shown(field, wanted) + ", and the files have " + present;
        String hint = "To let the sheet win, type " + OVERWRITE + " in the row's cell under the header '"
                + HeaderRow.REVISION + "'. Otherwise delete the row.";
        return row.refused(Status.CONFLICT, finding(field, Rule.INVALID_COMBINATION, message, hint));
    }

    private static String shown(String field, Map<String, String> cells) {
        String text = cells.getOrDefault(field, "");
        return text.isEmpty() ? "nothing" : quote(DictionaryRow.shown(field, text));
    }

    private int columnOf(String field) {
        return source.header().fields().getOrDefault(field, -1);
    }

    private RowResult edited(RowResult row, DictionaryRow target, List<String> changed, Map<String, String> wanted) {
        Map<Slot, String> edits = new LinkedHashMap<>();
        Estate estate = dictionary.estate;
        for (String field : changed) {
            String text = wanted.getOrDefault(field, "");
            Optional<Finding> problem = source.line()
                    .defect(columnOf(field))
                    .or(() -> problem(dictionary.home(target.members().get(0), field), field, text))
                    .or(() -> saving(field, target.cells()).doubt(text, source.line(), columnOf(field)));
            if (problem.isPresent()) {
                return row.refused(Status.WRONG, problem.get());
            }
            target.members()
                    .forEach(member ->
                            edits.putAll(dictionary.home(member, field).edits(text, estate)));
        }
        String summary = changed.stream()
                .map(field ->
                        (wanted.getOrDefault(field, "").isEmpty() ? "clears " : "sets ") + HeaderRow.nameOf(field))
                .collect(joining(", "));
        return row.applied(row.address() + " " + summary + ".", edits);
    }

    private Optional<Finding> problem(Home home, String field, String text) {
        Optional<Finding> objection = home.slot()
                .objection(text, dictionary.estate)
                .map(found -> finding(field, found.rule(), found.message(), found.hint()));
        if (objection.isPresent()) {
            return objection;
        } else if (!DictionaryRow.shown(field, home.text()).equals(DictionaryRow.normal(home.text()))) {
            return Optional.of(finding(
                    field, Rule.INVALID_VALUE, "The sheet could not show this value whole", "Edit it in its file."));
        } else if (text.length() > DictionaryRow.LONGEST_CELL) {
            String message = "It is longer than the limit of " + DictionaryRow.LONGEST_CELL + " characters";
            return Optional.of(finding(field, Rule.LIMIT_EXCEEDED, message, ""));
        } else if (text.isEmpty() && home.given().isEmpty()) {
            String message = "This comment comes from the table's source, and can be removed only there";
            return Optional.of(finding(field, Rule.INVALID_VALUE, message, "Put it back, or type another."));
        }
        return Optional.empty();
    }

    private Finding finding(String field, Rule rule, String message, String hint) {
        return source.line().finding(columnOf(field), rule, message, hint);
    }

    private RowResult wrong(RowResult row, int column, Rule rule, String message, String hint) {
        return row.refused(Status.WRONG, source.line().finding(column, rule, message, hint));
    }
}
