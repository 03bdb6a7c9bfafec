package dev.metaplan.dataworks.analysis.settings;

import static dev.metaplan.dataworks.text.finding.Wording.oneOf;
import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.metaplan.dataworks.model.estate.Consent;
import dev.metaplan.dataworks.model.estate.ConsoleAddition;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.NotInConsole;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.address.AddressPattern;
import dev.metaplan.dataworks.text.document.Blanks;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.ParsedFile;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Option;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.schema.Free;
import dev.metaplan.dataworks.text.schema.ListOf;
import dev.metaplan.dataworks.text.schema.MapOf;
import dev.metaplan.dataworks.text.schema.Numeric;
import dev.metaplan.dataworks.text.schema.Struct;
import dev.metaplan.dataworks.text.schema.Text;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads {@code dataworks.yaml}. */
public final class ProjectFile {
    private static final Text REF_NAME = Text.matching(
            "[A-Za-z0-9]([A-Za-z0-9_-]|\\.(?=[A-Za-z0-9]))*+(?<!\\.lock)",
            "letters, digits, _, - and single dots, as in a branch name");
    private static final Field VARS = Field.of(
            "vars",
            new MapOf(Free.VALUE),
            "Values for ${var.name}: texts, lists or mappings. An environment's value wins over the project's.");

    private static final Struct LOCAL = Struct.of(VARS);

    private static final Struct ENVIRONMENT = Struct.of(
            Field.required(
                    "region",
                    Text.matching("[a-z]+(-[a-z0-9]+){1,5}", "a region id such as cn-shanghai"),
                    "The region, such as cn-shanghai."),
            Field.of("projectId", Numeric.ID, "The workspace's id. Jobs and data sources need it."),
            Field.flag("catalog", true, "False deploys only jobs and data sources here."),
            Field.of(
                            "callsPerSecond",
                            Numeric.POSITIVE,
                            "The most calls to make in a second. The service's limit is shared by the whole account.")
                    .filledWith(Scalar.of(5)),
            Field.of("serverId", Text.ANY, "A <server> in settings.xml whose username and password are an access key."),
            Field.of(
                    "endpoint",
                    Text.ANY,
                    "Such as https://dataworks-vpc.cn-shanghai.aliyuncs.com. By default, the region's public one. Only a loopback address may use http."),
            Field.of("account", Text.ANY, "A label that tells apart environments of one region in different accounts."),
            VARS);

    private static final Struct ALLOWANCE = Struct.of(
            Field.of("delete", Text.ANY, "An exact address that may be deleted once it leaves the files."),
            Field.of("forget", Text.ANY, "Addresses to leave live and stop managing once they leave the files."),
            Field.of("replace", Text.ANY, "Addresses that may be deleted and created again. A job's must be exact."),
            Field.of("overwrite", Text.ANY, "Addresses whose values may be written over what someone else set."),
            Field.of("restart", Text.ANY, "Running jobs that may be stopped for a change."),
            Field.of("environments", ListOf.set(Text.ANY), "Where this holds. By default, everywhere."),
            Field.of("reason", Text.ANY, "Why, for the reviewer."));

    private static final Struct NOT_IN_CONSOLE = Struct.of(Stream.of(ConsoleAddition.values())
            .map(addition -> Field.of(
                    addition.key(),
                    ListOf.set(Text.ANY),
                    "Address patterns, such as table/**, that have no " + addition.phrase() + " from the console."))
            .toArray(Field[]::new));

    public static final Struct SHAPE = Struct.of(
                    VARS,
                    Field.of(
                            "environments",
                            new MapOf(ENVIRONMENT),
                            "The places to deploy to, by name. Under local, only vars may be given."),
                    Field.of("allow", ListOf.ordered(ALLOWANCE), "Consent for destructive changes."),
                    Field.of(
                            ConsoleAddition.SETTING,
                            NOT_IN_CONSOLE,
                            "What nobody adds in the console, so that a replacement need not look for it. If it is there after all, it is lost."),
                    Field.of(
                            "ledger",
                            Struct.of(
                                    Field.of(
                                            "name",
                                            REF_NAME,
                                            "Part of the ledger's branch name. By default, the artifactId."),
                                    Field.of(
                                            "remote",
                                            REF_NAME,
                                            "The Git remote that holds it. By default, origin where there is one.")),
                            "Where deploys are recorded."),
                    Kinds.CODE.setting(),
                    Field.of(
                            "imports",
                            ListOf.ordered(ImportEntry.SHAPE),
                            "Where declared tables come from. A build fails if the files no longer match."),
                    Field.of(
                            "consumers",
                            ListOf.set(Text.matching(
                                    "[\\w.-]+:[\\w.-]+(:[^:/\\s]+)?", "groupId:artifactId, and perhaps :version")),
                            "Other teams' modules that depend on this one, by default in their newest version. A diff fails if it breaks them."),
                    Field.of("conventions", Conventions.SHAPE, "The team's own rules."))
            .slip("kind", "This file holds the project's settings. Put resources in other files.");

    private ProjectFile() {}

    public static Settings read(ParsedFile file, Findings findings) {
        findings.addAll(file.findings());
        List<Node> documents = file.documents().stream()
                .filter(document -> !document.isAbsent())
                .toList();
        if (documents.size() > 1) {
            findings.add(
                    Rule.INVALID_COMBINATION,
                    documents.get(1).at(),
                    "The project file has more than one document",
                    "Remove the ---, and put resources in other files.");
        }
        Node raw = documents.isEmpty() ? Mapping.empty() : documents.get(0);
        Blanks.check(raw, findings);
        checkSettings(raw, findings);
        Mapping.Entry declared = raw.asMapping()
                .find("environments")
                .orElse(new Mapping.Entry("environments", raw.span(), Scalar.ABSENT));
        Node localVars = LOCAL.readIfKnown(declared.value().get(Environment.LOCAL), Environment.LOCAL, findings)
                .get("vars");
        Node project = SHAPE.read(
                raw instanceof Mapping mapping ? mapping.update(declared.key(), ProjectFile::remoteEnvironments) : raw,
                SourceDirectory.PROJECT_FILE,
                findings);
        Node vars = project.get("vars");
        List<Environment> environments = project.get("environments").entries().stream()
                .map(entry -> environment(entry, vars, findings))
                .toList();
        boolean readable = file.unparsed().isEmpty()
                && (file.findings().isEmpty() || !documents.isEmpty())
                && !vars.isUnknown()
                && !project.get("environments").isUnknown();
        List<Node> allow = project.get("allow").items();
        var settings = new Settings(
                environments,
                Environment.local(overridden(vars, localVars)),
                vars.entries().stream().map(Mapping.Entry::key).collect(toUnmodifiableSet()),
                allow.stream()
                        .filter(Node::isKnown)
                        .flatMap(entry -> allowance(entry, findings).stream())
                        .toList(),
                project.get("ledger").text("name"),
                project.get("ledger").text("remote"),
                Conventions.read(project.get("conventions"), findings),
                notInConsole(project.get(ConsoleAddition.SETTING), findings),
                Stream.concat(
                                project.get(ConsoleAddition.SETTING).entries().stream()
                                        .flatMap(entry -> entry.value().items().stream()),
                                allow.stream()
                                        .flatMap(entry -> Stream.of("replace", "overwrite", "restart")
                                                .map(entry::get)))
                        .filter(Node::isKnown)
                        .toList(),
                project.get(Kinds.CODE.setting().name()),
                project.get("imports").items().stream().map(ImportEntry::new).toList(),
                project.get("consumers").items().stream().filter(Node::isKnown).toList(),
                readable
                        && project.get("environments").entries().stream()
                                .noneMatch(entry -> entry.value().get("vars").isUnknown()));
        allow.stream()
                .filter(entry -> verbsOf(entry).size() == 1)
                .forEach(entry -> checkEnvironments(entry.get("environments"), settings, findings));
        return settings;
    }

    /** An empty setting would be read as its default, and a variable that is null as the project's. No setting is filled in. */
    private static void checkSettings(Node settings, Findings findings) {
        settings.items().forEach(item -> checkSettings(item, findings));
        for (Mapping.Entry entry : settings.entries()) {
            Node value = entry.value();
            if (entry.key().equalsIgnoreCase(VARS.name())) {
                value.entries().stream()
                        .filter(variable -> variable.value().isAbsent() && !Blanks.isBlank(variable.value()))
                        .forEach(variable -> findings.add(
                                Rule.BLANK_VALUE,
                                variable.value().at(),
                                "The variable " + quote(variable.key()) + " is null",
                                "Give it a value, or remove it; '' is the empty text."));
            } else if (value instanceof Scalar
                    && value.isKnown()
                    && value.text().isBlank()) {
                findings.add(
                        Rule.BLANK_VALUE,
                        value.at(),
                        quote(entry.key()) + " is an empty text",
                        "Give it a value, or remove the key.");
            } else if (entry.key().equalsIgnoreCase(Kinds.CODE.setting().name())) {
                // Which files are read is the same in every environment. The rest may use variables.
                value.items().forEach(item -> checkSettings(item.asMapping().getIgnoringCase("files"), findings));
            } else if (!entry.key().equalsIgnoreCase("reason")) {
                checkSettings(value, findings);
            }
        }
        if (settings.text().contains("${")) {
            findings.add(
                    Rule.STRAY_PLACEHOLDER,
                    settings.at(),
                    "The project's settings take no placeholders",
                    "Write the value itself.");
        }
    }

    /** An environment with nothing under it must be reported, not dropped: without it, local would be the default. */
    private static Node remoteEnvironments(Node all) {
        return all instanceof Mapping mapping
                ? mapping.without(Environment.LOCAL)
                        .mapValues(entry -> entry.value()
                                .or(new Mapping(List.of(), entry.value().span())))
                : all;
    }

    private static Environment environment(Mapping.Entry entry, Node projectVars, Findings findings) {
        Node settings = entry.value();
        REF_NAME.read(
                new Scalar(entry.key().isEmpty() ? " " : entry.key(), Scalar.Type.TEXT, entry.span()),
                "environments",
                findings);
        Endpoints.check(settings.get("region"), settings.get("endpoint"), findings);
        double rate = Numeric.parse(settings.text("callsPerSecond"))
                .map(BigDecimal::doubleValue)
                .orElse(1.0);
        String workspace = settings.get("projectId").isUnknown() ? "0" : settings.text("projectId");
        return new Environment(
                entry.key(),
                settings.text("region"),
                workspace,
                !settings.text("catalog").equals("false")
                        && !settings.get("catalog").isUnknown(),
                rate,
                settings.text("serverId"),
                settings.text("endpoint"),
                settings.text("account"),
                overridden(projectVars, settings.get("vars")),
                entry.at());
    }

    private static NotInConsole notInConsole(Node declared, Findings findings) {
        declared.entries().forEach(entry -> entry.value().items().forEach(pattern -> checkPattern(pattern, findings)));
        return new NotInConsole(Stream.of(ConsoleAddition.values())
                .collect(toMap(
                        addition -> addition,
                        addition -> declared.get(addition.key()).texts().stream()
                                .map(AddressPattern::new)
                                .toList())));
    }

    private static Mapping overridden(Node vars, Node overrides) {
        Map<String, Mapping.Entry> all = new LinkedHashMap<>();
        Lists.concat(vars.entries(), overrides.entries()).forEach(entry -> all.put(entry.key(), entry));
        return new Mapping(List.copyOf(all.values()), vars.asMapping().span());
    }

    private static List<Consent.Verb> verbsOf(Node entry) {
        return Stream.of(Consent.Verb.values())
                .filter(verb -> !entry.get(Wording.word(verb)).isEmpty())
                .toList();
    }

    private static Optional<Settings.Allowance> allowance(Node entry, Findings findings) {
        List<Consent.Verb> verbs = verbsOf(entry);
        if (verbs.size() != 1) {
            findings.add(
                    Rule.INVALID_CONSENT,
                    entry.at(),
                    "An entry under 'allow' takes exactly one of delete, forget, replace, overwrite and restart",
                    "Start each with its own -.");
            return Optional.empty();
        }
        Consent.Verb verb = verbs.get(0);
        Node target = entry.get(Wording.word(verb));
        var pattern = new AddressPattern(target.text());
        Address address = Address.parse(target.text());
        checkPattern(target, findings);
        if (!pattern.isFinite()
                && (verb == Consent.Verb.DELETE || (verb == Consent.Verb.REPLACE && mayBeJob(address)))) {
            findings.add(
                    Rule.INVALID_CONSENT,
                    target.at(),
                    quote(target.text()) + " is a pattern, and standing consent to "
                            + (verb == Consent.Verb.DELETE ? "delete" : "replace a job") + " takes an exact address",
                    "List each address, write shards with ranges such as t_{00..63}, or pass the pattern once with -Ddataworks.allow.");
        }
        return Optional.of(new Settings.Allowance(
                new Consent(verb, pattern), entry.get("environments").texts()));
    }

    static void checkPattern(Node pattern, Findings findings) {
        String prefix = Address.parse(pattern.text()).prefix();
        List<String> starts =
                Kinds.prefixes().stream().map(known -> known + "/").toList();
        findings.mentions().offer(prefix, () -> Option.values(starts));
        if (pattern.isKnown()
                && !prefix.contains("*")
                && !(Kinds.prefixes().contains(prefix) && pattern.text().contains("/"))) {
            findings.add(
                    Rule.INVALID_VALUE,
                    pattern.at(),
                    quote(pattern.text()) + " does not start with a kind and a slash, as every address does",
                    oneOf(prefix + "/", starts));
        }
    }

    /** Whether every name is that of an environment. */
    public static boolean checkEnvironments(Node names, Settings settings, Findings findings) {
        if (names.isAbsent()) {
            return true;
        } else if (names instanceof Sequence && names.isEmpty()) {
            findings.add(
                    Rule.INVALID_VALUE,
                    names.at(),
                    "An empty 'environments' could mean all or none",
                    "Name the environments, or remove the key for all of them.");
            return false;
        }
        for (Node name : findings.mentions().isOn() ? names.items() : List.<Node>of()) {
            settings.find(name.text()).ifPresent(found -> findings.mentions().use(name.at(), found.at()));
            findings.mentions().offer(name.text(), () -> Option.values(settings.names()));
        }
        List<Node> unknown = names.items().stream()
                .filter(name -> !settings.names().contains(name.text()))
                .toList();
        unknown.stream()
                .filter(name -> name.isKnown() && settings.readable())
                .forEach(name -> findings.add(
                        Rule.UNKNOWN_ENVIRONMENT,
                        name.at(),
                        "No environment " + quote(name.text()) + " is declared",
                        oneOf(name.text(), settings.names())));
        return unknown.isEmpty() && !names.isUnknown();
    }

    private static boolean mayBeJob(Address pattern) {
        return pattern.prefix().contains("*")
                || (Kinds.has(pattern, Capability.IN_WORKSPACE) && Kinds.has(pattern, Capability.MOVES_DATA));
    }
}
