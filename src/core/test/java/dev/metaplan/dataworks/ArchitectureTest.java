package dev.metaplan.dataworks;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keeps the wings in order. */
class ArchitectureTest {
    private static final String ROOT = "dev.metaplan.dataworks.";
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.metaplan.dataworks");
    private static final List<String> WINGS =
            List.of("text", "sql", "remote", "model", "analysis", "deploy", "exchange", "goal");

    @Test
    void aWingUsesOnlyEarlierOnes() {
        for (int i = 0; i < WINGS.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(ROOT + WINGS.get(i) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(WINGS.subList(i + 1, WINGS.size()).stream()
                            .map(wing -> ROOT + wing + "..")
                            .toArray(String[]::new))
                    .check(ENGINE);
        }
    }

    @Test
    void packagesDoNotDependOnEachOtherInCircles() {
        slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(ENGINE);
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
}
