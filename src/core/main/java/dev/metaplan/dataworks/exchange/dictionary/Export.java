package dev.metaplan.dataworks.exchange.dictionary;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.exchange.sheet.SheetFormat;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
import dev.metaplan.dataworks.text.source.Drafts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Writes a dictionary to a file, whole or not at all. */
public record Export(Dictionary dictionary, SheetFormat format, Path file) {
    private static final int WIDEST = 70;

    public void write(List<DictionaryRow> rows) {
        SheetFormat.checkRows(rows.size(), "The dictionary");
        checkNothingIsLost();
        List<List<String>> cells = rows.stream().map(this::cells).toList();
        List<SheetFormat.Column> columns = new ArrayList<>();
        BiConsumer<String, List<String>> add = (header, choices) -> {
            int width = SheetFormat.width(header, columns.size(), cells, WIDEST);
            columns.add(new SheetFormat.Column(header, Math.max(width, header.equals(Keys.COMMENT) ? 50 : 0), choices));
        };
        add.accept(HeaderRow.ADDRESS, List.of());
        AddressParts.headers(dictionary.attributes.keySet()).forEach(header -> add.accept(header, List.of()));
        add.accept(Keys.TYPE, List.of());
        dictionary.fields.forEach(field -> add.accept(HeaderRow.nameOf(field), dictionary.choices(field)));
        add.accept(HeaderRow.REVISION, List.of());
        try (var drafts = new Drafts()) {
            Path folder = requireNonNull(file.toAbsolutePath().getParent());
            Files.createDirectories(folder);
            Drafts.sweep(folder, 1);
            Path draft = drafts.write(file, out -> format.write(out, columns, cells));
            format.checkSize(draft);
            drafts.moveIntoPlace(draft, file);
        } catch (IOException e) {
            throw new Failure("Cannot write " + file + ": " + e + ". If a spreadsheet has it open, close it.", e);
        }
    }

    private List<String> cells(DictionaryRow row) {
        String address = SecretText.masked(row.address());
        List<String> cells = new ArrayList<>(List.of(address));
        cells.addAll(AddressParts.of(address));
        cells.add(SecretText.masked(row.type()));
        dictionary.fields.forEach(field -> cells.add(row.cells().getOrDefault(field, "")));
        cells.add(DictionaryRow.revision(address, row.cells()));
        return List.copyOf(cells);
    }

    private void checkNothingIsLost() {
        if (!Files.exists(file)) {
            return;
        }
        String way = " Nothing is written. Export to another file, or delete this one.";
        ReturnedSheet old;
        try {
            old = ReturnedSheet.read(file, format, dictionary, false);
        } catch (Failure e) {
            throw new Failure("The file exists, and may have edits: " + e.getMessage() + way, e);
        }
        List<RowResult> edited = old.rows().stream()
                .filter(row -> row.status() != RowResult.Status.UNCHANGED)
                .toList();
        if (!edited.isEmpty()) {
            throw new Failure(file.getFileName() + " has " + count(edited.size(), "row")
                    + " with edits that were never imported, the first being row "
                    + edited.get(0).at().line()
                    + ". Nothing is written. Import it first, export to another file, or delete this one.");
        } else if (!old.additions().isEmpty()) {
            throw new Failure(file.getFileName() + " holds what an export would not write again: "
                    + Wording.some(old.additions(), 3) + "." + way);
        }
    }
}
