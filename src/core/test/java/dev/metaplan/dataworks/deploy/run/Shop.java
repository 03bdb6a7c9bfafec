package dev.metaplan.dataworks.deploy.run;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a project declares at one commit, for {@link LossHistoriesTest}. Every name and value is unique, so each can be traced. */
final class Shop {
    record Table(String name, String former, String comment, List<String> columns, String steward, boolean protect) {
        String address() {
            return "table/lake§/main/shop/" + name;
        }
    }

    /** It starts at a table, or at one of its columns, and ends at the native table. */
    record Link(String name, String table, String column, boolean protect) {}

    final List<Table> tables = new ArrayList<>();
    final List<Link> links = new ArrayList<>();
    final List<String> standing = new ArrayList<>();
    boolean looksEverywhere = true;

    Shop copy() {
        var copy = new Shop();
        copy.tables.addAll(tables);
        copy.links.addAll(links);
        copy.standing.addAll(standing);
        copy.looksEverywhere = looksEverywhere;
        return copy;
    }

    String resources() {
        var yaml = new StringBuilder(Specs.FOUNDATION + Specs.STEWARD);
        for (Table table : tables) {
            yaml.append(Specs.table(
                            table.name(),
                            table.comment(),
                            String.join(",", table.columns()),
                            (table.former().isEmpty()
                                            ? ""
                                            : "renamedFrom: table/lake§/main/shop/" + table.former() + ", ")
                                    + "protect: " + table.protect())
                    .replace("{name: id,", "{name: id, customAttributes: {steward§: " + table.steward() + "},"));
        }
        for (Link link : links) {
            String source = link.column().isEmpty()
                    ? "table/lake§/main/shop/" + link.table()
                    : "column/lake§/main/shop/" + link.table() + "/" + link.column();
            yaml.append(Specs.lineage(link.name(), source, "maxcompute-table:::dw§::sales")
                    .replace("{kind", "{protect: " + link.protect() + ", kind"));
        }
        return yaml.toString();
    }

    String settings() {
        return standing.stream()
                        .map(consent -> "{" + consent.replaceFirst(":", ": '") + "'}")
                        .collect(joining(", ", "allow: [", "]\n"))
                + (looksEverywhere
                        ? ""
                        : "notInConsole: {columnLineage: table/**, columnValues: table/**, oldLineage: table/**}\n");
    }

    Stream<String> protectedNames() {
        return Stream.concat(
                tables.stream().filter(Table::protect).map(Table::name),
                links.stream().filter(Link::protect).map(Link::name));
    }

    void edit(Random random, Supplier<String> fresh) {
        int index = random.nextInt(tables.size());
        Table old = tables.get(index);
        List<String> columns = new ArrayList<>(old.columns());
        String column = "c" + random.nextInt(2);
        switch (random.nextInt(14)) {
            case 0 ->
                tables.set(
                        index, new Table(old.name(), old.former(), fresh.get(), columns, old.steward(), old.protect()));
            case 1, 2, 3 -> {
                if (!columns.remove(column)) {
                    columns.add(column);
                }
                tables.set(
                        index,
                        new Table(old.name(), old.former(), old.comment(), columns, old.steward(), old.protect()));
                links.removeIf(
                        link -> link.table().equals(old.name()) && link.column().equals(column));
            }
            case 4, 5 -> {
                String name = fresh.get();
                tables.set(index, new Table(name, old.name(), old.comment(), columns, old.steward(), old.protect()));
                links.replaceAll(link -> link.table().equals(old.name())
                        ? new Link(link.name(), name, link.column(), link.protect())
                        : link);
            }
            case 6, 7 -> {
                tables.remove(index);
                links.removeIf(link -> link.table().equals(old.name()));
                addTable(fresh);
                if (random.nextBoolean()) {
                    standing.add("delete:" + old.address());
                }
            }
            case 8 ->
                tables.set(
                        index,
                        new Table(old.name(), old.former(), old.comment(), columns, old.steward(), !old.protect()));
            case 9, 10 ->
                links.add(new Link(
                        fresh.get(), old.name(), columns.contains(column) ? column : "", random.nextInt(4) == 0));
            case 11 -> links.removeIf(link -> random.nextBoolean());
            case 12 -> looksEverywhere = !looksEverywhere;
            default ->
                standing.add(List.of("replace:table/**", "overwrite:**", "forget:lineage/*")
                        .get(random.nextInt(3)));
        }
    }

    void addTable(Supplier<String> fresh) {
        tables.add(new Table(fresh.get(), "", fresh.get(), List.of("id", "c0"), fresh.get(), false));
    }
}
