package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.exchange.edit.EditLines;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Only;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.Tidied;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.JobEndSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.tidy.Tidying;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Span;
import dev.metaplan.dataworks.text.finding.Log;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The project as an import adds to it: what it declares, and the files for what it does not. Thread-safe. */
public final class Importer {
    private static final Map<String, String> UNREADABLE = Map.of(
            Keys.CUSTOM_ATTRIBUTES,
            "No call returns the custom attribute values of a database. Add any that you want managed.",
            JobEndSpec.CONNECTION_PROPERTIES,
            "No call returns a job's connectionProperties. Add them to each job that names no data source.");

    final SourceDirectory sources;
    final ImportMode mode;
    final Updates updates;
    final Log log;
    private final NewFiles files;
    private final Map<Address, Resource> known = new HashMap<>();
    private final Map<String, Address> spellings = new HashMap<>();
    private final Map<Address, Mapping> written = new LinkedHashMap<>();
    private final Set<String> notes = new HashSet<>();
    private final Map<Tally, Integer> tasks = new EnumMap<>(Tally.class);
    private int declared;
    private int differing;
    private int problems;

    /** Of several resources with one address, the first counts. */
    public Importer(SourceDirectory sources, List<Resource> resources, ImportMode mode, Updates updates, Log log) {
        this.sources = sources;
        this.mode = mode;
        this.updates = updates;
        this.files = new NewFiles(sources, mode, this::note);
        this.log = log;
        resources.forEach(this::remember);
    }

    private void remember(Resource resource) {
        known.putIfAbsent(resource.address(), resource);
        spellings.putIfAbsent(resource.address().folded(), resource.address());
    }

    synchronized Optional<Resource> find(Address address) {
        return Optional.ofNullable(known.get(address));
    }

    /** One that a file had before this import. */
    Stream<Resource> inFiles(Address address) {
        return find(address).filter(Importer::isInFiles).stream();
    }

    /** A resource that was imported in this run has no position. */
    static boolean isInFiles(Resource resource) {
        return !resource.spec().span().equals(Span.NONE);
    }

    synchronized List<Resource> resources() {
        return known.values().stream()
                .sorted(Comparator.comparing(Resource::address, Kinds.ORDER))
                .toList();
    }

    /** In an update, a table that is declared in another case is the same table. */
    synchronized Address asDeclared(Address address) {
        Address first = spellings.getOrDefault(address.folded(), address);
        return mode.updates() && known.containsKey(first) && !written.containsKey(first) ? first : address;
    }

    synchronized boolean isTaken(Address address) {
        return spellings.containsKey(address.folded());
    }

    /** Reserves an address. False, with a warning, if it holds a secret or another that differs only by case has it. */
    synchronized boolean claim(Address address) {
        if (!SecretText.find("", address.path()).isEmpty()) {
            note("Left out " + address + ": its name seems to hold a secret.");
            return false;
        }
        Address first = spellings.computeIfAbsent(address.folded(), any -> address);
        if (!first.equals(address)) {
            note("Left out " + address + ": it differs only by case from " + first
                    + ", and a project can declare only one of them.");
        }
        return first.equals(address);
    }

    /**
     * Declares a new resource.
     *
     * @param directives the keys that say where the resource belongs and who keeps it
     */
    synchronized void write(Address address, Mapping read, Mapping directives) {
        Kind kind = Kinds.of(address);
        Node readable = Tidying.withoutUnknown(
                read, key -> Optional.ofNullable(UNREADABLE.get(key)).ifPresent(this::note));
        Node safe = Tidying.withoutUnknown(withoutSecrets(address, readable.asMapping(), true), key -> {});
        Mapping named = Tidying.plain(kind, safe.asMapping().withAll(kind.identityOf(address)));
        Estate parent =
                Estate.of(kind.parent(address).flatMap(this::find).stream().toList());
        Mapping body = Tidying.plain(kind, Tidied.of(kind).tidy(named, parent));
        files.add(address, body, directives);
        remember(new Resource(address, body, directives.get(Keys.EXTERNAL).isTrue()));
        written.put(address, read);
    }

    /** Writes the files that wait for further shards. */
    public synchronized void flush() {
        files.flush();
    }

    synchronized void skip() {
        declared++;
    }

    /** Takes note of what a declared resource should become. Without update it stays, and the differences are shown. */
    synchronized void compare(Resource resource, Mapping read) {
        declared++;
        Mapping safe = withoutSecrets(resource.address(), read, mode.updates());
        if (mode.updates()) {
            updates.follow(resource.address(), safe);
            return;
        }
        List<String> lines = Differences.of(resource, safe).stream()
                .flatMap(field -> EditLines.of(field).stream())
                .toList();
        if (!lines.isEmpty()) {
            differing++;
            log.warn(Wording.oneLine(resource.spec().at() + " " + resource.address()
                    + " is declared, and differs. To match what was read:"));
            lines.forEach(line -> log.warn("    " + line));
        }
    }

    /**
     * Takes note of what a declared table should become.
     *
     * @param address where it is declared, which may be a former name
     * @param predecessors other declarations that stand for it under former names
     * @param renamedFrom what it must say to be deployed, if it has a new name
     */
    synchronized void update(Address address, SourceTable table, List<Address> predecessors, Node renamedFrom) {
        declared++;
        Mapping safe = withoutSecrets(address, table.spec(), mode.updates());
        updates.follow(address, table.withSpec(safe), predecessors, renamedFrom);
    }

    /** Takes note of the comment that the source has for a declared database, and of what more it needs. */
    synchronized void describe(Address database, Mapping read, UnaryOperator<Mapping> more) {
        if (mode.updates()) {
            updates.describe(database, withoutSecrets(database, read, true), more);
        }
    }

    private Mapping withoutSecrets(Address address, Mapping read, boolean warns) {
        return Concealment.withoutSecretTexts(Kinds.of(address), read, key -> {
            if (warns) {
                note("Left out " + quote(key) + " of " + address + ": it seems to hold a secret.");
            }
        });
    }

    /** Warns of each new file that, as loaded, would not leave its object as it is. */
    public synchronized void checkAdoptable(Estate loaded) {
        written.forEach((address, read) -> loaded.find(address)
                .filter(resource -> !resource.external())
                .map(resource -> Differences.written(resource, read))
                .filter(fields -> !fields.isEmpty())
                .ifPresent(fields -> note("A file cannot say exactly what " + address + " has in "
                        + String.join(", ", fields) + ". Look at the plan before you deploy.")));
    }

    /** Something to know, said once. */
    synchronized void note(String text) {
        if (notes.add(text)) {
            log.warn(Wording.oneLine(text));
        }
    }

    void inform(String text) {
        log.info(Wording.oneLine(text));
    }

    /** Something that was asked for and could not be imported. The rest goes on. */
    synchronized void problem(String text) {
        problems++;
        log.error(Wording.oneLine(text));
    }

    void requireMatches(Only only, Collection<Address> found) {
        only.complaintsIn(List.copyOf(found)).forEach(this::problem);
    }

    synchronized void tally(Tally task) {
        tasks.merge(task, 1, Integer::sum);
    }

    /** How many pulled tasks came to this. */
    public synchronized int tasks(Tally tally) {
        return tasks.getOrDefault(tally, 0);
    }

    /** How many resources are new. */
    public synchronized int added() {
        return written.size() + tasks(Tally.ADDED);
    }

    public synchronized List<String> newFiles() {
        return files.names();
    }

    public synchronized int problems() {
        return problems;
    }

    public synchronized String summary() {
        if (!tasks.isEmpty()) {
            return "Pulled " + count(tasks(Tally.ADDED), "new task") + ". Kept as they are, though they differ: "
                    + (tasks(Tally.KEPT) + tasks(Tally.LEFT)) + ".";
        }
        return "Wrote " + count(files.names().size(), "file") + " under " + sources.label() + ". Already declared: "
                + declared + ", of which differing: " + differing + ".";
    }
}
