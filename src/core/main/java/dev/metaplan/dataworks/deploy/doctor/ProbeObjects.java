package dev.metaplan.dataworks.deploy.doctor;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.deploy.plan.Service;
import dev.metaplan.dataworks.model.call.Live;
import dev.metaplan.dataworks.model.call.Query;
import dev.metaplan.dataworks.model.call.Remote;
import dev.metaplan.dataworks.model.call.Step;
import dev.metaplan.dataworks.model.call.Update;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.AttachedToOthers;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.remote.api.ApiException;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.compare.Comparison;
import dev.metaplan.dataworks.text.compare.Versions;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Throw-away objects, written through the same calls that a deploy makes. A step that does not work throws a {@link Failure}. */
final class ProbeObjects {
    private final Service service;
    // An address is entered before its create is sent: the reply may be lost.
    private final Map<Address, Mapping> attempted = new LinkedHashMap<>();
    private final Set<Address> created = new HashSet<>();
    private final Set<Address> confirmed = new HashSet<>();
    private final Map<Address, String> unexpectedIds = new HashMap<>();

    ProbeObjects(Service service) {
        this.service = service;
    }

    boolean has(Address address) {
        return confirmed.contains(address);
    }

    /** Creates an object, and finds it under the id that we expect. */
    void create(Address address, Mapping spec) {
        Remote remote = service.remote(address);
        attempted.put(address, spec);
        Mapping reply = service.client().call(remote.create(List.of(new Resource(address, spec, false))));
        reply.get("Results").items().stream()
                .filter(result -> result.get("Success").isTrue())
                .map(result -> result.text("Id"))
                .filter(id -> !id.isEmpty() && !id.equals(Ids.of(address)))
                .forEach(id -> unexpectedIds.put(address, id));
        remote.receipt(reply, address).problem().ifPresent(problem -> {
            throw problem;
        });
        created.add(address);
        await(() -> read(address, spec).isPresent() ? "" : "It was created, and cannot be read back.");
        confirmed.add(address);
    }

    /** Waits for the object to read back as it was last written. */
    void verify(Address address) {
        Mapping spec = requireNonNull(attempted.get(address));
        verify(address, spec, spec);
    }

    void update(Address address, UnaryOperator<Mapping> change) {
        Mapping before = requireNonNull(attempted.get(address));
        Mapping after = change.apply(before);
        Live live = existing(address, before);
        Comparison comparison = compare(address, before, after, live);
        if (comparison.written().isEmpty()) {
            throw new Failure("There was nothing to change, because an earlier write did not take.");
        }
        for (Step step :
                service.remote(address).update(new Update(address, live, comparison.target(), comparison.written()))) {
            service.client().call(step.call());
        }
        verify(address, before, after);
        attempted.put(address, after);
    }

    private void verify(Address address, Mapping before, Mapping after) {
        await(() -> compare(address, before, after, existing(address, before, after)).written().stream()
                .map(field -> field.path() + " is " + Json.write(field.before()) + " where " + Json.write(field.after())
                        + " was sent.")
                .collect(joining(" ")));
    }

    /** Nothing is presumed, so a value that the service does not return counts as a difference. */
    private static Comparison compare(Address address, Mapping before, Mapping after, Live live) {
        return Comparison.of(
                Kinds.of(address).shape(), new Versions(List.of(before), List.of(Scalar.ABSENT), after, live.spec()));
    }

    private Live existing(Address address, Mapping... specs) {
        return read(address, specs).orElseThrow(() -> new Failure(address + " can no longer be read."));
    }

    private Optional<Live> read(Address address, Mapping... specs) {
        return service.read(Query.of(address, Query.Purpose.VERIFY, specs));
    }

    /** Looks a few times, for as long as there is a complaint. */
    void await(Supplier<String> complaint) {
        String last = service.timing().lookUntil(complaint, String::isEmpty);
        if (!last.isEmpty()) {
            throw new Failure(last);
        }
    }

    /** Removes everything, the newest first, and names what may be left. */
    List<String> removeAll() {
        List<Address> addresses = new ArrayList<>(attempted.keySet());
        Collections.reverse(addresses);
        List<String> left = new ArrayList<>();
        for (Address address : addresses) {
            try {
                remove(address, requireNonNull(attempted.get(address)));
            } catch (Failure e) {
                left.add(address + " (" + e.getMessage() + ")");
            }
        }
        return left;
    }

    private void remove(Address address, Mapping spec) {
        String otherId = unexpectedIds.get(address);
        if (otherId != null) {
            Mapping reply =
                    service.client().call(Call.post("BatchDeleteMetaEntities").inBody("Ids", otherId));
            if (reply.get("Results").items().stream()
                    .noneMatch(result -> result.get("Success").isTrue())) {
                throw new Failure("the service did not delete " + otherId);
            }
            return;
        }
        // Reading may be the very thing that does not work, so only lineage, whose id is opaque, depends on it.
        Optional<Live> live = Kinds.of(address) instanceof AttachedToOthers
                ? read(address, spec)
                : Optional.of(Live.of(Ids.of(address), spec));
        String complaint = live.map(found -> delete(address, found)).orElse("");
        if (!complaint.isEmpty() && created.contains(address) && !confirmed.contains(address)) {
            throw new Failure(complaint);
        }
        await(() -> read(address, spec).isEmpty() ? "" : complaint.isEmpty() ? "it is still there" : complaint);
    }

    private String delete(Address address, Live found) {
        Remote remote = service.remote(address);
        try {
            return remote.delete(List.of(found)).stream()
                    .flatMap(call -> remote.receipt(service.client().call(call), address).problem().stream())
                    .map(Failure::getMessage)
                    .collect(joining());
        } catch (ApiException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
