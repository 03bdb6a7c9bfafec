package dev.metaplan.dataworks.emulator;

import static dev.metaplan.dataworks.emulator.rpc.Refusal.invalidUnless;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.catalog.CrawledColumn;
import dev.metaplan.dataworks.emulator.integration.CrawlerState;
import dev.metaplan.dataworks.emulator.rpc.Refusal;
import dev.metaplan.dataworks.emulator.tasks.PublishedTask;
import dev.metaplan.dataworks.emulator.tasks.PublishedTask.Detail;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Loads a file of data sources, crawled tables and tasks. Loading it again adds nothing twice. */
record Seed(Service service, Path file) {

    void load() {
        JsonNode root = SeedForm.parse(read(() -> file, "It"));
        invalidUnless(
                root.path("workspace").asLong() > 0 || (!root.has("dataSources") && !root.has("tasks")),
                "Data sources and tasks need 'workspace', which is the workspace's id.");
        long workspace = root.path("workspace").asLong();
        each(root, "dataSources", item -> text(item, "name"), item -> addDataSource(workspace, item));
        each(root, "tables", item -> text(item, "id"), this::crawl);
        each(root, "tasks", item -> text(item, "folder") + "/" + text(item, "name"), item -> publish(workspace, item));
    }

    private void addDataSource(long workspace, JsonNode item) {
        String name = text(item, "name");
        String type = text(item, "type").toLowerCase(Locale.ROOT);
        service.dataSources.addMissing(workspace, name, type);
        if (item.path("connection") instanceof ObjectNode connection) {
            invalidUnless(!connection.has("envType"), "Leave envType out. The connection serves both Dev and Prod.");
            List.of("Dev", "Prod")
                    .forEach(
                            environment -> service.dataSources.setConnection(workspace, name, environment, connection));
        }
        if (item.has("crawler")) {
            service.crawlers.set(workspace, name, text(item, "crawler"), CrawlerState.SUCCEEDED);
        }
    }

    private void crawl(JsonNode item) {
        List<CrawledColumn> columns = item.path("columns")
                .valueStream()
                .map(column -> new CrawledColumn(
                        text(column, "name"),
                        text(column, "type"),
                        text(column, "comment"),
                        column.path("primaryKey").asBoolean(),
                        column.path("foreignKey").asBoolean(),
                        column.path("partitionKey").asBoolean()))
                .toList();
        service.catalog.nativeWrites().crawlTable(text(item, "id"), text(item, "comment"), columns);
    }

    private void publish(long workspace, JsonNode item) {
        invalidUnless(item.has("code") != item.has("codeFile"), "Give either 'code' or 'codeFile'.");
        String codeFile = text(item, "codeFile");
        String code =
                item.has("code") ? text(item, "code") : read(() -> file.resolveSibling(codeFile), "'" + codeFile + "'");
        service.tasks.publishOrEdit(
                workspace,
                PublishedTask.of(text(item, "name"), text(item, "type"), code)
                        .with(Detail.FOLDER, text(item, "folder"))
                        .with(Detail.DATA_SOURCE, text(item, "dataSource"))
                        .with(Detail.PARAMETERS, text(item, "parameters"))
                        .with(Detail.DESCRIPTION, text(item, "description")));
    }

    /** Names the item in whatever is refused. */
    private static void each(JsonNode root, String key, Function<JsonNode, String> identity, Consumer<JsonNode> load) {
        Set<String> seen = new HashSet<>();
        for (JsonNode item : root.path(key)) {
            String path = "$." + key + "[" + seen.size() + "]";
            invalidUnless(seen.add(identity.apply(item)), path + " repeats " + identity.apply(item) + ".");
            try {
                load.accept(item);
            } catch (Refusal refusal) {
                throw Refusal.invalid(path + ": " + refusal.reason());
            }
        }
    }

    private static String read(Supplier<Path> path, String subject) {
        try {
            // Some editors on Windows start a file with a byte order mark.
            return Files.readString(path.get()).replaceFirst("^\uFEFF", "");
        } catch (IOException | InvalidPathException e) {
            throw Refusal.invalid(subject + " does not exist, or cannot be read as UTF-8.");
        }
    }

    private static String text(JsonNode item, String key) {
        return item.path(key).asText();
    }
}
