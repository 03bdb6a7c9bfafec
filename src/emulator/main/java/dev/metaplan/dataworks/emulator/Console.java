package dev.metaplan.dataworks.emulator;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.catalog.CrawledColumn;
import dev.metaplan.dataworks.emulator.integration.CrawlerState;
import dev.metaplan.dataworks.emulator.integration.Role;
import dev.metaplan.dataworks.emulator.rpc.Json;
import dev.metaplan.dataworks.emulator.rpc.Parameters;
import dev.metaplan.dataworks.emulator.rpc.Refusal;
import dev.metaplan.dataworks.emulator.tasks.PublishedTask;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * A person in the web console, or a crawler. Its calls are not signed, recorded, throttled or faulted, and never see
 * outdated state. What the service refuses is thrown as an {@link IllegalStateException} that starts with the code.
 */
public final class Console {
    private final Service service;

    Console(Service service) {
        this.service = service;
    }

    /** Runs any action and returns the reply body. A batch reports its failed items in the body, without throwing. */
    public JsonNode call(String action, Map<String, String> parameters) {
        ObjectNode body = transact(() -> service.action(action).handler().apply(new Parameters(parameters)));
        return Json.parse(new Reply(200, body).text());
    }

    /** As {@link #call}, but empty on "not found", in whichever way the action reports it. */
    public Optional<JsonNode> find(String action, Map<String, String> parameters) {
        try {
            JsonNode body = call(action, parameters);
            return Absence.isImpliedBy(action, body) ? Optional.empty() : Optional.of(body);
        } catch (IllegalStateException e) {
            if (e.getCause() instanceof Refusal refusal && refusal.isAbsence()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Adds or replaces a data source, with a Dev and a Prod entry. */
    public void addDataSource(long projectId, String name, String type) {
        addDataSource(projectId, name, type, true);
    }

    /** Adds or replaces a data source. Its connection properties hold a fake password. */
    public void addDataSource(long projectId, String name, String type, boolean inProd) {
        change(() -> service.dataSources.add(projectId, name, type, inProd));
    }

    /** Sets what a data source points at in Dev or Prod, such as DLF's {@code catalogId} or MaxCompute's {@code project}. */
    public void setConnection(long projectId, String name, String environment, Map<String, String> properties) {
        ObjectNode json = (ObjectNode) Json.tree(new TreeMap<>(properties));
        change(() -> service.dataSources.setConnection(projectId, name, environment, json));
    }

    /** The stored connection properties in Dev or Prod, with their secrets in clear. */
    public JsonNode connection(long projectId, String name, String environment) {
        return transact(() -> service.dataSources.properties(projectId, name, environment));
    }

    /** Sets what a test from this resource group finds: Connectable, ConfigError, Unreachable or Unsupport. */
    public void setConnectivity(long projectId, String name, String environment, String resourceGroup, String state) {
        change(() -> service.connectivity.set(projectId, name, environment, resourceGroup, state));
    }

    /** Makes connectivity tests from this resource group fail with a refusal. Until then, every group is bound. */
    public void unbindResourceGroup(long projectId, String resourceGroup) {
        change(() -> service.connectivity.unbind(projectId, resourceGroup));
    }

    /** Loads a seed file, all or nothing. A mistake in it is an {@link IllegalArgumentException} that says where. */
    public void seed(Path file) {
        change(() -> {
            try {
                new Seed(service, file).load();
            } catch (Refusal refusal) {
                throw new IllegalArgumentException(refusal.reason(), refusal);
            }
        });
    }

    /** The caller starts as an administrator of every workspace. The role holds for {@link #call} too. */
    public void setWorkspaceRole(long projectId, Role role) {
        change(() -> service.dataSources.setRole(projectId, role));
    }

    /** Adds whatever is missing of a table such as {@code maxcompute-table:::proj::orders}, its parents and columns. */
    public void addNativeTable(String tableId, List<String> columnNames) {
        change(() -> service.catalog.nativeWrites().addTable(tableId, columnNames));
    }

    /**
     * Gives a data source a crawler in the state's environment, or changes the one it has there. The instance is such as
     * {@code mysql:rm-1}, {@code maxcompute:} or {@code dlf}. What is crawled under it is set apart from the state.
     */
    public void setCrawler(long projectId, String dataSourceName, String instanceId, CrawlerState state) {
        change(() -> service.crawlers.set(projectId, dataSourceName, instanceId, state));
    }

    /** Adds or updates a native catalog, database or schema, and adds its missing parents. An empty type is none. */
    public void crawlContainer(String id, String comment, String type) {
        change(() -> service.catalog.nativeWrites().crawlContainer(id, comment, type));
    }

    /**
     * Gives a native table exactly these columns, in this order, and adds it and its parents if they are missing. The
     * table keeps its comment. It and the columns that stay keep their annotations and lineage.
     */
    public void crawlTable(String tableId, CrawledColumn... columns) {
        change(() -> service.catalog.nativeWrites().crawlTable(tableId, null, List.of(columns)));
    }

    /** As {@link #crawlTable(String, CrawledColumn...)}, and sets the table's comment. */
    public void crawlTable(String tableId, String comment, List<CrawledColumn> columns) {
        change(() -> service.catalog.nativeWrites().crawlTable(tableId, comment, columns));
    }

    /** Removes a native table, schema, database or catalog, with all that is below it or attached to it. */
    public void dropCrawled(String id) {
        change(() -> service.catalog.nativeWrites().drop(id));
    }

    /** While false, ListTables trails the crawl and omits the table. The other reads show it. Not for MaxCompute. */
    public void setTableListed(String tableId, boolean listed) {
        change(() -> service.catalog.nativeWrites().setListed(tableId, listed));
    }

    /** Adds a task and its node, and returns the task's id. Names need not be unique. */
    public long publishTask(long projectId, PublishedTask task) {
        return transact(() -> service.tasks.publish(projectId, task));
    }

    /** Replaces a task whole. It keeps its id, and its ModifyTime moves. */
    public void editTask(long taskId, PublishedTask task) {
        change(() -> service.tasks.edit(taskId, task, true));
    }

    /** As {@link #editTask}, but ModifyTime stays. The vendor does not promise that every publication moves it. */
    public void editTaskUnnoticed(long taskId, PublishedTask task) {
        change(() -> service.tasks.edit(taskId, task, false));
    }

    /** Removes a task from both environments, with its node and its children. */
    public void deleteTask(long taskId) {
        change(() -> service.tasks.delete(taskId));
    }

    /** Takes any text. Stopping turns into Stopped after one read, as it does after StopDIJob. */
    public void setJobStatus(long jobId, String status) {
        change(() -> service.jobs.setStatus(jobId, status));
    }

    /** Works on any column, even one that UpdateColumnBusinessMetadata refuses. */
    public void setColumnDescription(String columnId, String description) {
        change(() -> service.catalog.setColumnDescription(columnId, description));
    }

    public void addTableTag(String tableId, String key, String value) {
        change(() -> service.catalog.addTableTag(tableId, key, value));
    }

    /** Sets one key of the table's StatisticsInfos, such as {@code prodRunCount30d}. */
    public void setTableStatistic(String tableId, String key, long count) {
        change(() -> service.catalog.setTableStatistic(tableId, key, count));
    }

    /** Adds a relationship that a scheduled task produced, and returns its id. The ends need not exist. */
    public String addPlatformLineage(String srcId, String dstId) {
        return transact(() -> service.catalog.lineage().addPlatformRelationship(srcId, dstId));
    }

    /** Moves the CreateTime of every existing relationship back, which can take it out of ListLineages. */
    public void ageLineage(Duration age) {
        change(() -> service.catalog.lineage().age(age));
    }

    private void change(Runnable change) {
        transact(() -> {
            change.run();
            return true;
        });
    }

    private <T> T transact(Supplier<T> work) {
        try {
            return service.transact(work);
        } catch (Refusal refusal) {
            throw new IllegalStateException(refusal.getMessage(), refusal);
        }
    }
}
