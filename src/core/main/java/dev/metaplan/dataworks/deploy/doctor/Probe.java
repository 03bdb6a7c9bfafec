package dev.metaplan.dataworks.deploy.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.deploy.plan.Service;
import dev.metaplan.dataworks.model.call.Check;
import dev.metaplan.dataworks.model.call.Lookup;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.ParsedFile;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Tests what the client assumes where the vendor's documentation is silent, on objects of its own. probe.yaml has the steps. */
public final class Probe {
    private final Service service;
    private final ProbeObjects objects;
    private final String name;
    private final List<Check> checks = new ArrayList<>();

    /** Every object's address holds the name, which nothing else may have. */
    public Probe(Service service, String name) {
        this.service = service;
        this.objects = new ProbeObjects(service);
        this.name = name;
    }

    public List<Check> run() {
        try {
            absence();
            steps().forEach(this::take);
        } finally {
            List<String> left = objects.removeAll();
            checks.add(
                    left.isEmpty()
                            ? Check.ok("Clean-up", "Nothing called " + name + " is left.")
                            : Check.failed("Clean-up", "Remove these in the console: " + String.join("; ", left)));
        }
        return List.copyOf(checks);
    }

    private void absence() {
        String success = "An absent object is reported as such, or with a code that leaves the answer to a list.";
        for (Lookup lookup : service.lookups(name, true)) {
            if (!lookup.key().isEmpty()) {
                check("Not found: " + lookup.call().action(), success, List.of(), () -> {
                    if (service.client()
                            .find(lookup.call(), lookup.key(), () -> false)
                            .isPresent()) {
                        throw new Failure("The reply holds an object, though there is none.");
                    }
                });
            }
        }
    }

    private List<Node> steps() {
        try (InputStream file = requireNonNull(Probe.class.getResourceAsStream("probe.yaml"))) {
            String text = new String(file.readAllBytes(), UTF_8).replace("NAME", name);
            return ParsedFile.of(SourceFile.of("probe.yaml", text)).documents();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void take(Node step) {
        Address address = Address.parse(step.text("of"));
        String title = step.text("check");
        List<Address> needs =
                step.get("needs").texts().stream().map(Address::parse).toList();
        List<Address> present = Lists.concat(List.of(address), needs);
        UnaryOperator<Mapping> change = spec -> with(spec, step.get("at").texts(), step.get("value"));
        Runnable create = () -> objects.create(address, step.get("value").asMapping());
        Runnable read = () -> objects.verify(address);
        Runnable list = () -> objects.await(() -> unlisted(address));
        Runnable update = () -> objects.update(address, change);
        switch (step.text("do")) {
            case "create" -> check(title, "Created, and found where we expect it.", needs, create);
            case "read" -> check(title, "Columns and attributes read back as they were sent.", present, read);
            case "list" -> check(title, "A new table is listed at once.", present, list);
            default -> check(title, "The change took, and the other fields stayed.", present, update);
        }
    }

    private String unlisted(Address table) {
        List<Address> listed = service.remote(table).discover(List.of(table.segment(0) + "/" + table.segment(1)));
        return listed.contains(table) ? "" : "The new table is not listed yet, so import may miss recent tables.";
    }

    private static Mapping with(Node spec, List<String> keys, Node value) {
        String key = keys.get(0);
        return spec.asMapping()
                .with(key, keys.size() == 1 ? value : with(spec.get(key), keys.subList(1, keys.size()), value));
    }

    private void check(String title, String success, List<Address> needs, Runnable test) {
        Optional<Address> missing =
                needs.stream().filter(needed -> !objects.has(needed)).findFirst();
        if (missing.isPresent()) {
            checks.add(Check.skipped(title, "It needs " + missing.get() + "."));
            return;
        }
        try {
            test.run();
            checks.add(Check.ok(title, success));
        } catch (Failure e) {
            checks.add(Check.failed(title, String.valueOf(e.getMessage())));
        }
    }
}
