package dev.metaplan.dataworks.model.expand;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.tidy.Tidying;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Limits;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.NamedValues;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Origin;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.document.Span;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Mentions;
import dev.metaplan.dataworks.text.finding.Option;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts an environment's variables, and the values of a forEach, into a parsed document. */
public final class Variables {
    private static final String OPENING = "${var.";
    static final String EACH_OPENING = "${each.";
    private static final Pattern VARIABLE = use("var");
    private static final Pattern VARIABLE_OR_EACH = use("var|each");

    /** What the names stand for. The variables are incomplete when the project file has a mistake that may hide some. */
    public record Scope(Mapping values, boolean complete) {}

    private final Scope scope;
    private final Optional<Combination> each;
    private final Findings findings;
    private final Deque<String> open = new ArrayDeque<>();
    private final Budget budget;

    /** For a document with no forEach, in which <code>${each.x}</code> is plain text. */
    public Variables(Scope scope, Budget budget, Findings findings) {
        this(scope, Optional.empty(), budget, findings);
    }

    Variables(Scope scope, Optional<Combination> each, Budget budget, Findings findings) {
        this.scope = scope;
        this.each = each;
        this.budget = budget;
        this.findings = findings;
    }

    private static Pattern use(String sorts) {
        return Pattern.compile("(?<escape>\\$?)\\$\\{(?<sort>" + sorts + ")\\.(?<name>[^}]*)(?<end>}?)");
    }

    /** Whether what the tree comes to, or what is wrong with it, may depend on the project's variables. */
    public static boolean occurIn(Node node) {
        return !node.textsWhere(text -> text.contains(OPENING) || StrayPlaceholders.mayNameVariable(text))
                .isEmpty();
    }

    /** The same, or whether it asks for the items of a forEach. */
    public static boolean orItemsOccurIn(Node node) {
        return !node.textsWhere(text -> StrayPlaceholders.mayBeIn(text)
                        && (text.contains(OPENING)
                                || text.contains(EACH_OPENING)
                                || StrayPlaceholders.mayNameVariable(text)))
                .isEmpty();
    }

    static boolean contains(Node node, String opening) {
        return !node.textsWhere(text -> text.contains(opening)).isEmpty();
    }

    /** What the placeholders of one sort, var or each, ask for. */
    public static Set<String> namesIn(Stream<? extends Node> trees, String sort) {
        Pattern pattern = use(sort);
        String opening = "${" + sort + ".";
        Set<String> names = new TreeSet<>();
        trees.flatMap(tree -> tree.textsWhere(text -> text.contains(opening)).stream())
                .forEach(text -> {
                    for (Matcher use = pattern.matcher(text.text()); use.find(); ) {
                        if (use.group("escape").isEmpty()) {
                            names.add(use.group("name"));
                        }
                    }
                });
        return names;
    }

    /**
     * Tells an editor of the placeholders in a single value.
     *
     * @param source the text of its file
     * @param declared the entries that a sort of placeholder, var or each, can name
     */
    public static void mention(
            Node value, String source, Function<String, List<Mapping.Entry>> declared, Mentions mentions) {
        Span span = value.span();
        String written = value.text().contains("${") && span.origin() == Origin.Plain.FILE
                ? source.substring(span.start(), span.end())
                : "";
        for (Matcher use = VARIABLE_OR_EACH.matcher(written); use.find(); ) {
            String path = use.group("name");
            List<Mapping.Entry> entries = use.group("escape").isEmpty() ? declared.apply(use.group("sort")) : List.of();
            Position start =
                    value.at().over(written.substring(0, use.start("name"))).end();
            boolean isItem = use.group("sort").equals("each");
            entries.stream()
                    .filter(entry -> path.equals(entry.key()) || (isItem && path.startsWith(entry.key() + ".")))
                    .forEach(entry -> mentions.use(start.over(entry.key()), entry.at()));
            mentions.offer(
                    path,
                    () -> entries.stream()
                            .flatMap(entry -> Stream.concat(
                                    Stream.of(entry.key()),
                                    entry.value().items().stream()
                                            .filter(any -> isItem)
                                            .flatMap(item -> item.entries().stream())
                                            .map(inner -> entry.key() + "." + inner.key())))
                            .map(name -> new Option(name, Option.Sort.VARIABLE, "")));
        }
    }

    private boolean hasUse(String text) {
        return text.contains(OPENING) || (each.isPresent() && text.contains(EACH_OPENING));
    }

    public Node expand(Node node) {
        if (!open.isEmpty() && !admit(node)) {
            return Scalar.broken(node.span());
        } else if (node instanceof Mapping mapping) {
            return new Mapping(
                    mapping.entries().stream()
                            .filter(this::hasPlainKey)
                            .map(entry -> entry.withValue(expand(entry.value())))
                            .toList(),
                    node.span());
        } else if (node instanceof Scalar scalar && hasUse(scalar.text())) {
            return expandText(scalar);
        }
        return Sequence.map(node, this::expand);
    }

    private boolean admit(Node node) {
        budget.add(Size.ofOne(node));
        return isWithinLimits(0, node.at());
    }

    private boolean isWithinLimits(long textLength, Position at) {
        return budget.allows(textLength, open.size(), at, findings);
    }

    private boolean hasPlainKey(Mapping.Entry entry) {
        if (hasUse(entry.key())) {
            invalid(entry.span(), "A variable cannot stand in a key", "Make the whole mapping a variable.");
        }
        return !hasUse(entry.key());
    }

    private Node expandText(Scalar scalar) {
        String text = scalar.text();
        Pattern pattern = each.isPresent() ? VARIABLE_OR_EACH : VARIABLE;
        Matcher use = pattern.matcher(text);
        if (use.matches() && use.group("escape").isEmpty() && !use.group("end").isEmpty()) {
            return valueOf(use, scalar.span());
        }
        // In JSON that is written as a string, a value's quotes must not end the string that it lands in.
        boolean substitutes =
                pattern.matcher(text).results().anyMatch(found -> found.group(1).isEmpty());
        if (substitutes && Limits.looksLikeJson(text) && !(Tidying.nested(scalar) instanceof Scalar)) {
            return expandJson(scalar);
        }
        var result = new StringBuilder();
        boolean whole = true;
        List<Origin.Borrowed> parts = new ArrayList<>();
        for (use.reset(); use.find(); ) {
            Node value = use.group("escape").isEmpty()
                    ? textOf(use, scalar.span())
                    : Scalar.of(use.group().substring(1));
            whole &= !value.isUnknown();
            if (value.span().origin() instanceof Origin.Borrowed part) {
                parts.add(part);
            }
            if (!isWithinLimits((long) result.length() + value.text().length(), scalar.at())) {
                return Scalar.broken(scalar.span());
            }
            use.appendReplacement(result, Matcher.quoteReplacement(value.text()));
        }
        return whole ? composed(use.appendTail(result).toString(), scalar, parts) : Scalar.broken(scalar.span());
    }

    private Node expandJson(Scalar scalar) {
        Node expanded = expand(Json.parse(scalar, "", findings));
        if (expanded.holdsUnknown()) {
            return Scalar.broken(scalar.span());
        }
        long length = Json.length(expanded);
        budget.add(new Size(0, length));
        return isWithinLimits(length, scalar.at())
                ? composed(Json.write(expanded), scalar, borrowedIn(expanded))
                : Scalar.broken(scalar.span());
    }

    private static Scalar composed(String text, Scalar written, List<Origin.Borrowed> parts) {
        var origin = new Origin.Composed(List.copyOf(parts), written.span().origin());
        return new Scalar(text, Scalar.Type.TEXT, written.span().from(origin));
    }

    private static List<Origin.Borrowed> borrowedIn(Node tree) {
        List<Origin.Borrowed> parts = new ArrayList<>();
        NamedValues.forEach("", tree, (key, value) -> {
            if (value.span().origin() instanceof Origin.Borrowed part) {
                parts.add(part);
            } else if (value.span().origin() instanceof Origin.Composed text) {
                parts.addAll(text.parts());
            }
        });
        return parts;
    }

    private Node textOf(Matcher use, Span at) {
        if (use.group("end").isEmpty()) {
            String opening = "${" + use.group("sort") + ".";
            return invalid(
                    at,
                    "A " + opening + " is never closed",
                    "Add the }, or write $" + opening + " for that text itself.");
        }
        Node value = valueOf(use, at);
        if (value.isAbsent() && use.group("sort").equals("each")) {
            return invalid(
                    value.span(),
                    quote(use.group()) + " is null here, so it cannot be part of a text",
                    "Give it a value; '' is the empty text.");
        }
        return value instanceof Scalar
                ? value
                : invalid(
                        at,
                        "The variable " + quote(use.group("name"))
                                + " is a list or mapping, so it cannot be part of a text",
                        "Use it as the whole value.");
    }

    private Node valueOf(Matcher use, Span at) {
        return use.group("sort").equals("var") ? variable(use.group("name"), at) : eachValue(use.group("name"), at);
    }

    /** It keeps its own span, so a finding points at the item that has the wrong value. */
    private Node eachValue(String path, Span at) {
        Node value = each.orElseThrow().get(path, at, findings);
        budget.add(Size.of(value));
        return isWithinLimits(0, at.position()) ? value.borrowed(Origin.Means.FOR_EACH, path, at) : Scalar.broken(at);
    }

    private Node variable(String name, Span at) {
        Node value = scope.values().get(name);
        if (value.isAbsent()) {
            if (scope.complete()) {
                List<String> names = scope.values().entries().stream()
                        .map(Mapping.Entry::key)
                        .toList();
                String hint =
                        Wording.suggest(name, names, "Give it one under vars in " + SourceDirectory.PROJECT_FILE + ".");
                findings.add(
                        Rule.UNKNOWN_VARIABLE, at.position(), "The variable " + quote(name) + " has no value", hint);
            }
            return Scalar.broken(at);
        } else if (open.contains(name)) {
            return invalid(
                    at,
                    "The variable " + quote(name) + " refers to itself",
                    "Break the cycle in " + SourceDirectory.PROJECT_FILE + ".");
        }
        open.push(name);
        Node expanded = expand(value);
        open.pop();
        Node used = expanded.borrowed(Origin.Means.VARIABLE, name, at);
        // A finding about a single value points at its use, where the key says what was expected.
        return used instanceof Scalar ? used.withSpan(at.from(used.span().origin())) : used;
    }

    private Node invalid(Span at, String message, String hint) {
        findings.add(Rule.INVALID_VARIABLE, at.position(), message, hint);
        return Scalar.broken(at);
    }
}
