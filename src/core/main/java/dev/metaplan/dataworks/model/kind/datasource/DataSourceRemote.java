package dev.metaplan.dataworks.model.kind.datasource;

import static dev.metaplan.dataworks.model.kind.datasource.DataSourceKind.CONNECTION;
import static dev.metaplan.dataworks.model.kind.datasource.DataSourceKind.MODE;
import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.call.Check;
import dev.metaplan.dataworks.model.call.Intent;
import dev.metaplan.dataworks.model.call.Live;
import dev.metaplan.dataworks.model.call.Obstacle;
import dev.metaplan.dataworks.model.call.Query;
import dev.metaplan.dataworks.model.call.Receipt;
import dev.metaplan.dataworks.model.call.Remote;
import dev.metaplan.dataworks.model.call.Session;
import dev.metaplan.dataworks.model.call.Step;
import dev.metaplan.dataworks.model.call.Update;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Credential;
import dev.metaplan.dataworks.model.spec.JobSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.Placeholders;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The calls for data sources. */
final class DataSourceRemote implements Remote {
    private final Session session;
    private final DataSources list;

    DataSourceRemote(Session session) {
        this.session = session;
        this.list = new DataSources(session);
    }

    @Override
    public Optional<Live> read(Query query) {
        boolean fresh = query.purpose() == Query.Purpose.VERIFY || query.purpose() == Query.Purpose.RESUME;
        return (fresh ? list.findNow(query.address()) : list.find(query.address()))
                .map(found -> live(found, query, !fresh && query.id().isEmpty()));
    }

    private static Live live(ListedDataSource found, Query query, boolean adopted) {
        if (found.connection().isEmpty()) {
            throw new Obstacle(
                    "DataWorks does not show its connection, which an update would replace. Check your role in the workspace.");
        }
        Mapping connection =
                ConnectionKeys.canonical(found.type(), found.connection().without(DataSources.ENV_TYPE));
        List<Node> ours =
                query.mentioned().stream().map(spec -> spec.get(CONNECTION)).toList();
        Mapping spec = Mapping.empty()
                .with(Keys.TYPE, found.type())
                .with(MODE, found.object().get("ConnectionPropertiesMode"))
                .with(Keys.DESCRIPTION, found.object().get("Description"))
                .with(CONNECTION, ConnectionSecrets.concealed(found.type(), connection, ours, adopted));
        return Live.of(found.id(), spec);
    }

    @Override
    public Call create(List<Resource> batch) {
        Resource source = batch.get(0);
        Call call = Call.post("CreateDataSource")
                .inQuery("Name", source.address().segment(0))
                .inQuery("Type", source.spec().get(Keys.TYPE));
        return withAll(call, source.address(), source.spec());
    }

    @Override
    public List<Step> update(Update edit) {
        Call call =
                withAll(Call.post("UpdateDataSource").inQuery("Id", edit.live().id()), edit.address(), edit.target());
        return List.of(Step.of(
                edit.touches(Keys.DESCRIPTION)
                        ? call.inQuery("Description", edit.target().text(Keys.DESCRIPTION))
                        : call));
    }

    /** An update replaces the whole connection, and may clear a description that it lacks. */
    private Call withAll(Call call, Address address, Mapping spec) {
        Mapping connection = revealed(spec).with(DataSources.ENV_TYPE, DataSources.envTypeOf(address));
        return call.inQuery("ProjectId", session.projectId())
                .inQuery("ConnectionPropertiesMode", spec.get(MODE))
                .inQuery("ConnectionProperties", connection)
                .inQuery("Description", spec.get(Keys.DESCRIPTION));
    }

    private Mapping revealed(Node spec) {
        return ConnectionSecrets.map(spec.get(CONNECTION), secret -> {
                    if (secret.value() instanceof Hidden) {
                        // Someone added it after the plan was made. Its mask must not take its place.
                        throw new Failure(undeclared(secret));
                    }
                    return session.secrets().reveal(secret.value());
                })
                .asMapping();
    }

    @Override
    public Receipt receipt(Mapping reply, Address address) {
        return Receipt.of(reply.text("Id"));
    }

    @Override
    public List<Call> delete(List<Live> batch) {
        return List.of(Call.get("DeleteDataSource").inQuery("Id", batch.get(0).id()));
    }

    @Override
    public List<String> obstacles(Intent intent) {
        return secrets(intent).stream()
                .filter(secret -> secret.value() instanceof Hidden)
                .map(DataSourceRemote::undeclared)
                .toList();
    }

    private static String undeclared(Credential secret) {
        return "The secret in connection." + secret.place()
                + " is in no file and cannot be read, so an update would lose it."
                + " Declare it with ${secret.NAME}, or as '' if there is none.";
    }

    private static List<Credential> secrets(Intent intent) {
        return new DataSourceKind().credentials(intent.target());
    }

    @Override
    public List<String> cautions(Intent intent) {
        if (intent.destroys()) {
            return List.of("Only jobs were searched for its name. A task or a crawler that uses it stops working.");
        }
        List<String> variables = secrets(intent).stream()
                .flatMap(secret -> Placeholders.names(secret.value().text()))
                .distinct()
                .toList();
        return intent.creates() || variables.isEmpty()
                ? List.of()
                : List.of("Each update sends " + String.join(", ", variables)
                        + " again. A secret that was changed in the console cannot be seen, and is overwritten.");
    }

    @Override
    public List<Address> discover(List<String> instances) {
        return session.projectId().isEmpty() ? List.of() : list.addresses();
    }

    @Override
    public List<Check> trials(Resource source, Function<Address, List<Resource>> users) {
        // The group that only schedules a job does not connect.
        List<String> groups = users.apply(DataSources.prod(source.address().segment(0))).stream()
                .map(job -> new JobSpec(job.spec()).resourceSettings())
                .flatMap(settings -> Stream.of(JobSpec.OFFLINE_RESOURCE_SETTINGS, JobSpec.REALTIME_RESOURCE_SETTINGS)
                        .map(settings::get))
                .map(block -> block.text(JobSpec.RESOURCE_GROUP_IDENTIFIER))
                .filter(group -> !group.isEmpty())
                .distinct()
                .toList();
        String name = source.address().toString();
        Optional<ListedDataSource> found = list.find(source.address());
        if (found.isEmpty() && source.external()) {
            return List.of(Check.failed(name, "It is declared external, and the workspace does not have it."));
        } else if (found.isEmpty()) {
            return List.of(Check.skipped(name, "It is not deployed yet."));
        } else if (groups.isEmpty()) {
            return List.of(Check.skipped(name, "No job names a resource group for it."));
        }
        // A driver's message may quote the password. This makes it known to the redactor.
        var unused = ConnectionSecrets.map(
                source.spec().get(CONNECTION), secret -> session.secrets().reveal(secret.value()));
        return groups.stream().map(group -> connect(found.get(), group)).toList();
    }

    private Check connect(ListedDataSource source, String group) {
        Node result = session.client()
                .call(Call.post("TestDataSourceConnectivity")
                        .inQuery("DataSourceId", source.id())
                        .inQuery("ProjectId", session.projectId())
                        .inQuery("ResourceGroupId", group))
                .get("Connectivity");
        String state = result.text("ConnectState");
        String said = Wording.shorten(session.secrets().redactor().clean(result.text("ConnectMessage")), 400);
        String name = source.address().toString();
        return switch (state) {
            case "Connectable" -> Check.ok(name, "It connects from " + quote(group) + ".");
            case "Unsupport" -> Check.skipped(name, "DataWorks cannot test it from " + quote(group) + ".");
            default -> Check.failed(name, "From " + quote(group) + " the test gives " + quote(state) + ". " + said);
        };
    }
}
