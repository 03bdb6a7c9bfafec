package dev.metaplan.dataworks.emulator.integration;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.rpc.Json;
import dev.metaplan.dataworks.emulator.rpc.Refusal;
import dev.metaplan.dataworks.emulator.store.Index;
import dev.metaplan.dataworks.emulator.store.Row;
import dev.metaplan.dataworks.emulator.store.Shelf;
import dev.metaplan.dataworks.emulator.store.Store;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The data sources that each workspace holds, and the caller's role there. */
public final class DataSources {
    public static final String USER = "1000000000000001";
    static final List<String> ENVIRONMENTS = List.of("Dev", "Prod");

    record EnvironmentEntry(long number, String environment) {}

    /** The Dev and Prod objects that share a name. It has at least one. */
    record Source(long projectId, String name, String type, List<EnvironmentEntry> entries, long createTime)
            implements Row {
        @Override
        public String id() {
            return projectId + ":" + name;
        }

        Source with(Stream<EnvironmentEntry> newEntries) {
            return new Source(projectId, name, type, newEntries.toList(), createTime);
        }

        Stream<Member> members() {
            return entries.stream().map(entry -> new Member(this, entry.number(), entry.environment()));
        }
    }

    /** A data source in one environment, which is what an id names. */
    record Member(Source source, long number, String environment) {}

    /** What can change in a member, by its id. Older journals have no mode, description or modifyTime. */
    record Connection(
            String id,
            ObjectNode properties,
            @Nullable String mode,
            @Nullable String description,
            long createTime,
            long modifyTime)
            implements Row {
        Connection {
            modifyTime = Math.max(modifyTime, createTime);
        }

        @Override
        public Row stored() {
            return new Connection(
                    id, ConnectionKeys.withoutSecrets(properties), mode, description, createTime, modifyTime);
        }

        String modeOrDefault() {
            return Objects.requireNonNullElse(mode, "UrlMode");
        }
    }

    /** A workspace, by its id, and the role that the caller has left in it. Null is none. */
    record RevokedRole(String id, @Nullable Role left, long createTime) implements Row {}

    private final Store store;
    private final Shelf<Source> shelf;
    private final Index<Source> byProject;
    private final Shelf<RevokedRole> revokedRoles;
    private final Shelf<Connection> connections;

    public DataSources(Store store) {
        this.store = store;
        shelf = store.shelf("dataSources", Source.class);
        byProject = shelf.index(source -> String.valueOf(source.projectId()));
        revokedRoles = store.shelf("revokedRoles", RevokedRole.class);
        connections = store.shelf("connections", Connection.class);
    }

    public void add(long projectId, String name, String type, boolean inProd) {
        shelf.find(projectId + ":" + name).ifPresent(shelf::remove);
        (inProd ? ENVIRONMENTS : List.of("Dev")).forEach(environment -> create(projectId, name, type, environment));
    }

    /** As {@link #add}, but what exists with this type keeps its id. */
    public void addMissing(long projectId, String name, String type) {
        shelf.find(projectId + ":" + name)
                .filter(source -> !source.type().equals(type))
                .ifPresent(shelf::remove);
        for (String environment : ENVIRONMENTS) {
            if (find(projectId, name, environment).isEmpty()) {
                create(projectId, name, type, environment);
            }
        }
    }

    /** Puts the properties over the fake ones that {@link #add} gives. */
    public void setConnection(long projectId, String name, String environment, ObjectNode properties) {
        Member member = require(projectId, name, environment);
        Connection earlier = connection(member);
        connect(member, fakeProperties(environment).setAll(properties), earlier.mode(), earlier.description());
    }

    /** With its secrets in clear. */
    public ObjectNode properties(long projectId, String name, String environment) {
        return connection(require(projectId, name, environment)).properties().deepCopy();
    }

    public Optional<String> typeOf(long projectId, String name) {
        return shelf.find(projectId + ":" + name).map(Source::type);
    }

    public void setRole(long projectId, Role role) {
        revokedRoles.put(new RevokedRole(String.valueOf(projectId), role, store.nextTime()));
    }

    public void requireRole(long projectId, Role needed) {
        Role role = revokedRoles
                .find(String.valueOf(projectId))
                .map(revoked -> Objects.requireNonNullElse(revoked.left(), Role.NONE))
                .orElse(Role.ADMINISTRATOR);
        if (role.compareTo(needed) < 0) {
            // The real status and code are unknown. DataWorks' own codes are all digits.
            String purpose = role == Role.NONE ? "" : " that allows this";
            throw new Refusal(
                    403,
                    "9990030001",
                    "The caller has no DataWorks role" + purpose + " in workspace " + projectId + ".");
        }
    }

    List<Source> in(long projectId) {
        return byProject.get(String.valueOf(projectId));
    }

    Optional<Member> find(long number) {
        return shelf.all().stream()
                .flatMap(Source::members)
                .filter(member -> member.number() == number)
                .findFirst();
    }

    Optional<Member> find(long projectId, String name, String environment) {
        return shelf.find(projectId + ":" + name).stream()
                .flatMap(Source::members)
                .filter(member -> member.environment().equals(environment))
                .findFirst();
    }

    Member require(long projectId, String name, String environment) {
        return find(projectId, name, environment)
                .orElseThrow(() -> Refusal.notFound("Data source " + name + " in " + environment));
    }

    Member require(long projectId, long number) {
        return find(number)
                .filter(member -> member.source().projectId() == projectId)
                .orElseThrow(() -> Refusal.dataSourceNotFound(number));
    }

    Member create(long projectId, String name, String type, String environment) {
        String lowerType = type.toLowerCase(Locale.ROOT);
        Source source = shelf.find(projectId + ":" + name)
                .orElseGet(() -> new Source(projectId, name, lowerType, List.of(), store.nextTime()));
        if (find(projectId, name, environment).isPresent()) {
            throw Refusal.exists("Data source " + name + " in " + environment);
        } else if (!source.type().equals(lowerType)) {
            throw Refusal.denied("Data source " + name + " is " + source.type() + " in the other environment.");
        }
        EnvironmentEntry entry = new EnvironmentEntry(store.nextId(), environment);
        shelf.put(source.with(Stream.concat(source.entries().stream(), Stream.of(entry))));
        return require(projectId, name, environment);
    }

    void delete(Member member) {
        Source rest = member.source()
                .with(member.source().entries().stream().filter(entry -> entry.number() != member.number()));
        if (rest.entries().isEmpty()) {
            shelf.remove(rest);
        } else {
            shelf.put(rest);
        }
        connections.remove(connection(member));
    }

    Connection connection(Member member) {
        String id = String.valueOf(member.number());
        long created = member.source().createTime();
        return connections
                .find(id)
                .orElseGet(
                        () -> new Connection(id, fakeProperties(member.environment()), null, null, created, created));
    }

    void connect(Member member, ObjectNode properties, @Nullable String mode, @Nullable String description) {
        Connection earlier = connection(member);
        connections.put(
                new Connection(earlier.id(), properties, mode, description, earlier.createTime(), store.nextTime()));
    }

    private static ObjectNode fakeProperties(String environment) {
        return Json.object()
                .put("envType", environment)
                .put("username", "emulator")
                .put("password", "fake-data-source-password");
    }
}
