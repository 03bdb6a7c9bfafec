package dev.metaplan.dataworks;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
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
            "model",
            "compare",
            "api",
            "remote",
            "kind",
            "kinds",
            "load",
            "change",
            "git",
            "ledger",
            "diff",
            "plan",
            "deploy",
            "report",
            "importing",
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

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> ROOT + name + "..").toArray(String[]::new);
    }
}
