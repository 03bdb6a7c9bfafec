package dev.metaplan.dataworks.exchange.dictionary;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.CustomValues;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.secret.SecretText;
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
        var row = new RowResult(
                source.line().sheet(),
                source.line().number(),
                source.address(),
                RowResult.Status.UNCHANGED,
                "",
                "",
                Map.of());
        return source.fault()
                .map(fault -> wrong(row, fault.column(), fault.why()))
                .orElseGet(() -> judge(row));
    }

    private RowResult judge(RowResult row) {
        String revision = source.revision();
        boolean exported = DictionaryRow.isRevision(revision);
        Map<String, String> cells = source.cells();
        if (exported && revision.equals(DictionaryRow.revision(row.address(), cells))) {
            return row;
        }
        Optional<DictionaryRow> found = dictionary.find(row.address());
        Map<String, String> now = found.map(DictionaryRow::cells).orElse(Map.of());
        // A column that the sheet lacks means nothing, and without a revision neither does an empty cell.
        Map<String, String> wanted = new HashMap<>(now);
        cells.forEach((field, text) -> {
            Saving saving = saving(field, now);
            if ((exported || !text.isEmpty()) && !saving.onlyLostCharacters(text)) {
                saving.checkEncoding(text);
                wanted.put(field, text);
            }
        });
        List<String> changed = cells.keySet().stream()
                .filter(field -> !wanted.getOrDefault(field, "").equals(now.getOrDefault(field, "")))
                .toList();
        if (exported && revision.equals(DictionaryRow.revision(row.address(), wanted))) {
            return row;
        } else if (!exported && !revision.isEmpty() && !revision.equals(OVERWRITE)) {
            return wrong(
                    row,
                    source.header().revision(),
                    "This is neither a revision from an export nor the word " + OVERWRITE
                            + ". The cells of the row may have shifted.");
        } else if (found.isEmpty()) {
            return wrong(
                    row,
                    source.header().subject(),
                    "Nothing is declared as " + quote(row.address()) + ". " + dictionary.suggest(row.address()));
        } else if (changed.isEmpty()) {
            return row;
        } else if (exported && !revision.equals(DictionaryRow.revision(row.address(), now))) {
            String field = changed.get(0);
            return conflict(row, field, " was edited both here and in Git since the export", wanted, shown(field, now));
        }
        RowResult result = edited(row, found.get(), changed, wanted);
        return revision.isEmpty() && result.status() == RowResult.Status.APPLIED
                ? replacement(row, found.get(), changed, wanted).orElse(result)
                : result;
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
            Optional<String> replaced = Optional.ofNullable(target.cells().get(field))
                    .or(() -> dictionary.inForce(target, field).stream()
                            .filter(value -> !value.equals(wanted.get(field)))
                            .findFirst());
            if (replaced.isPresent() && !(isComment && replacesComments)) {
                return Optional.of(conflict(
                        row,
                        field,
                        " has no revision, so the sheet may be older than the files",
                        wanted,
                        quote(DictionaryRow.shown(field, replaced.get()))));
            }
        }
        return Optional.empty();
    }

    private RowResult conflict(RowResult row, String field, String cause, Map<String, String> wanted, String present) {
        return row.refused(
                RowResult.Status.CONFLICT,
                source.header().label(columnOf(field)),
                row.address() + cause + ". The sheet has " + shown(field, wanted) + ", and the files have " + present
                        + ". To let the sheet win, type " + OVERWRITE + " in the row's cell under the header '"
                        + HeaderRow.REVISION + "'. Otherwise delete the row.");
    }

    private static String shown(String field, Map<String, String> cells) {
        return cells.getOrDefault(field, "").isEmpty()
                ? "nothing"
                : quote(DictionaryRow.shown(field, cells.getOrDefault(field, "")));
    }

    private int columnOf(String field) {
        return source.header().fields().getOrDefault(field, -1);
    }

    private RowResult edited(RowResult row, DictionaryRow target, List<String> changed, Map<String, String> wanted) {
        Map<Slot, String> edits = new LinkedHashMap<>();
        Estate estate = dictionary.estate();
        for (String field : changed) {
            String text = wanted.getOrDefault(field, "");
            Optional<String> problem = problem(Slot.of(target.members().get(0), field, estate), field, text)
                    .or(() -> saving(field, target.cells()).doubt(text));
            if (problem.isPresent()) {
                return wrong(row, columnOf(field), problem.get());
            }
            target.members().forEach(member -> edits.put(Slot.of(member, field, estate), text));
        }
        String summary = changed.stream()
                .map(field ->
                        (wanted.getOrDefault(field, "").isEmpty() ? "clears " : "sets ") + HeaderRow.nameOf(field))
                .collect(joining(", "));
        return new RowResult(
                row.sheet(),
                row.row(),
                row.address(),
                RowResult.Status.APPLIED,
                "",
                row.address() + " " + summary + ".",
                edits);
    }

    private Optional<String> problem(Slot slot, String field, String text) {
        Estate estate = dictionary.estate();
        String present = slot.text(estate);
        if (!SecretText.find(field, text).isEmpty()) {
            return Optional.of("It seems to hold a password or token, which must not go into Git. Remove that.");
        } else if (!DictionaryRow.shown(field, present).equals(DictionaryRow.normal(present))) {
            return Optional.of("The sheet could not show this value whole. Edit it in its file.");
        } else if (text.length() > DictionaryRow.LONGEST_CELL) {
            return Optional.of("It is longer than the limit of " + DictionaryRow.LONGEST_CELL + " characters.");
        } else if (field.equals(DictionaryRow.COMMENT) || text.isEmpty()) {
            return Optional.empty();
        }
        var findings = new Findings();
        CustomValues.check(
                Mapping.empty().with(Keys.CUSTOM_ATTRIBUTES, Mapping.empty().with(field, text)),
                slot.entityType(),
                estate,
                findings);
        // What is never deployed may have any attribute.
        boolean external = estate.find(slot.owner()).filter(Resource::external).isPresent();
        return findings.list().stream()
                .filter(finding ->
                        finding.rule().isFixed() && !(external && finding.rule() == Rule.INAPPLICABLE_CUSTOM_ATTRIBUTE))
                .map(finding -> finding.message() + ". " + finding.hint())
                .findFirst();
    }

    private RowResult wrong(RowResult row, int column, String why) {
        return row.refused(RowResult.Status.WRONG, source.header().label(column), why);
    }
}
