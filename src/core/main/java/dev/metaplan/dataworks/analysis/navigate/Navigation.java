package dev.metaplan.dataworks.analysis.navigate;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Mention;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.secret.SecretText;
import dev.metaplan.dataworks.text.source.Lines;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The ways between the uses of a name and its declaration. */
public record Navigation(Names names) {
    private static final int MOST_SYMBOLS = 1000;

    /** A resource, and where its name is written. */
    public record Symbol(String name, Address address, Position at) {}

    public List<Position> definitions(Position cursor) {
        return ordered(names.at(cursor).stream().flatMap(this::declarations));
    }

    private Stream<Position> declarations(Mention mention) {
        if (mention.target() instanceof Mention.Placed placed) {
            return Stream.of(placed.declaration());
        }
        Asset asset = Names.asset(mention).orElseThrow();
        List<Position> declared = names.estates().stream()
                .flatMap(estate -> asset.resource(estate).stream())
                .map(resource -> asset.isWhole()
                        ? Kinds.nameOf(resource)
                        : new TableSpec(resource.spec())
                                .columns()
                                .namedInAnyCase(asset.column())
                                .name()
                                .at())
                .toList();
        var table = new Mention.Addressed(asset.holder(), "");
        // A table that no file declares may be created by a task.
        return !declared.isEmpty() ? declared.stream() : search(mention, table, Mention.Role.DECLARATION);
    }

    public List<Position> references(Position cursor, boolean withDeclarations) {
        List<Mention> here = names.at(cursor).stream()
                .filter(mention -> mention.role() != Mention.Role.COMPUTED)
                .toList();
        // What a declaration itself names, such as the table of an annotation, is not what is asked for.
        List<Mention> asked = here.stream()
                .filter(mention -> mention.role() == Mention.Role.DECLARATION
                        || here.stream().noneMatch(other -> other.role() == Mention.Role.DECLARATION))
                .toList();
        return ordered(asked.stream()
                .flatMap(mention -> Stream.of(
                                withDeclarations ? declarations(mention) : Stream.<Position>empty(),
                                search(mention, mention.target(), Mention.Role.USE),
                                edges(mention)
                                        .filter(edge -> edge.names().isPresent())
                                        .map(Edge::at))
                        .flatMap(places -> places)));
    }

    /**
     * Reads each file that may name the same thing. The graph and the estate know those that build its name from
     * parameters. Any other must spell it out, and may still move no data.
     */
    private Stream<Position> search(Mention mention, Mention.Target target, Mention.Role role) {
        Set<String> known = new HashSet<>(Set.of(mention.at().file()));
        edges(mention).forEach(edge -> known.add(edge.at().file()));
        Names.asset(mention)
                .ifPresent(asset -> names.estates()
                        .forEach(estate -> asset.resource(estate).stream()
                                .flatMap(resource -> Stream.concat(
                                        Stream.of(resource), Kinds.dependents(estate, resource.address()).stream()))
                                .forEach(user -> known.add(user.spec().at().file()))));
        String word = Names.asset(mention)
                .map(asset -> asset.resource(names.estateOf(asset))
                        .map(resource -> nameOf(resource.address()))
                        .orElseGet(asset::tableName))
                .orElseGet(() -> written(mention.at()))
                .toLowerCase(Locale.ROOT);
        return names.project().files().parallelStream()
                .filter(file -> known.contains(file.path())
                        || file.text().toLowerCase(Locale.ROOT).contains(word))
                .flatMap(file -> names.read(file, Integer.MAX_VALUE).list().stream())
                .filter(found -> found.role() == role && found.target().equals(target))
                .map(Mention::at)
                .toList()
                .stream();
    }

    /** It need not be the end of the address. */
    private static String nameOf(Address address) {
        return Kinds.of(address)
                .identityOf(address)
                .get(Keys.NAME)
                .or(Scalar.of(address.name()))
                .text();
    }

    private String written(Position at) {
        return new Lines(names.project().file(at.file()).map(SourceFile::text).orElse(""))
                .slice(at.line(), at.column(), at.endLine(), at.endColumn())
                .replaceAll("^[\"']|[\"']$", "");
    }

    private Stream<Edge> edges(Mention mention) {
        return Names.asset(mention).stream()
                .flatMap(asset -> names.estates().stream()
                        .flatMap(estate -> Stream.concat(
                                names.graph(estate).leaving(asset).stream()
                                        .filter(edge ->
                                                !edge.forward(asset, estate).isEmpty()),
                                names.graph(estate).arriving(asset).stream()
                                        .filter(edge ->
                                                !edge.backward(asset, estate).isEmpty()))));
    }

    private static List<Position> ordered(Stream<Position> places) {
        return places.filter(at -> !at.equals(Position.NONE))
                .distinct()
                .sorted()
                .toList();
    }

    /** The best matches first. A query with a slash or a dot is matched against the whole address. */
    public List<Symbol> symbols(String query) {
        String wanted = query.strip().replace('.', '/');
        Map<Address, Resource> all = new TreeMap<>();
        names.estates()
                .forEach(estate -> estate.all().forEach(resource -> all.putIfAbsent(resource.address(), resource)));
        Function<Address, String> name = wanted.contains("/") ? Address::toString : Navigation::nameOf;
        return Matching.best(
                        wanted,
                        all.values().stream(),
                        resource -> name.apply(resource.address()).replace('.', '/'))
                .limit(MOST_SYMBOLS)
                .map(resource -> new Symbol(nameOf(resource.address()), resource.address(), Kinds.nameOf(resource)))
                .filter(symbol ->
                        SecretText.find("", symbol.address().toString()).isEmpty())
                .toList();
    }
}
