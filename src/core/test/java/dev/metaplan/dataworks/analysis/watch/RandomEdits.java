package dev.metaplan.dataworks.analysis.watch;

import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Edits of the example project, both those that people mean and those that they do not. */
final class RandomEdits {
    private static final String DESTINATION = """
        - {kind: Database, type: lake, instance: dw, name: dw, dataSource: dw_holo, external: true}
        - kind: Table
          database: dw
          name: ods_refunds
          columns:
            - {name: id, type: &number BIGINT, primaryKey: true}
            - {name: payment_id, type: *number}
        """;

    /** Each touches something that another file depends on. */
    private static final List<List<String>> CHANGES = List.of(
            List.of("    primaryKey: true\n", ""),
            List.of(
                    "columns:\n  - name: id",
                    "columns:\n  - {name: phone, type: TEXT, customAttributes: {security_level: P4}}\n  - name: id"),
            List.of("type: BIGINT", "type: INT"),
            List.of("name: dt", "name: day"),
            List.of("name: product_id", "name: item_id"),
            List.of("name: refunds", "name: returns"),
            List.of("name: shipments", "name: stock_shipments"),
            List.of("name: orders\n", "name: order\n"),
            List.of("dataSource: shop_mysql", "dataSource: other"),
            List.of("dataSource: dw_holo", "dataSource: dw_odps"),
            List.of("dataSourceName: dw_holo", "dataSourceName: dw_odps"),
            List.of("ods_${srcTableName}", "ods_all"),
            List.of("expression: warehouse", "expression: shop"),
            List.of("P1, P2, P3, P4", "P1, P2, P4"),
            List.of("  - custom_lake-table\n", ""),
            List.of("00..03", "00..04"),
            List.of("syncCu: 4", "syncCu: 6"),
            List.of("catalog: false", "account: other"),
            List.of("only: [dw_holo]", "only: [dw_odps]"),
            List.of("kind: Table\n", "kind: Table\nenvironments: [prod]\n"),
            List.of("kind: Database\n", "kind: Database\nexternal: true\n"),
            List.of("comment: ", "comment: New "));

    private final Playground project;
    private final Random random;
    private final Map<String, String> sound = new TreeMap<>();

    RandomEdits(Playground project, Random random) {
        this.project = project.copyExample().write("dw.yaml", DESTINATION).commit();
        this.random = random;
        sound.putAll(texts());
    }

    private Map<String, String> texts() {
        return new SourceDirectory(project.file(""), "")
                .read().stream()
                        .collect(toMap(SourceFile::path, SourceFile::text, (first, second) -> first, TreeMap::new));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Mistakes are soon undone, so that many states are valid and have a diff. */
    void next(boolean valid) {
        Map<String, String> texts = texts();
        if (valid) {
            sound.clear();
            sound.putAll(texts);
        } else if (random.nextBoolean()) {
            texts.keySet().stream().filter(name -> !sound.containsKey(name)).forEach(project::delete);
            sound.forEach(project::write);
            return;
        }
        String name = pick(List.copyOf(texts.keySet()));
        String text = texts.get(name);
        switch (random.nextInt(12)) {
            case 0 -> project.write(name, "# This moves every line.\n" + text);
            case 1 -> project.write(name, text.substring(0, random.nextInt(text.length() + 1)) + "[");
            case 2 -> project.write(name, text.replace(pick(text.lines().toList()) + "\n", ""));
            case 3 -> project.delete(name);
            case 4 ->
                project.write("folder" + random.nextInt(3) + "/" + random.nextInt(1000) + ".yaml", text)
                        .delete(name);
            case 5 -> project.write("copy.yaml", text);
            case 6 -> project.write("../note.txt", "" + random.nextLong()).commit();
            default -> change(texts, pick(CHANGES));
        }
    }

    private void change(Map<String, String> texts, List<String> pair) {
        List<String> holders = texts.keySet().stream()
                .filter(name -> texts.get(name).contains(pair.get(0)))
                .toList();
        if (!holders.isEmpty()) {
            project.edit(pick(holders), pair.get(0), pair.get(1));
        }
    }
}
