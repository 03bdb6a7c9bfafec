package dev.metaplan.dataworks;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.metaplan.dataworks.check.EstateCheck;
import dev.metaplan.dataworks.spec.View;
import dev.metaplan.dataworks.testing.Playground;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Keeps data flowing one way through the packages. */
class ArchitectureTest {
    private static final String ROOT = "dev.metaplan.dataworks.";
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.metaplan.dataworks");

    /** A package may use only those before it. */
    private static final List<String> ORDER = List.of(
            "secret",
            "finding",
            "document",
            "schema",
            "spec",
            "model",
            "compare",
            "api",
            "remote",
            "kind",
            "registry",
            "flow",
            "check",
            "expand",
            "load",
            "edit",
            "change",
            "git",
            "ledger",
            "diff",
            "plan",
            "deploy",
            "report",
            "sql",
            "importing",
            "sheet",
            "dictionary",
            "doctor",
            "goal");

    @Test
    void packagesUseOnlyEarlierOnes() {
        for (int i = 0; i < ORDER.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(ROOT + ORDER.get(i) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(ORDER.subList(i + 1, ORDER.size())))
                    .allowEmptyShould(true)
                    .check(ENGINE);
        }
        classes()
                .that()
                .resideOutsideOfPackage(ROOT + "emulator..")
                .should()
                .resideInAnyPackage(packages(ORDER))
                .check(ENGINE);
    }

    @Test
    void kindsDoNotDependOnEachOtherInCircles() {
        slices().matching(ROOT + "kind.(**)").should().beFreeOfCycles().check(ENGINE);
    }

    @Test
    void theEmulatorSharesNoClassWithTheClient() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + "emulator..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(ORDER))
                .orShould()
                .dependOnClassesThat()
                .resideInAPackage("com.aliyun..")
                .check(ENGINE);
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + "emulator..", ROOT + "goal..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(ROOT + "emulator..")
                .check(ENGINE);
    }

    @Test
    void onlyTheTransportLoadsTheSdk() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.(SignedTransport|CredentialChain).*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.aliyun..")
                .check(ENGINE);
    }

    @Test
    void aKindIsReachedThroughItsRolesAndChecksStandApartFromIt() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(List.of("change", "ledger", "deploy", "report")))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(ROOT + "kind.*")
                .check(ENGINE);
        classes()
                .that()
                .implement(EstateCheck.class)
                .should()
                .resideInAPackage(ROOT + "check")
                .check(ENGINE);
        classes()
                .that()
                .implement(View.class)
                .should()
                .resideInAPackage(ROOT + "spec")
                .check(ENGINE);
    }

    /** Reports, the ledger and the project file have keys of their own. */
    @Test
    void aKeyThatAViewHasIsNotSpeltAgain() throws IOException {
        Path main = Path.of("main/java/dev/metaplan/dataworks");
        Set<String> keys = Pattern.compile("String \\w+ = \"(\\w+)\"")
                .matcher(Playground.textBelow(main.resolve("spec")))
                .results()
                .map(key -> key.group(1))
                .collect(toSet());
        assertThat(keys).contains("columns", "tableMappings");
        Pattern use = Pattern.compile(
                "\\.(?:get|text|find|with|without|update|touches|isUnder|of|required|flag)\\(\\s*\"(\\w+)\"");
        for (String name : List.of("model", "kind", "check", "change", "diff", "deploy", "sql", "importing")) {
            assertThat(use.matcher(Playground.textBelow(main.resolve(name)))
                            .results()
                            .map(key -> key.group(1))
                            .filter(keys::contains))
                    .as(name)
                    .isEmpty();
        }
    }

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> ROOT + name + "..").toArray(String[]::new);
    }
}
