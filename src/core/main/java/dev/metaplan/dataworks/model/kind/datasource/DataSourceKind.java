package dev.metaplan.dataworks.model.kind.datasource;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.Credential;
import dev.metaplan.dataworks.model.kind.DeployedKind;
import dev.metaplan.dataworks.model.kind.HoldsCredentials;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.Reviewed;
import dev.metaplan.dataworks.model.kind.Tidied;
import dev.metaplan.dataworks.model.kind.Validated;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Severity;
import dev.metaplan.dataworks.text.schema.Choice;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.schema.Free;
import dev.metaplan.dataworks.text.schema.MapOf;
import dev.metaplan.dataworks.text.schema.Struct;
import dev.metaplan.dataworks.text.schema.Text;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@code kind: DataSource}. */
public final class DataSourceKind extends DeployedKind implements Validated, Reviewed, HoldsCredentials, Tidied {
    static final String MODE = "mode";
    static final String CONNECTION = "connection";

    private static final Set<String> PLACES = Set.of(
            "address", "loadAddress", "instanceId", "regionId", "endpoint", "bucket", "project", TableSpec.DATABASE);

    private static final Struct SHAPE = Kind.resource(
                    Field.identity(Keys.NAME, Catalog.WORD.limitedTo(255), "The name that jobs and tasks use."),
                    Field.of(
                            Keys.TYPE,
                            Text.LOOSE,
                            "Such as mysql, hologres or maxcompute. It cannot change.",
                            Field.Trait.REQUIRED,
                            Field.Trait.FIXED),
                    Field.of(
                            MODE,
                            Choice.of(ConnectionKeys.URL, ConnectionKeys.INSTANCE, "CdhMode"),
                            "How it connects. Only an external one may lack it."),
                    Field.of(
                                    DataSources.ENV_TYPE,
                                    Choice.of(DataSources.PROD, DataSources.DEV),
                                    "Dev and Prod are two objects with one name and one type. A workspace in standard mode needs both.",
                                    Field.Trait.IDENTITY)
                            .implying(Scalar.of(DataSources.PROD)),
                    Field.of(Keys.DESCRIPTION, Text.upTo(3000), "What it is for."),
                    Field.of(
                            CONNECTION,
                            new MapOf(Free.VALUE),
                            "The keys of its type and mode, as the API spells them. Their case matters. A password is ${secret.NAME}."))
            .slip("connectionProperties", "Write 'connection', with its keys nested below it.")
            .slip("connectionPropertiesMode", "Write 'mode'.");

    public DataSourceKind() {
        super(
                "DataSource",
                DataSources.PREFIX,
                "A connection of the workspace, which jobs and tasks name. Its address is data-source/NAME, or data-source/NAME/dev.",
                SHAPE,
                DataSourceRemote::new,
                Capability.IN_WORKSPACE,
                Capability.HIDES_SECRETS,
                Capability.OPTIONAL);
    }

    @Override
    public Optional<Address> address(Mapping spec, Estate earlier, Findings findings) {
        String name = spec.text(Keys.NAME);
        Node side = spec.get(DataSources.ENV_TYPE);
        return name.isEmpty() || name.contains("/") || side.isUnknown()
                ? Optional.empty()
                : Optional.of(side.text().equals(DataSources.DEV) ? DataSources.dev(name) : DataSources.prod(name));
    }

    @Override
    public Mapping identityOf(Address address) {
        return Mapping.empty()
                .with(Keys.NAME, address.segment(0))
                .with(DataSources.ENV_TYPE, DataSources.isDev(address) ? Scalar.of(DataSources.DEV) : Scalar.ABSENT);
    }

    @Override
    public Mapping prepare(Mapping typed, Findings findings) {
        String type = ConnectionKeys.spelling(typed.text(Keys.TYPE));
        Mapping spec = typed.update(Keys.TYPE, given -> Scalar.of(type).withSpan(given.span()))
                .update(
                        CONNECTION,
                        given ->
                                ConnectionKeys.canonical(type, given.asMapping().without(DataSources.ENV_TYPE)));
        Optional<Mapping.Entry> stray = typed.get(CONNECTION).asMapping().find(DataSources.ENV_TYPE);
        stray.ifPresent(entry -> findings.add(
                Rule.UNKNOWN_KEY, entry.at(), "'envType' is not a key of 'connection'", "Write it beside 'name'."));
        Node external = spec.get(Keys.EXTERNAL);
        if (!external.isTrue() && !external.isUnknown()) {
            Stream.of(MODE, CONNECTION)
                    .filter(key -> spec.get(key).isEmpty())
                    .forEach(key -> findings.add(
                            Rule.MISSING_KEY,
                            spec.at(),
                            "The required key " + quote(key) + " is missing",
                            "Give it a value, or add external: true if others keep this data source."));
            if (spec.get(CONNECTION) instanceof Mapping connection && !connection.isEmpty()) {
                ConnectionKeys.check(spec.get(Keys.TYPE), spec.get(MODE), connection, findings);
            }
        }
        return spec.text(DataSources.ENV_TYPE).equals(DataSources.PROD) ? spec.without(DataSources.ENV_TYPE) : spec;
    }

    @Override
    public void checkAll(Estate estate, Function<Address, Findings> about) {
        for (Resource source : estate.all(prefix())) {
            Node type = source.spec().get(Keys.TYPE);
            estate.find(DataSources.prod(source.address().segment(0)))
                    .map(prod -> prod.spec().get(Keys.TYPE))
                    .filter(other ->
                            other.isKnown() && type.isKnown() && !other.text().equalsIgnoreCase(type.text()))
                    .ifPresent(other -> about.apply(source.address())
                            .add(
                                    Rule.INVALID_COMBINATION,
                                    type.at(),
                                    "The Prod data source of this name has the type " + quote(other.text()),
                                    "Give both the same type, or give them different names."));
        }
    }

    @Override
    public Mapping mapCredentials(Mapping spec, Function<Credential, Node> change) {
        return spec.update(CONNECTION, connection -> ConnectionSecrets.map(connection, change));
    }

    @Override
    public List<String> risks(FieldChange change, Node spec) {
        return change.isUnder(CONNECTION)
                        && change.steps().size() > 1
                        && PLACES.contains(change.steps().get(1))
                ? List.of(
                        "All that use this data source then read or write in another place, and its secrets go there.")
                : List.of();
    }

    /** One that no deploy could send as it is, such as one that a compute resource made, stays with its owner. */
    @Override
    public Mapping tidy(Mapping spec, Estate earlier) {
        var findings = new Findings();
        var unused = prepare(spec, findings);
        return findings.list().stream().anyMatch(finding -> finding.severity() == Severity.ERROR)
                ? spec.with(Keys.EXTERNAL, Scalar.of(true))
                : spec;
    }
}
