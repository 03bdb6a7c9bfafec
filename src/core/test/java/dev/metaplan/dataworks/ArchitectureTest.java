package dev.metaplan.dataworks;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.View;
import dev.metaplan.dataworks.testing.Playground;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the code in its shape. Each check is also given a planted breach, so that none can pass by matching nothing. */
class ArchitectureTest {
    private static final String ROOT = "dev.metaplan.dataworks.";
    private static final Path SOURCES = Path.of("main/java/dev/metaplan/dataworks");
    private static final Path CLASSES = locationOf(Kind.class);
    // JGit's classes lie beside ours.
    private static final JavaClasses ENGINE = new ClassFileImporter().importPath(CLASSES.resolve("dev"));

    /** A wing may use only those before it. */
    private static final List<String> WINGS =
            List.of("text", "sql", "remote", "model", "analysis", "deploy", "exchange", "goal");

    private static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> ROOT + name + "..").toArray(String[]::new);
    }

    /** Each rule, with the package and the source of classes that break it. */
    static Stream<Arguments> rules() {
        Stream<Arguments> order = IntStream.range(0, WINGS.size() - 1)
                .mapToObj(i -> Arguments.of(
                        noClasses()
                                .that()
                                .resideInAPackage(ROOT + WINGS.get(i) + "..")
                                .should()
                                .dependOnClassesThat()
                                .resideInAnyPackage(packages(WINGS.subList(i + 1, WINGS.size()))),
                        WINGS.get(i),
                        "class Planted { " + publicClassIn(WINGS.get(i + 1)) + " used; }"));
        return Stream.concat(
                order,
                Stream.of(
                        Arguments.of(
                                classes().should().resideInAnyPackage(packages(WINGS)), "stray", "class Planted {}"),
                        Arguments.of(
                                noClasses()
                                        .that()
                                        .resideOutsideOfPackages(ROOT + "model.kind..", ROOT + "model.registry")
                                        .should()
                                        .dependOnClassesThat(JavaClass.Predicates.assignableTo(Kind.class)
                                                .and(JavaClass.Predicates.resideOutsideOfPackage(ROOT + "model.kind"))),
                                "analysis",
                                "class Planted { " + ROOT + "model.kind.table.TableKind named; }"),
                        Arguments.of(
                                noClasses()
                                        .that()
                                        .resideOutsideOfPackage(ROOT + "goal..")
                                        .should()
                                        .dependOnClassesThat()
                                        .resideInAPackage(ROOT + "emulator.."),
                                "deploy",
                                "class Planted { " + ROOT + "emulator.Emulator used; }"),
                        Arguments.of(
                                noClasses()
                                        .that()
                                        .haveNameNotMatching(".*\\.(SignedTransport|CredentialChain).*")
                                        .should()
                                        .dependOnClassesThat()
                                        .resideInAPackage("com.aliyun.."),
                                "remote",
                                "class Planted { com.aliyun.credentials.Client used; }"),
                        Arguments.of(
                                classes().that().implement(View.class).should().resideInAPackage(ROOT + "model.spec"),
                                "analysis",
                                "abstract class Planted implements " + View.class.getName() + " {}")));
    }

    private static String publicClassIn(String wing) {
        return ENGINE.stream()
                .filter(type -> type.getName().startsWith(ROOT + wing + ".")
                        && type.isTopLevelClass()
                        && type.getModifiers().contains(JavaModifier.PUBLIC))
                .map(JavaClass::getName)
                .sorted()
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("rules")
    void aRuleHoldsAndSeesABreach(ArchRule rule, String where, String breach, @TempDir Path folder) {
        rule.check(ENGINE);

        assertThat(rule.evaluate(compiled(folder, Map.of(where, breach))).hasViolation())
                .isTrue();
    }

    @Test
    void packagesDoNotDependOnEachOtherInCircles(@TempDir Path folder) {
        ArchRule rule = slices().matching(ROOT + "(**)").should().beFreeOfCycles();
        String using = "public class Planted { " + ROOT + "%s.Planted used; }";

        rule.check(ENGINE);

        assertThat(rule.evaluate(compiled(
                                folder,
                                Map.of("text.a", using.formatted("text.b"), "text.b", using.formatted("text.a"))))
                        .hasViolation())
                .isTrue();
    }

    private static JavaClasses compiled(Path folder, Map<String, String> sourceByPackage) {
        String classPath = Stream.of(Kind.class, Emulator.class, com.aliyun.credentials.Client.class)
                .map(type -> locationOf(type).toString())
                .collect(joining(File.pathSeparator));
        List<String> arguments =
                new ArrayList<>(List.of("-proc:none", "-nowarn", "-cp", classPath, "-d", folder.toString()));
        sourceByPackage.forEach((name, source) -> {
            Path file = folder.resolve(name).resolve("Planted.java");
            Invocation.write(file, "package " + ROOT + name + "; " + source);
            arguments.add(file.toString());
        });
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        return new ClassFileImporter().importPath(folder);
    }

    /** The compiler copies a constant into its users, so only the source shows who names a kind by its prefix. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "address.prefix().equals(Catalog.TABLE)",
                "estate.all(JobKind.PREFIX)",
                "new Address(\"lineage\", name)",
                "prefix.equals(\"job\")",
                "Kinds.named(\"Table\")",
                "import static dev.metaplan.dataworks.model.kind.catalog.Catalog.DATABASE;"
            })
    void noKindIsNamedOutsideItsPackage(String breach) {
        String prefixes = String.join("|", Kinds.prefixes());
        Pattern naming = Pattern.compile(
                "Catalog\\.(ENTITY_TYPE|CUSTOM_ATTRIBUTE|ENTITY|DATABASE|TABLE|ANNOTATION)\\b|\\wKind\\.PREFIX"
                        + "|(Address\\(|Address\\.of\\(|prefix(\\(\\))?\\.equals\\(|\\.all\\(|\\.managed\\()\\s*\"("
                        + prefixes + ")\""
                        + "|Kinds\\.named\\(\"");

        assertThat(linesOutside(
                        List.of("model/kind"), line -> naming.matcher(line).find()))
                .isEmpty();
        assertThat(breach).containsPattern(naming);
    }

    /** Reports, the ledger and the project file have keys of their own. */
    @Test
    void aKeyThatAViewHasIsNotSpeltAgain() {
        Set<String> keys = Pattern.compile("String \\w+ = \"(\\w+)\"")
                .matcher(Playground.textBelow(SOURCES.resolve("model/spec")))
                .results()
                .map(key -> key.group(1))
                .collect(toSet());
        Pattern use = Pattern.compile(
                "\\.(?:get|text|find|with|without|update|touches|isUnder|of|required|flag)\\(\\s*\"(\\w+)\"");
        Predicate<String> spells = line -> use.matcher(line).results().anyMatch(key -> keys.contains(key.group(1)));

        assertThat(linesOutside(
                        List.of(
                                "text",
                                "sql",
                                "remote",
                                "goal",
                                "model/expand",
                                "analysis/load",
                                "analysis/settings",
                                "analysis/flow",
                                "deploy/plan",
                                "deploy/doctor",
                                "exchange/report",
                                "exchange/edit",
                                "exchange/dictionary"),
                        spells))
                .isEmpty();
        assertThat(spells).accepts("spec.get(\"columns\")", "job.without(\"tableMappings\")");
    }

    private static List<String> linesOutside(List<String> folders, Predicate<String> wanted) {
        List<Path> files = Playground.io(() -> {
            try (Stream<Path> all = Files.walk(SOURCES)) {
                return all.filter(Files::isRegularFile)
                        .filter(file -> folders.stream().noneMatch(SOURCES.relativize(file)::startsWith))
                        .toList();
            }
        });
        assertThat(files).isNotEmpty();
        return files.stream()
                .flatMap(file -> Playground.io(() -> Files.readAllLines(file)).stream()
                        .filter(wanted)
                        .map(line -> file.getFileName() + ": " + line.strip()))
                .toList();
    }
}
