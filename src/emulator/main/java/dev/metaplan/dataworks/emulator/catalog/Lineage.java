package dev.metaplan.dataworks.emulator.catalog;

import static dev.metaplan.dataworks.emulator.rpc.Refusal.invalidUnless;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.catalog.Relationship.End;
import dev.metaplan.dataworks.emulator.catalog.Relationship.Task;
import dev.metaplan.dataworks.emulator.rpc.Json;
import dev.metaplan.dataworks.emulator.rpc.Listing;
import dev.metaplan.dataworks.emulator.rpc.Parameters;
import dev.metaplan.dataworks.emulator.rpc.Refusal;
import dev.metaplan.dataworks.emulator.store.Index;
import dev.metaplan.dataworks.emulator.store.Shelf;
import dev.metaplan.dataworks.emulator.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The lineage actions.
 *
 * <p>Assumed: creating what exists fails, the platform's lineage can be deleted like any other, and only ListLineages
 * hides old lineage. Catalogs and schemas cannot be ends.
 */
public final class Lineage {
    private static final Pattern WORD = Pattern.compile("\\w{1,64}");
    private static final Pattern TASK_TYPE = Pattern.compile("custom-\\w{1,64}");
    private static final Pattern UNREGISTERED_ID = Pattern.compile("custom-\\w{1,64}:\\w{1,64}");
    private static final int MAX_ATTRIBUTES = 20;
    private static final int MAX_ATTRIBUTE_VALUE = 128;
    private static final int MAX_RECENT_DAYS = 30;
    /** The real period is not published. */
    private static final Duration VALIDITY = Duration.ofDays(7);
    /** Nor is the zone whose midnight starts a day. This is China's. */
    private static final ZoneOffset ZONE = ZoneOffset.ofHours(8);

    private static final Map<String, Comparator<Relationship>> ORDERS = Map.of(
            "Name",
            Comparator.comparing((Relationship edge) -> edge.source().name())
                    .thenComparing(edge -> edge.destination().name()));

    private final Store store;
    private final Entities entities;
    private final Shelf<Relationship> shelf;
    private final Index<Relationship> bySource;
    private final Index<Relationship> byDestination;

    Lineage(Store store, Entities entities) {
        this.store = store;
        this.entities = entities;
        shelf = store.shelf("lineage", Relationship.class);
        bySource = shelf.index(edge -> edge.source().id());
        byDestination = shelf.index(edge -> edge.destination().id());
        entities.onDelete(id -> {
            shelf.removeAll(bySource.get(id));
            shelf.removeAll(byDestination.get(id));
        });
    }

    public String addPlatformRelationship(String sourceId, String destinationId) {
        Task task = new Task(String.valueOf(store.nextId()), "dataworks-sql", Map.of());
        return add(End.registered(sourceId), End.registered(destinationId), task);
    }

    public void age(Duration age) {
        invalidUnless(!age.isNegative(), "The age must not be negative.");
        shelf.all().forEach(edge -> shelf.put(edge.olderBy(age)));
    }

    ObjectNode create(Parameters parameters) {
        Parameters fields = struct(parameters, "Task");
        Task task = new Task(fields.required("Id", WORD), fields.required("Type", TASK_TYPE), attributes(fields));
        End source = end(struct(parameters, "SrcEntity"));
        End destination = end(struct(parameters, "DstEntity"));
        if (between(source.id(), destination.id()).stream()
                .map(Relationship::task)
                .anyMatch(other -> other.id().equals(task.id()) && other.type().equals(task.type()))) {
            throw Refusal.exists("The relationship");
        }
        return Json.success().put("Id", add(source, destination, task));
    }

    private String add(End source, End destination, Task task) {
        String id = UUID.nameUUIDFromBytes(String.valueOf(store.nextId()).getBytes(UTF_8))
                .toString();
        shelf.put(new Relationship(id, source, destination, task, store.nextTime()));
        return id;
    }

    ObjectNode delete(Parameters parameters) {
        shelf.remove(require(parameters));
        return Json.success();
    }

    ObjectNode get(Parameters parameters) {
        return Json.object().set("LineageRelationship", require(parameters).toJson());
    }

    ObjectNode listRelationships(Parameters parameters) {
        return listing(parameters, between(parameters.required("SrcEntityId"), parameters.required("DstEntityId")))
                .catalogPage(ORDERS, "LineageRelationships", Relationship::toJson);
    }

    ObjectNode listLineages(Parameters parameters) {
        boolean attach = parameters.flag("NeedAttachRelationship").orElse(false);
        long since = oldestListed(parameters).toEpochMilli();
        List<Relationship> edges = parameters
                .text("SrcEntityId")
                .map(bySource::get)
                .or(() -> parameters.text("DstEntityId").map(byDestination::get))
                .orElseThrow(() -> Refusal.invalid("SrcEntityId or DstEntityId must be sent."));
        Map<List<String>, Relationship> firstOfEachPair = new LinkedHashMap<>();
        edges.stream()
                .filter(edge -> edge.createTime() >= since)
                .forEach(edge -> firstOfEachPair.putIfAbsent(
                        List.of(edge.source().id(), edge.destination().id()), edge));
        return listing(parameters, List.copyOf(firstOfEachPair.values()))
                .matching(
                        parameters.text("DstEntityId"),
                        edge -> edge.destination().id())
                .catalogPage(ORDERS, "Lineages", edge -> pair(edge, attach, since));
    }

    private static Instant oldestListed(Parameters parameters) {
        Optional<Long> recentDays = parameters.number("RecentDays");
        if (recentDays.isEmpty()) {
            return Instant.now().minus(VALIDITY);
        }
        long days = recentDays.get();
        invalidUnless(days >= 1 && days <= MAX_RECENT_DAYS, "RecentDays must be from 1 to " + MAX_RECENT_DAYS + ".");
        // Today counts as the first day.
        return LocalDate.now(ZONE).minusDays(days - 1).atStartOfDay(ZONE).toInstant();
    }

    private ObjectNode pair(Relationship first, boolean attach, long since) {
        Stream<Relationship> listed = between(
                        first.source().id(), first.destination().id())
                .stream()
                .filter(edge -> edge.createTime() >= since);
        return first.endsToJson().set("Relationships", attach ? Json.array(listed.map(Relationship::toJson)) : null);
    }

    private static Listing<Relationship> listing(Parameters parameters, List<Relationship> edges) {
        return new Listing<>(parameters, edges)
                .containing("SrcEntityName", edge -> edge.source().name())
                .containing("DstEntityName", edge -> edge.destination().name());
    }

    private List<Relationship> between(String sourceId, String destinationId) {
        return byDestination.get(destinationId).stream()
                .filter(edge -> edge.source().id().equals(sourceId))
                .toList();
    }

    private Relationship require(Parameters parameters) {
        String id = parameters.required("Id");
        return shelf.find(id).orElseThrow(() -> Refusal.notFound("Relationship " + id));
    }

    private End end(Parameters fields) {
        String id = fields.required("Id");
        if (id.startsWith("custom-")) {
            return new End(fields.required("Id", UNREGISTERED_ID), fields.required("Name", WORD), attributes(fields));
        }
        Kind kind = Kind.of(id);
        invalidUnless(
                kind != Kind.CATALOG && kind != Kind.DATABASE && kind != Kind.SCHEMA,
                "A " + kind.name().toLowerCase(Locale.ROOT) + " cannot be an end of a relationship.");
        return End.registered(entities.require(id).id());
    }

    private static Parameters struct(Parameters parameters, String name) {
        return parameters.struct(name).orElseThrow(() -> Refusal.missing(name));
    }

    private static Map<String, String> attributes(Parameters fields) {
        Map<String, String> attributes = fields.textMap("Attributes");
        invalidUnless(attributes.size() <= MAX_ATTRIBUTES, "Attributes takes at most " + MAX_ATTRIBUTES + " keys.");
        attributes.forEach((key, value) -> {
            invalidUnless(WORD.matcher(key).matches(), "Attribute key '" + key + "' does not match " + WORD + ".");
            invalidUnless(
                    value.codePoints().count() <= MAX_ATTRIBUTE_VALUE,
                    "Attribute " + key + " is longer than " + MAX_ATTRIBUTE_VALUE + " characters.");
        });
        return attributes;
    }
}
