package dev.metaplan.dataworks.importing;

import static dev.metaplan.dataworks.finding.Wording.count;
import static dev.metaplan.dataworks.finding.Wording.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.SourceDirectory;
import dev.metaplan.dataworks.document.Yaml;
import dev.metaplan.dataworks.finding.Failure;
import dev.metaplan.dataworks.finding.Log;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.kind.Tidied;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.AddressPattern;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.registry.Kinds;
import dev.metaplan.dataworks.secret.SecretText;
import dev.metaplan.dataworks.spec.JobEndSpec;
import dev.metaplan.dataworks.spec.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** The project as an import adds to it: what it declares, and the files for what it does not. Thread-safe. */
public final class Importer {
    private static final Map<String, String> UNREADABLE = Map.of(
            Keys.CUSTOM_ATTRIBUTES,
            "No call returns the custom attribute values of a database. Add any that you want managed.",
            JobEndSpec.CONNECTION_PROPERTIES,
            "No call returns a job's connectionProperties. Add them to each job that names no data source.");

    private final SourceDirectory sources;
    private final Log log;
    private final Map<Address, Resource> known = new HashMap<>();
    private final Map<String, Address> spellings = new HashMap<>();
    private final Map<Address, Mapping> written = new LinkedHashMap<>();
    private final Set<String> notes = new HashSet<>();
    private int declared;
    private int differing;
    private int problems;

    /** Of several resources with one address, the first counts. */
    public Importer(SourceDirectory sources, List<Resource> resources, Log log) {
        this.sources = sources;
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

    synchronized List<Resource> resources() {
        return known.values().stream()
                .sorted(Comparator.comparing(Resource::address, Kinds.ORDER))
                .toList();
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
     * Writes a new file, whole or not at all.
     *
     * @param directives the keys that say where the resource belongs and who keeps it
     */
    synchronized void write(Address address, Mapping read, Mapping directives) {
        Kind kind = Kinds.of(address);
        Mapping spec = Tidying.withoutUnknown(
                        read, key -> Optional.ofNullable(UNREADABLE.get(key)).ifPresent(this::note))
                .asMapping();
        Mapping safe = Concealment.withoutSecretTexts(
                kind, spec, key -> note("Left out " + quote(key) + " of " + address + ": it seems to hold a secret."));
        Estate parent =
                Estate.of(kind.parent(address).flatMap(this::find).stream().toList());
        Mapping tidy = Tidied.of(kind)
                .tidy(
                        Tidying.plain(
                                kind,
                                plus(Tidying.withoutUnknown(safe, key -> {}).asMapping(), kind.identityOf(address))),
                        parent);
        Mapping body = Tidying.plain(kind, tidy);
        var concealment = new Concealment(address.path());
        Mapping concealed =
                concealment.withPlaceholders(kind, Tidying.escaped(body).asMapping());
        String file = save(
                address, Yaml.write(plus(plus(Mapping.empty().with(Keys.KIND, kind.name()), directives), concealed)));
        remember(new Resource(address, body, directives.get(Keys.EXTERNAL).isTrue()));
        written.put(address, read);
        if (!concealment.variables().isEmpty()) {
            note(file + " has placeholders for secrets. Set " + String.join(", ", concealment.variables())
                    + " where you deploy.");
        }
    }

    private static Mapping plus(Mapping start, Mapping more) {
        Mapping all = start;
        for (Mapping.Entry entry : more.entries()) {
            all = all.with(entry.key(), entry.value());
        }
        return all;
    }

    private String save(Address address, String text) {
        String name = Names.file(address) + ".yaml";
        for (int number = 2; Files.exists(sources.path().resolve(name), LinkOption.NOFOLLOW_LINKS); number++) {
            name = Names.file(address) + "-" + number + ".yaml";
        }
        // The loader passes over the draft, should the run be killed before it is renamed.
        Path draft = sources.path().resolve(name + "." + UUID.randomUUID() + ".draft");
        try {
            Files.createDirectories(requireNonNull(draft.getParent()));
            Files.write(draft, text.getBytes(UTF_8), StandardOpenOption.CREATE_NEW);
            Files.move(draft, sources.path().resolve(name));
            return sources.pathOf(name);
        } catch (IOException e) {
            throw new Failure("Cannot write " + sources.pathOf(name) + ": " + e, e);
        }
    }

    synchronized void skip() {
        declared++;
    }

    /** Leaves a declared resource as it is, and shows where it differs from what was read. */
    synchronized void compare(Resource resource, Mapping read) {
        declared++;
        List<String> lines = Differences.lines(
                resource, Concealment.withoutSecretTexts(Kinds.of(resource.address()), read, key -> {}));
        if (!lines.isEmpty()) {
            differing++;
            log.warn(Wording.oneLine(resource.spec().at() + " " + resource.address()
                    + " is declared, and differs. To match what was read:"));
            lines.forEach(line -> log.warn("    " + line));
        }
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

    /** Something that was asked for and could not be imported. The rest goes on. */
    synchronized void problem(String text) {
        problems++;
        log.error(Wording.oneLine(text));
    }

    void requireMatches(List<AddressPattern> only, Collection<Address> found) {
        only.stream()
                .filter(pattern -> found.stream().noneMatch(pattern::matches))
                .forEach(pattern -> problem(
                        "dataworks.only has " + quote(pattern.text()) + ", which matches nothing that was found."));
    }

    public synchronized int problems() {
        return problems;
    }

    public synchronized String summary() {
        return "Wrote " + count(written.size(), "file") + " under " + sources.label() + ". Already declared: "
                + declared + ", of which differing: " + differing + ".";
    }
}
