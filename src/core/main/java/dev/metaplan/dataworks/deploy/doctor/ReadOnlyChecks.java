package dev.metaplan.dataworks.deploy.doctor;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.deploy.plan.Service;
import dev.metaplan.dataworks.model.call.Check;
import dev.metaplan.dataworks.model.call.Intent;
import dev.metaplan.dataworks.model.call.Lookup;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.remote.api.ApiException;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.remote.api.Pages;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.finding.Failure;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The checks that only read: region, credentials, workspace, permissions and connections. */
public record ReadOnlyChecks(Service service, Environment environment, URI endpoint, Estate estate) {
    private static final String NO_SUCH_NAME = "dataworks_doctor";

    public List<Check> run() {
        List<Call> reads = service.lookups(NO_SUCH_NAME, environment.catalog()).stream()
                .map(Lookup::call)
                .toList();
        Optional<ApiException> first;
        try {
            first = error(reads.isEmpty() ? list("ListDIJobs") : reads.get(0));
        } catch (Failure e) {
            return stoppedAt(
                    Check.skipped("Region", "No call can be made without credentials."),
                    Check.failed("Credentials", String.valueOf(e.getMessage())));
        }
        if (first.filter(e -> e.is(ApiException.Cause.UNCLEAR) && !e.isUnexplained())
                .isPresent()) {
            return stoppedAt(
                    Check.failed(
                            "Region",
                            first.get().getMessage() + ". Check the region, the endpoint " + endpoint
                                    + " and any proxy in settings.xml."),
                    Check.skipped("Credentials", "The service did not answer."));
        } else if (first.filter(e -> e.is(ApiException.Cause.FATAL)).isPresent()) {
            return stoppedAt(
                    region(),
                    Check.failed("Credentials", first.get().getMessage() + " They came from " + origin() + "."));
        }
        return Lists.concat(
                List.of(
                        region(),
                        Check.ok("Credentials", "Accepted, from " + origin() + "."),
                        workspace(),
                        permissions(reads)),
                trials());
    }

    /** The stand-ins of the local emulator say nothing about a real connection. */
    private List<Check> trials() {
        List<Resource> declared =
                environment.isLocal() || environment.projectId().isEmpty()
                        ? List.of()
                        : Kinds.all(estate, Capability.IN_WORKSPACE);
        return service.client().workers().map(declared, this::trials).stream()
                .flatMap(List::stream)
                .toList();
    }

    private List<Check> trials(Resource resource) {
        try {
            return service.remote(resource.address()).trials(resource, used -> Kinds.dependents(estate, used));
        } catch (ApiException e) {
            return List.of(Check.failed(resource.address().toString(), String.valueOf(e.getMessage())));
        }
    }

    private static List<Check> stoppedAt(Check region, Check credentials) {
        return List.of(
                region,
                credentials,
                Check.skipped("Workspace", "Mend the above first."),
                Check.skipped("Permissions", "Mend the above first."));
    }

    private String origin() {
        return environment.isLocal()
                ? "the emulator"
                : environment.serverId().isEmpty()
                        ? "the source that the log names"
                        : "the server " + quote(environment.serverId()) + " in settings.xml";
    }

    private Check region() {
        return Check.ok("Region", environment.region() + " answers at " + endpoint + ".");
    }

    private Check workspace() {
        if (environment.projectId().isEmpty()) {
            return Check.skipped("Workspace", "The environment has no projectId, which only jobs need.");
        }
        try {
            Optional<Long> total =
                    Pages.total(service.client().call(list("ListDataSources")).get("PagingInfo"));
            List<String> obstacles = environment.isLocal() ? List.of() : obstacles();
            if (!obstacles.isEmpty()) {
                return Check.failed("Workspace", String.join(" ", obstacles));
            }
            if (estate.mayDeclare("")) {
                return Check.warning(
                        "Workspace",
                        "Some files cannot be read, so their jobs' data sources are unchecked. Run dataworks:validate.");
            }
            boolean declaresNone = Kinds.all(estate, Capability.OPTIONAL).isEmpty();
            String id = environment.projectId();
            if (total.equals(Optional.of(0L)) && !environment.isLocal() && declaresNone) {
                return Check.warning(
                        "Workspace", id + " has no data sources. Check the projectId, or add them in the console.");
            }
            String end = declaresNone ? "." : ", or a deploy creates it.";
            return Check.ok("Workspace", id + " has every data source that the jobs name" + end);
        } catch (ApiException e) {
            return Check.failed(
                    "Workspace",
                    e.getMessage() + " Check that " + environment.projectId()
                            + " is a workspace in this region, and that the key's user has a role in it.");
        }
    }

    private List<String> obstacles() {
        return Kinds.all(estate, Capability.IN_WORKSPACE).stream()
                .filter(job -> !job.external() && Kinds.has(job.address(), Capability.MOVES_DATA))
                .map(job -> new Intent(
                        job.address(),
                        Optional.empty(),
                        job.spec(),
                        false,
                        source -> estate.managedSpec(source).isKnown()))
                .flatMap(intent -> service.remote(intent.address()).obstacles(intent).stream())
                .distinct()
                .toList();
    }

    /** A read of something that does not exist is permitted if it gets as far as saying so. */
    private Check permissions(List<Call> reads) {
        List<String> denied = new ArrayList<>();
        for (Call call : reads) {
            Optional<ApiException> error = error(call)
                    .filter(e -> !e.is(ApiException.Cause.NOT_FOUND)
                            && (!e.isUnexplained() || e.is(ApiException.Cause.DENIED)));
            if (error.filter(e -> e.is(ApiException.Cause.DENIED)).isPresent()) {
                denied.add("dataworks:" + call.action());
            } else if (error.isPresent()) {
                return Check.failed(
                        "Permissions",
                        "Cannot tell, so run again: " + error.get().getMessage());
            }
        }
        return denied.isEmpty()
                ? Check.ok(
                        "Permissions",
                        count(reads.size(), "read action") + " permitted. Only -Ddataworks.probe tries writes.")
                : Check.failed(
                        "Permissions",
                        "Denied: " + String.join(", ", denied)
                                + ". Allow them in the RAM policy, and check that the DataWorks edition has them.");
    }

    private Call list(String action) {
        return Lookup.list(action, "ProjectId", environment.projectId()).call();
    }

    private Optional<ApiException> error(Call call) {
        try {
            service.client().call(call);
            return Optional.empty();
        } catch (ApiException e) {
            return Optional.of(e);
        }
    }
}
