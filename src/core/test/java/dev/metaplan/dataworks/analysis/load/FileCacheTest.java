package dev.metaplan.dataworks.analysis.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.remote.api.Workers;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileCacheTest {
    private static final SourceDirectory ROOT = new SourceDirectory(Path.of(""), "");
    private static final SourceFile TYPE =
            SourceFile.of("a.yaml", "{kind: EntityType, name: &n api, displayName: 接口 😀, description: *n}");

    @TempDir
    Path folder;

    /** Whether any of the files came from the cache, which shows in that they are loaded anew once it is distrusted. */
    @SuppressWarnings("ReferenceEquality")
    private boolean hits(String build, SourceFile... files) {
        var workspace = new Workspace();
        workspace.useCache(folder, "shop", build);
        Project project = workspace.load(ROOT, List.of(files), "");
        assertThat(project.findings())
                .isEqualTo(new Workspace().load(ROOT, List.of(files), "").findings());
        workspace.distrustCache();
        return workspace.load(ROOT, List.of(files), "") != project;
    }

    private List<File> packs() {
        return List.of(folder.toFile().listFiles());
    }

    @Test
    void theKeysAreTheBytesAndTheBuild() {
        assertThat(hits("1", TYPE)).isFalse();
        assertThat(hits("1", TYPE)).isTrue();
        assertThat(hits("1", SourceFile.of("moved.yml", TYPE.text()))).isTrue();
        assertThat(hits("1", SourceFile.of("a.json", TYPE.text()))).isFalse();
        assertThat(hits("1", TYPE.withText(TYPE.text() + " "))).isFalse();
        assertThat(hits("2", TYPE)).isFalse();
    }

    @Test
    void aFewNewFilesAmongManyAreParsedAgainAndMoreAreKept() {
        SourceFile[] files = IntStream.range(0, 203)
                .mapToObj(i -> TYPE.withText(TYPE.text().replace("api", "api" + i)))
                .toArray(SourceFile[]::new);
        hits("1", Arrays.copyOf(files, 200));

        hits("1", Arrays.copyOf(files, 202));
        assertThat(hits("1", files[201])).isFalse();

        hits("1", files);
        assertThat(hits("1", files[201])).isTrue();
    }

    @Test
    void everyValueComesBackWithItsSpan() {
        List<SourceFile> files = Stream.concat(
                        Stream.of(TYPE),
                        new SourceDirectory(Path.of("../../example-project/src/main/dataworks"), "").read().stream())
                .toList();
        int kept = 0;
        for (SourceFile file : files) {
            DeclaredFile declared = DeclaredFile.of(file);
            Optional<byte[]> bytes = declared.pack();
            if (bytes.isPresent()) {
                DeclaredFile read = DeclaredFile.unpack(file.path(), bytes.get());
                // The comparison of fields would not unpack the lists.
                read.declarations().forEach(Declaration::text);
                assertThat(read)
                        .usingRecursiveComparison()
                        .ignoringFieldsMatchingRegexes(".*index", ".*kind", ".*unpack")
                        .isEqualTo(declared);
                kept++;
            }
        }
        assertThat(kept).isGreaterThan(15);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{kind: EntityType, name: a, displayName: A, description: 'mysql://root:hunter2@db/x'}",
                "{kind: EntityType, name: a, displayName: '${var.x}', description: 'token=hunter2hunter2'}",
                "{kind: DIJob, name: '${var.x}', alarmRules: [{notificationSettings: {notificationReceivers: [{receiverType: DingToken, receiverValues: hunter2}]}}]}",
                "{kind: DIJob, name: a, jobSettings: {runtimeSettings: [{name: dst.kafka.password, value: hunter2}]}}",
                "{kind: EntityType, name: a, displayName: A, description: 密码：hunter2x}",
                "{kind: DIJob, template: alarmed, forEach: {to: [hunter2]}, name: a}",
                "{kind: EntityType, forEach: {s: [{db: a, p: hunter2}]}, name: '${each.s.db}', description: 'mysql://root:${each.s.p}@db'}",
                "{kind: Template, name: a, values: {receiverValues: hunter2}}",
                "{kind: EntityType, name: a, displayName: A, hunter2: [}",
                "{kind: EntityType, name: a, displayName: A} # hunter2"
            })
    void noSecretIsStored(String text) throws IOException {
        hits("1", TYPE, SourceFile.of("b.yaml", text));
        assertThat(new String(Files.readAllBytes(packs().get(0).toPath()), UTF_8))
                .contains("api")
                .doesNotContain("hunter2");
    }

    @Test
    void anyDamageIsAMissAndIsMended() throws IOException {
        hits("1", TYPE);
        Path pack = packs().get(0).toPath();
        byte[] sound = Files.readAllBytes(pack);
        for (int i = 0; i < sound.length; i += 3) {
            byte[] damaged = Arrays.copyOf(sound, i % 2 == 0 ? i : sound.length);
            if (i % 2 == 1) {
                damaged[i] ^= 1;
            }
            Files.write(pack, damaged);
            assertThat(hits("1", TYPE)).isFalse();
        }
        assertThat(hits("1", TYPE)).isTrue();
    }

    @Test
    void aFolderThatCannotBeWrittenIsAMiss() throws IOException {
        folder = Files.createFile(folder.resolve("file"));
        assertThat(List.of(hits("1", TYPE), hits("1", TYPE))).containsOnly(false);
    }

    @Test
    void oldEntriesAndOldPacksGoAndOtherFilesStay() throws IOException {
        Path old = folder.resolve(UUID.randomUUID() + ".pack");
        try (var sparse = new RandomAccessFile(old.toFile(), "rw")) {
            sparse.setLength(600L << 20);
        }
        Files.setLastModifiedTime(old, FileTime.fromMillis(1000));
        Files.setLastModifiedTime(Files.createFile(folder.resolve("mine.pack")), FileTime.fromMillis(0));
        IntStream.range(0, 150).forEach(i -> hits("1", TYPE.withText(TYPE.text() + " # " + i)));
        assertThat(packs())
                .hasSize(2)
                .contains(folder.resolve("mine.pack").toFile())
                .doesNotContain(old.toFile());
        assertThat(hits("1", TYPE.withText(TYPE.text() + " # 148"))).isTrue();
        assertThat(hits("1", TYPE.withText(TYPE.text() + " # 0"))).isFalse();
    }

    @Test
    void parallelBuildsLeaveOneSoundPack() {
        new Workers(8)
                .map(IntStream.range(0, 64).boxed().toList(), i -> hits("1", TYPE, SourceFile.of("b.yaml", "# " + i)));
        assertThat(packs()).hasSize(1);
        assertThat(hits("1", TYPE)).isTrue();
    }

    @Test
    void theBaseOfADiffDoesNotRewriteThePack() throws IOException {
        var workspace = new Workspace();
        workspace.useCache(folder, "shop", "1");
        workspace.load(ROOT, List.of(TYPE), "");
        byte[] written = Files.readAllBytes(packs().get(0).toPath());
        workspace.loadPast(ROOT, List.of(TYPE.withText(TYPE.text() + " # before")), "");
        assertThat(packs().get(0)).hasBinaryContent(written);
    }

    @Test
    void aDeployStartsAfreshOnlyIfSomethingCameFromTheCache() {
        for (boolean warm : List.of(false, true)) {
            var workspace = new Workspace();
            workspace.useCache(folder, "shop", "1");
            Project project = workspace.load(ROOT, List.of(TYPE), "");
            workspace.distrustCache();
            Project deployed = workspace.load(ROOT, List.of(TYPE), "");
            if (warm) {
                assertThat(deployed).isNotSameAs(project);
            } else {
                assertThat(deployed).isSameAs(project);
            }
        }
    }
}
