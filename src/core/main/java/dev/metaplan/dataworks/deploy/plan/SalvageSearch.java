package dev.metaplan.dataworks.deploy.plan;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.model.call.Query;
import dev.metaplan.dataworks.model.estate.ConsoleAddition;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.NotInConsole;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.kind.catalog.Relationships;
import dev.metaplan.dataworks.model.kind.lineage.LikelyLineage;
import dev.metaplan.dataworks.model.kind.lineage.LineageKind;
import dev.metaplan.dataworks.model.spec.ResourceSpec;
import dev.metaplan.dataworks.remote.api.Client;
import dev.metaplan.dataworks.remote.ledger.Snapshot;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.SourceDirectory;
import dev.metaplan.dataworks.text.finding.Wording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides how far to look for what people added to an object that will be deleted, and tells the user the cost and the risk. */
final class SalvageSearch {
    private static final Duration WORTH_MENTIONING = Duration.ofMinutes(2);

    private final Snapshot ledger;
    private final Estate estate;
    private final NotInConsole notInConsole;
    private final Bystanders bystanders;
    private @Nullable LikelyLineage likelyLineage;

    SalvageSearch(Snapshot ledger, Estate estate, NotInConsole notInConsole, Bystanders bystanders) {
        this.bystanders = bystanders;
        this.ledger = ledger;
        this.estate = estate;
        this.notInConsole = notInConsole;
    }

    Query.Search of(Address address) {
        return of(address, skipped(address));
    }

    private Query.Search of(Address address, List<ConsoleAddition> skipped) {
        return new Query.Search(
                likelyLineage()
                        .around(
                                address,
                                skipped.contains(ConsoleAddition.OLD_LINEAGE) ? 0 : LikelyLineage.MOST_NEIGHBOURS),
                skipped);
    }

    /** Only a table has columns. */
    private List<ConsoleAddition> skipped(Address address) {
        return notInConsole.at(address).stream()
                .filter(addition -> address.prefix().equals(Catalog.TABLE) || addition == ConsoleAddition.OLD_LINEAGE)
                .toList();
    }

    private synchronized LikelyLineage likelyLineage() {
        if (likelyLineage == null) {
            // What is not deployed yet has no lineage.
            List<Resource> external =
                    estate.all().stream().filter(Resource::external).toList();
            Map<Address, String> ids = new HashMap<>();
            bystanders.addresses().forEach(address -> idOf(address).ifPresent(id -> ids.put(address, id)));
            external.forEach(
                    resource -> externalId(resource.address()).ifPresent(id -> ids.put(resource.address(), id)));
            likelyLineage = new LikelyLineage(
                    ids,
                    Stream.concat(
                            bystanders.lineage().values().stream()
                                    .flatMap(List::stream)
                                    .map(Bystanders.Held::spec),
                            estate.all(LineageKind.PREFIX).stream()
                                    .filter(Resource::external)
                                    .map(Resource::spec)));
        }
        return likelyLineage;
    }

    private static Optional<String> idOf(Address address) {
        return address.prefix().equals(Catalog.ANNOTATION)
                ? Optional.of(address.path())
                : Optional.of(address).filter(LikelyLineage::holdsLineage).map(Ids::of);
    }

    /** Someone else's table has an id that we know if it is crawled, or of a declared extended type. */
    private Optional<String> externalId(Address address) {
        if (!address.prefix().equals(Catalog.TABLE)) {
            return idOf(address);
        }
        return NativeIds.of(address, estate)
                .or(() -> estate.find(new Address(Catalog.ENTITY_TYPE, address.segment(0) + Catalog.EXTENDED_SUFFIX))
                        .map(type -> Ids.of(address)));
    }

    /** What the search of this object cannot find. */
    List<String> unsearched(Address address) {
        if (!LikelyLineage.holdsLineage(address)) {
            return List.of();
        }
        List<ConsoleAddition> skipped = skipped(address);
        List<String> notes = new ArrayList<>();
        if (!skipped.isEmpty()) {
            notes.add("Because of " + ConsoleAddition.SETTING + ": "
                    + skipped.stream().map(ConsoleAddition::phrase).collect(joining("; "))
                    + ". Whatever of that no file declares is lost.");
        }
        if (!skipped.contains(ConsoleAddition.OLD_LINEAGE)) {
            int untried = likelyLineage().untried(address);
            notes.add("Lineage older than " + Relationships.MOST_RECENT_DAYS
                    + " days that no file declares, where it ends at a column"
                    + (untried == 0
                            ? " or"
                            : ", at one of " + count(untried, "less likely object") + " that the files name, or")
                    + " at an object that no file names. DataWorks may not list that, and then it is lost.");
        }
        return notes;
    }

    /** Names the setting, if it would save much time on these objects. */
    Optional<String> advice(List<Address> deleted, Client client) {
        List<Address> searched =
                deleted.stream().filter(LikelyLineage::holdsLineage).toList();
        long calls = searched.stream()
                .mapToLong(
                        address -> calls(address, skipped(address)) - calls(address, List.of(ConsoleAddition.values())))
                .sum();
        Duration time = client.timeFor(calls);
        if (time.compareTo(WORTH_MENTIONING) < 0) {
            return Optional.empty();
        }
        List<ConsoleAddition> sought = Stream.of(ConsoleAddition.values())
                .filter(addition -> searched.stream()
                        .anyMatch(address -> !notInConsole.at(address).contains(addition)))
                .toList();
        return Optional.of("Looking for what people may have added to " + count(searched.size(), "object")
                + " in the console takes about " + calls + " calls, or " + Wording.duration(time)
                + ", in each plan and deploy. If nobody adds "
                + sought.stream()
                        .map(addition -> addition.phrase() + " (" + addition.key() + ")")
                        .collect(joining(", or "))
                + " there, save that time with " + ConsoleAddition.SETTING + " in " + SourceDirectory.PROJECT_FILE
                + ".");
    }

    private long calls(Address address, List<ConsoleAddition> skipped) {
        int columns =
                new ResourceSpec(ledger.entry(address).applied()).columns().size();
        long lists = skipped.contains(ConsoleAddition.OLD_LINEAGE) ? 2 : 4;
        return lists * (1 + (skipped.contains(ConsoleAddition.COLUMN_LINEAGE) ? 0 : columns))
                + (skipped.contains(ConsoleAddition.COLUMN_VALUES) ? 0 : columns)
                + of(address, skipped).likelyLineage().size();
    }
}
