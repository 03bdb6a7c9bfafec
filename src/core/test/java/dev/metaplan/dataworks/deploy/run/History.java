package dev.metaplan.dataworks.deploy.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** A project that random edits and console changes move along, and a record of what must then be live. */
final class History {
    private final Random random;
    private final Colleague colleague;
    private final List<Table> tables = new ArrayList<>();
    private final List<Job> jobs = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();
    private final Entity entity = new Entity();
    private Optional<Table> served = Optional.empty();
    private String annotation = "";
    private int serial;

    private static final class Table {
        String name = "";
        String formerName = "";
        String comment = "first";
        String steward = "";
        final Set<String> columns = new LinkedHashSet<>(List.of("id"));
        /** Whether it is known to be live under this name alone. */
        boolean settled;

        String readme = "";
        String note = "";
        String columnNote = "";
    }

    private static final class Entity {
        String name = "api";
        String formerName = "";
        String tier = "";
        boolean settled;
        String team = "";
    }

    private static final class Job {
        String name = "";
        String type = Specs.REALTIME;
        String description = "first";
        int threshold;
        boolean start;
        boolean running;
        String concurrency = "";
        final List<String> alarms = new ArrayList<>();
    }

    private record Link(Table source, Table destination, String task) {}

    History(Random random, Colleague colleague) {
        this.random = random;
        this.colleague = colleague;
        colleague.defineNote();
        addTable();
        addTable();
        addJob();
    }

    String files() {
        var yaml = new StringBuilder(Specs.FOUNDATION + Specs.STEWARD);
        for (Table table : tables) {
            yaml.append(Specs.table(
                    table.name,
                    table.comment,
                    String.join(",", table.columns),
                    unlessEmpty("customAttributes: {steward§: %s},", table.steward)
                            + unlessEmpty("renamedFrom: table/lake§/main/shop/%s", table.formerName)));
        }
        yaml.append(Specs.entity(
                entity.name,
                unlessEmpty("attributes: {tier: %s},", entity.tier)
                        + unlessEmpty("renamedFrom: entity/api§/%s", entity.formerName)));
        served.ifPresent(table -> yaml.append(
                Specs.lineage("serves", "table/lake§/main/shop/" + table.name, "entity/api§/" + entity.name)));
        yaml.append(
                annotation.isEmpty()
                        ? ""
                        : Specs.annotation(
                                "readme: %1$s, columns: [{name: id, description: %1$s}]".formatted(annotation)));
        for (Job job : jobs) {
            yaml.append(Specs.job(
                    job.name,
                    job.type,
                    job.description,
                    (job.threshold == 0 ? "" : Specs.alarm(job.threshold)) + "start: " + job.start));
        }
        return yaml.toString();
    }

    private static String unlessEmpty(String key, String value) {
        return value.isEmpty() ? "" : key.replace("%s", value);
    }

    /** Notes that a deploy has applied everything. */
    void settle() {
        tables.forEach(table -> table.settled = true);
        entity.settled = true;
    }

    void edit() {
        Table table = pick(tables);
        Job job = pick(jobs);
        switch (random.nextInt(16)) {
            case 0 -> table.comment = fresh();
            case 1, 2, 3 -> {
                String column = "c" + random.nextInt(2);
                if (!table.columns.remove(column)) {
                    table.columns.add(column);
                }
            }
            case 4 -> table.steward = freshOrNone();
            case 5 -> {
                if (table.settled) {
                    table.formerName = table.name;
                    table.name = fresh();
                    table.settled = false;
                }
            }
            case 6 -> {
                tables.remove(table);
                links.removeIf(link ->
                        link.source().equals(table) || link.destination().equals(table));
                served = served.filter(tables::contains);
                addTable();
            }
            case 7 -> entity.tier = freshOrNone();
            case 8 -> {
                if (entity.settled) {
                    entity.formerName = entity.name;
                    entity.name = fresh();
                    entity.settled = false;
                }
            }
            case 9 -> served = Optional.of(table).filter(any -> random.nextInt(4) > 0);
            case 10 -> annotation = freshOrNone();
            case 11 -> job.description = fresh();
            case 12, 13 -> job.type = job.type.equals(Specs.REALTIME) ? Specs.FULL_AND_REALTIME : Specs.REALTIME;
            case 14 -> job.threshold = 100 * random.nextInt(3);
            default -> {
                jobs.remove(job);
                addJob();
            }
        }
    }

    /** A job is started or stopped only between complete deploys: in the midst of one, whose wish counts is open. */
    void changeInConsole(boolean deployed) {
        Table table = pick(tables);
        Table other = pick(tables);
        Job job = pick(jobs);
        boolean hasTable = !colleague.table(table.name).isMissingNode();
        boolean hasJob = colleague.jobs().contains(job.name);
        int choice = random.nextInt(9);
        if (choice == 0 && hasTable) {
            table.readme = fresh();
            colleague.setReadme(table.name, table.readme);
        } else if (choice == 1 && hasTable) {
            table.note = fresh();
            colleague.setNote(colleague.tableId(table.name), table.note);
        } else if (choice == 2 && hasTable) {
            table.columnNote = fresh();
            colleague.setNote(colleague.columnId(table.name, "id"), table.columnNote);
        } else if (choice == 3 && hasTable) {
            colleague.setComment(colleague.tableId(table.name), "hotfix");
        } else if (choice == 4
                && hasTable
                && !other.equals(table)
                && !colleague.table(other.name).isMissingNode()) {
            var link = new Link(table, other, fresh());
            links.add(link);
            colleague.link(colleague.tableId(table.name), colleague.tableId(other.name), link.task());
        } else if (choice == 5 && !colleague.entity(entity.name).isMissingNode()) {
            entity.team = fresh();
            colleague.setTeam(entity.name, entity.team);
        } else if (choice == 6 && hasJob) {
            String alarm = fresh();
            job.alarms.add(alarm);
            colleague.addAlarm(job.name, alarm);
        } else if (choice == 7 && hasJob) {
            job.concurrency = Integer.toString(++serial);
            colleague.setConcurrency(job.name, job.concurrency);
        } else if (choice == 8 && deployed) {
            job.running = !job.running;
            colleague.setStatus(job.name, job.running ? "Running" : "Stopped");
        }
    }

    /** Live must have what the files say and all that was added in the console, and nothing else. */
    void checkLive() {
        assertThat(colleague.tables())
                .containsExactlyInAnyOrderElementsOf(
                        tables.stream().map(table -> table.name).toList());
        tables.forEach(this::check);
        assertThat(colleague.entities()).containsExactly(entity.name);
        assertThat(colleague.entity(entity.name).at("/Attributes/tier").asText())
                .as("tier")
                .isEqualTo(entity.tier);
        assertThat(colleague.entity(entity.name).at("/Attributes/team").asText())
                .as("team")
                .isEqualTo(entity.team);
        assertThat(colleague
                        .tableById(colleague.nativeTable())
                        .at("/BusinessMetadata/Readme")
                        .asText())
                .as("annotation")
                .isEqualTo(annotation);
        assertThat(colleague
                        .column("maxcompute-column:::dw§::sales:id")
                        .at("/BusinessMetadata/Description")
                        .asText())
                .as("column annotation")
                .isEqualTo(annotation);
        assertThat(colleague.jobs())
                .containsExactlyInAnyOrderElementsOf(
                        jobs.stream().map(job -> job.name).toList());
        jobs.forEach(this::check);
    }

    private void check(Table table) {
        JsonNode live = colleague.table(table.name);
        assertThat(live.path("Comment").asText()).as("comment").isEqualTo(table.comment);
        assertThat(colleague.columns(table.name)).containsExactlyElementsOf(table.columns);
        assertThat(colleague.value(live, "steward")).as("steward").isEqualTo(table.steward);
        assertThat(colleague.value(live, "note")).as("note").isEqualTo(table.note);
        assertThat(colleague.readme(table.name)).as("readme").isEqualTo(table.readme);
        assertThat(colleague.value(colleague.column(colleague.columnId(table.name, "id")), "note"))
                .as("column note")
                .isEqualTo(table.columnNote);
        assertThat(colleague.links(colleague.tableId(table.name), colleague.entityId(entity.name)))
                .as("declared lineage")
                .isEqualTo(served.filter(table::equals)
                        .map(any -> List.of("serves"))
                        .orElse(List.of()));
        for (Table other : tables) {
            assertThat(colleague.links(colleague.tableId(table.name), colleague.tableId(other.name)))
                    .as("console lineage")
                    .containsExactlyInAnyOrderElementsOf(links.stream()
                            .filter(link -> link.source().equals(table)
                                    && link.destination().equals(other))
                            .map(Link::task)
                            .toList());
        }
    }

    private void check(Job job) {
        JsonNode live = colleague.job(job.name);
        assertThat(live.path("MigrationType").asText()).isEqualTo(job.type);
        assertThat(live.path("Description").asText()).isEqualTo(job.description);
        assertThat(colleague.status(job.name).equals("Running")).as("running").isEqualTo(job.running);
        assertThat(colleague.concurrency(job.name)).as("concurrency").isEqualTo(job.concurrency);
        assertThat(colleague.alarms(job.name))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(job.alarms.stream(), Stream.of("lagging").filter(any -> job.threshold > 0))
                                .toList());
        if (job.threshold > 0) {
            assertThat(colleague
                            .alarm(job.name, "lagging")
                            .at("/TriggerConditions/0/Threshold")
                            .asInt())
                    .isEqualTo(job.threshold);
        }
    }

    private void addTable() {
        var table = new Table();
        table.name = fresh();
        tables.add(table);
    }

    private void addJob() {
        var job = new Job();
        job.name = fresh();
        job.start = random.nextInt(4) > 0;
        job.running = job.start;
        jobs.add(job);
    }

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private String fresh() {
        return "n" + ++serial;
    }

    private String freshOrNone() {
        return random.nextInt(3) == 0 ? "" : fresh();
    }
}
