package dev.metaplan.dataworks.deploy.run;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** A random estate in two spellings. The long one is worked out here, with none of the engine's code. */
final class ShardedEstate {
    private static final List<String> TYPES = List.of("BIGINT", "DATE", "STRING");

    private final StringBuilder brief = new StringBuilder();
    private final StringBuilder spelt = new StringBuilder();
    private final Random layout;
    private final Random values;

    /** Estates with one layout have many addresses in common. */
    ShardedEstate(long layoutSeed, long valueSeed, boolean mistakes) {
        layout = new Random(layoutSeed);
        values = new Random(valueSeed);
        for (int family = 0; family < 3; family++) {
            tables("f" + family, mistakes && values.nextInt(3) == 0);
        }
        jobs(mistakes && values.nextBoolean());
    }

    String brief() {
        return brief.toString();
    }

    String spelt() {
        return spelt.toString();
    }

    private Map<String, String> columns() {
        Map<String, String> columns = new LinkedHashMap<>();
        Stream.of("a", "b", "c", "d")
                .filter(any -> values.nextInt(3) == 0)
                .forEach(name -> columns.put(name, TYPES.get(values.nextInt(TYPES.size()))));
        return columns;
    }

    private static String list(Map<String, String> columns) {
        return columns.entrySet().stream()
                .map(column -> "{name: " + column.getKey() + ", type: " + column.getValue() + "}")
                .collect(joining(", ", "[", "]"));
    }

    private void tables(String family, boolean mistake) {
        Map<String, String> shared = new LinkedHashMap<>(Map.of("id", "BIGINT"));
        shared.putAll(columns());
        Map<String, String> own = columns();
        String stray = mistake ? "coment: x, " : "";
        String comment =
                List.of("", "comment: null, ", "comment: 'Own ${each.n}', ").get(values.nextInt(3));
        int first = layout.nextInt(10);
        int last = first + layout.nextInt(3) + values.nextInt(2);
        String number = layout.nextBoolean() ? "%02d" : "%d";
        List<String> zones = List.of("eu", "us").subList(0, 1 + layout.nextInt(2));
        brief.append(
                        "---\n{kind: Template, name: %s, values: {%sdatabase: shop, comment: 'In ${each.z}', columns: %s}}\n"
                                .formatted(family, stray, list(shared)))
                .append(
                        "---\n{kind: Table, template: %s, forEach: {z: %s, n: %s..%s}, %sname: '%1$s_${each.z}_${each.n}'%s}\n"
                                .formatted(
                                        family,
                                        zones,
                                        number.formatted(first),
                                        number.formatted(last),
                                        comment,
                                        own.isEmpty() ? "" : ", columns: " + list(own)));
        shared.putAll(own);
        for (String zone : zones) {
            for (int i = first; i <= last; i++) {
                String n = number.formatted(i);
                spelt.append("---\n{kind: Table, database: shop, %s%sname: %s_%s_%s, columns: %s}\n"
                        .formatted(
                                stray,
                                comment.isEmpty() ? "comment: In " + zone + ", " : comment.replace("${each.n}", n),
                                family,
                                zone,
                                n,
                                list(shared)));
            }
        }
    }

    private void jobs(boolean mistake) {
        String job = Specs.job(
                "'<name>'",
                Specs.REALTIME,
                "'<text>'",
                "jobSettings: {runtimeSettings: [{name: runtime.realtime.concurrent, value: '<number>'}]}");
        List<String> items = new ArrayList<>();
        for (int i = layout.nextInt(3); i >= 0; i--) {
            String text = "Text " + values.nextInt(2);
            String number = mistake && i == 0 ? "many" : "" + (1 + values.nextInt(2));
            items.add("{name: sync_%d, text: %s, number: %s}".formatted(i, text, number));
            spelt.append(
                    job.replace("<name>", "sync_" + i).replace("<text>", text).replace("<number>", number));
        }
        Collections.shuffle(items, values);
        brief.append("---\n{kind: DIJob, template: sync, forEach: {j: " + items + "}}\n")
                .append("---\n{kind: Template, name: sync, values: "
                        + job.substring("---\n".length()).replaceAll("<(\\w+)>", "\\${each.j.$1}") + "}\n");
    }
}
