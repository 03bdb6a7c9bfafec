package dev.metaplan.dataworks.dictionary;

import static dev.metaplan.dataworks.finding.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.kind.catalog.CustomValues;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.secret.SecretText;
import dev.metaplan.dataworks.sheet.SheetFormat;
import dev.metaplan.dataworks.spec.Keys;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides what one row of a returned sheet asks for. A sheet is weeks old, so only what its steward edited counts. */
record RowJudge(Dictionary dictionary, Header header, SheetFormat.Line line) {
    private String text(int column) {
        return DictionaryRow.normal(line.cell(column).text());
    }

    /** Empty for a line that says nothing, or that repeats the header. */
    Optional<RowResult> judge() {
        String address = text(header.address());
        Map<String, String> cells = new HashMap<>();
        header.fields().forEach((field, column) -> cells.put(field, text(column)));
        var row = new RowResult(line.sheet(), line.number(), address, RowResult.Status.UNCHANGED, "", "", Map.of());
        boolean saysNothing = cells.values().stream().allMatch(String::isEmpty)
                && text(header.revision()).isEmpty();
        Optional<RowResult> unreadable = Stream.concat(Stream.of(header.address()), header.fields().values().stream())
                .filter(column -> !line.cell(column).problem().isEmpty())
                .map(column -> wrong(row, column, line.cell(column).problem()))
                .findFirst();
        if (unreadable.isPresent()) {
            return unreadable;
        } else if (address.equalsIgnoreCase(Header.ADDRESS) || (saysNothing && !address.contains("/"))) {
            return Optional.empty();
        }
        return Optional.of(
                address.isEmpty()
                        ? wrong(row, header.address(), "The row has values and no address.")
                        : judge(row, cells));
    }

    private RowResult judge(RowResult row, Map<String, String> cells) {
        String revision = text(header.revision()).toLowerCase(Locale.ROOT);
        Optional<DictionaryRow> found = dictionary.find(row.address());
        Map<String, String> now = found.map(DictionaryRow::cells).orElse(Map.of());
        // A column that the sheet lacks means nothing, and without a revision neither does an empty cell.
        Map<String, String> wanted = new HashMap<>(now);
        cells.entrySet().stream()
                .filter(cell -> !revision.isEmpty() || !cell.getValue().isEmpty())
                .forEach(cell -> wanted.put(cell.getKey(), cell.getValue()));
        List<String> changed = header.fields().keySet().stream()
                .filter(field -> !wanted.getOrDefault(field, "").equals(now.getOrDefault(field, "")))
                .toList();
        if (Stream.of(cells, wanted)
                .anyMatch(values -> revision.equals(DictionaryRow.revision(row.address(), values)))) {
            return row;
        } else if (!revision.isEmpty() && !DictionaryRow.isRevision(revision)) {
            return wrong(
                    row,
                    header.revision(),
                    "This is not a revision from an export. The cells of the row may have shifted.");
        } else if (found.isEmpty()) {
            return wrong(
                    row,
                    header.address(),
                    "Nothing is declared as " + quote(row.address()) + ". " + dictionary.suggest(row.address()));
        } else if (changed.isEmpty()) {
            return row;
        } else if (!revision.isEmpty() && !revision.equals(DictionaryRow.revision(row.address(), now))) {
            String field = changed.get(0);
            return row.refused(
                    RowResult.Status.CONFLICT,
                    header.label(columnOf(field)),
                    row.address() + " was edited both here and in Git since the export. The sheet has "
                            + shown(field, wanted) + ", and the files have " + shown(field, now)
                            + ". Empty the row's revision to let the sheet win, or delete the row.");
        }
        return edited(row, found.get(), changed, wanted);
    }

    private static String shown(String field, Map<String, String> cells) {
        return cells.getOrDefault(field, "").isEmpty()
                ? "nothing"
                : quote(DictionaryRow.shown(field, cells.getOrDefault(field, "")));
    }

    private int columnOf(String field) {
        return header.fields().getOrDefault(field, -1);
    }

    private RowResult edited(RowResult row, DictionaryRow target, List<String> changed, Map<String, String> wanted) {
        Map<Slot, String> edits = new LinkedHashMap<>();
        Estate estate = dictionary.estate();
        for (String field : changed) {
            String text = wanted.getOrDefault(field, "");
            Optional<String> problem = problem(Slot.of(target.members().get(0), field, estate), field, text);
            if (problem.isPresent()) {
                return wrong(row, columnOf(field), problem.get());
            }
            target.members().forEach(member -> edits.put(Slot.of(member, field, estate), text));
        }
        String summary = changed.stream()
                .map(field -> (wanted.getOrDefault(field, "").isEmpty() ? "clears " : "sets ") + Header.nameOf(field))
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
        return row.refused(RowResult.Status.WRONG, header.label(column), why);
    }
}
