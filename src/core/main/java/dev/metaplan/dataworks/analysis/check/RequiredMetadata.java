package dev.metaplan.dataworks.analysis.check;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.ResourceSpec;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.address.AddressPattern;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.UserRegex;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.schema.ListOf;
import dev.metaplan.dataworks.text.schema.Struct;
import dev.metaplan.dataworks.text.schema.Text;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The comments and custom attributes that the team requires. An annotation can give them for a crawled table. */
public record RequiredMetadata(Node requirements) implements EstateCheck {
    public static final String ADDRESSES = "addresses";
    private static final String COLUMN_COMMENTS = "columnComments";
    private static final List<String> COMMENT_KEYS = List.of(Keys.COMMENT, Keys.DESCRIPTION, TableSpec.README);

    public static final Struct SHAPE = Struct.of(
            Field.required(ADDRESSES, ListOf.set(Text.ANY), "Address patterns, such as table/**."),
            Field.of(
                    Keys.COLUMNS,
                    Text.ANY,
                    "A regular expression for whole column names. It is also tried in lower case. The requirement is then on these columns, and a value on the table does not meet it."),
            Field.flag(
                    Keys.EXTERNAL,
                    false,
                    "Applies to external resources too. An annotation can meet it for a native table."),
            Field.flag(Keys.COMMENT, false, "Requires a comment, description or Readme, whichever the kind has."),
            Field.flag(COLUMN_COMMENTS, false, "Requires one on each declared column."),
            Field.of(Keys.CUSTOM_ATTRIBUTES, ListOf.set(Text.ANY), "Custom attributes that must have a value."));

    /** The attributes that must be declared. */
    public Stream<Node> checkedAttributes() {
        return requirements.items().stream()
                .flatMap(requirement -> requirement.get(Keys.CUSTOM_ATTRIBUTES).items().stream());
    }

    /** Each single thing that is required, in words. A set that lacks one of another's is weaker. */
    public Set<String> demands() {
        Set<String> demands = new LinkedHashSet<>();
        for (Node requirement : requirements.items()) {
            List<String> what = Stream.concat(
                            Stream.of(Keys.COMMENT, COLUMN_COMMENTS)
                                    .filter(key -> requirement.get(key).isTrue()),
                            requirement.get(Keys.CUSTOM_ATTRIBUTES).texts().stream())
                    .toList();
            String expression = requirement.text(Keys.COLUMNS);
            // A longer list of plain alternatives is no weaker.
            List<String> columns =
                    expression.matches("[\\w.*|]+") ? List.of(expression.split("\\|", -1)) : List.of(expression);
            for (String whose : requirement.get(Keys.EXTERNAL).isTrue() ? List.of("", "external ") : List.of("")) {
                requirement
                        .get(ADDRESSES)
                        .texts()
                        .forEach(address -> columns.forEach(column -> what.forEach(key -> demands.add(
                                quote(key) + " on " + (column.isEmpty() ? "" : "the columns " + quote(column) + " of ")
                                        + whose + quote(address)))));
            }
        }
        return demands;
    }

    @Override
    public void check(Estate estate, Function<Address, Findings> about) {
        var labels = new Labels(estate);
        for (Node requirement : requirements.items()) {
            List<AddressPattern> patterns = requirement.get(ADDRESSES).texts().stream()
                    .map(AddressPattern::new)
                    .toList();
            Node expression = requirement.get(Keys.COLUMNS);
            Optional<UserRegex> regex =
                    expression.isKnown() ? UserRegex.compile(expression, new Findings()) : Optional.empty();
            Map<String, Boolean> chosen = new HashMap<>();
            for (Resource resource : requirement.get(Keys.EXTERNAL).isTrue() ? estate.all() : estate.managed()) {
                if (patterns.stream().anyMatch(pattern -> pattern.matches(resource.address()))) {
                    var subject = new Subject(requirement, resource, labels, about.apply(resource.address()));
                    if (expression.isAbsent()) {
                        subject.checkWhole();
                    } else if (regex.isPresent()) {
                        subject.checkColumns(name -> chosen.computeIfAbsent(
                                name,
                                any -> regex.get().matches(name, subject.findings())
                                        || regex.get().matches(name.toLowerCase(Locale.ROOT), subject.findings())));
                    }
                }
            }
        }
    }

    /** One requirement on one resource. */
    private record Subject(Node requirement, Resource resource, Labels labels, Findings findings) {
        private Kind kind() {
            return Kinds.of(resource.address());
        }

        private boolean takes(String key) {
            return kind().shape().fields().stream()
                    .anyMatch(field -> field.name().equals(key) && !field.is(Field.Trait.CARRIED));
        }

        void checkWhole() {
            Node spec = resource.spec();
            COMMENT_KEYS.stream()
                    .filter(key -> requirement.get(Keys.COMMENT).isTrue() && takes(key))
                    .findFirst()
                    .filter(key -> lacks(spec, "", Subject::comment))
                    .ifPresent(key -> findings.add(
                            Rule.REQUIRED_COMMENT,
                            spec.at(),
                            "The project's conventions require a " + quote(key) + " here",
                            "Say what it is for."));
            if (requirement.get(COLUMN_COMMENTS).isTrue()) {
                new ResourceSpec(spec).columns().forEach(this::checkComment);
            }
            if (takes(Keys.CUSTOM_ATTRIBUTES)) {
                checkAttributes(spec, "");
            }
        }

        void checkColumns(Predicate<String> chosen) {
            for (ColumnSpec column : new ResourceSpec(resource.spec()).columns()) {
                String name = column.name().text();
                if (chosen.test(name)) {
                    if (requirement.get(Keys.COMMENT).isTrue()
                            || requirement.get(COLUMN_COMMENTS).isTrue()) {
                        checkComment(column);
                    }
                    checkAttributes(column.node(), name);
                }
            }
        }

        private void checkComment(ColumnSpec column) {
            if (lacks(column.node(), column.name().text(), Subject::comment)) {
                findings.add(
                        Rule.REQUIRED_COMMENT,
                        column.at(),
                        "The project's conventions require a "
                                + quote(kind().has(Capability.OVERLAY) ? Keys.DESCRIPTION : Keys.COMMENT)
                                + " on column " + quote(column.name().text()),
                        "Say what it holds.");
            }
        }

        private void checkAttributes(Node owner, String column) {
            for (String name : requirement.get(Keys.CUSTOM_ATTRIBUTES).texts()) {
                if (lacks(
                        owner,
                        column,
                        spec -> new ResourceSpec(spec).customAttributes().get(name))) {
                    findings.add(
                            Rule.REQUIRED_CUSTOM_ATTRIBUTE,
                            owner.at(),
                            "The project's conventions require the custom attribute " + quote(name)
                                    + (column.isEmpty() ? " here" : " on column " + quote(column)),
                            "Give it a value under customAttributes.");
                }
            }
        }

        private static Node comment(Node owner) {
            return COMMENT_KEYS.stream()
                    .map(owner::get)
                    .filter(value -> !isBlank(value))
                    .findFirst()
                    .orElse(Scalar.ABSENT);
        }

        private boolean lacks(Node owner, String column, UnaryOperator<Node> value) {
            return isBlank(value.apply(owner))
                    && (!resource.external()
                            || labels.owners(new Asset(resource.address().toString(), column)).stream()
                                    .map(value)
                                    .allMatch(Subject::isBlank));
        }

        private static boolean isBlank(Node value) {
            return !value.isUnknown() && value.text().isBlank();
        }
    }
}
