package dev.metaplan.dataworks.remote.git;

import dev.metaplan.dataworks.text.source.SourceDirectory;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.treewalk.TreeWalk;

/** Finds a project in a commit from before its folder or its source directory was moved. A project is known by its artifactId, as its ledger is. */
public record FormerPlace(Checkout checkout, RevCommit commit) {
    private static final String POM = "pom.xml";

    /** Empty if the commit has the source directory where it is now, or does not have the project. */
    public Optional<Checkout> of(String artifactId) {
        if (checkout.hasSourcesAt(commit)) {
            return Optional.empty();
        }
        List<Path> files = pomsAndProjectFiles();
        List<Path> poms = files.stream().filter(file -> file.endsWith(POM)).toList();
        return poms.stream()
                // A partial clone may lack other projects' POMs.
                .filter(pom -> !Files.exists(pom)
                        || Checkout.reading(() -> Files.isSameFile(
                                pom.resolveSibling(""), checkout.directory().project())))
                .filter(pom -> checkout.contentAt(commit, pom)
                        .map(FormerPlace::artifactIdIn)
                        .equals(Optional.of(artifactId)))
                .map(pom -> sourcesOf(pom.resolveSibling(""), files, poms))
                .flatMap(sources -> checkout.over(sources).stream())
                .filter(former -> former.hasSourcesAt(commit) && isLeft(former.directory()))
                .findFirst();
    }

    /** If the files are still there, they were copied, or this is another source directory of the same POM. */
    private static boolean isLeft(SourceDirectory former) {
        return former.read().isEmpty();
    }

    /** It is where the project file was, and without one it had today's name. */
    private SourceDirectory sourcesOf(Path project, List<Path> files, List<Path> poms) {
        List<Path> modules = poms.stream()
                .map(pom -> pom.resolveSibling(""))
                .filter(folder -> folder.startsWith(project) && !folder.equals(project))
                .toList();
        return SourceDirectory.of(
                project,
                files.stream()
                        .filter(file -> !file.endsWith(POM)
                                && file.startsWith(project)
                                && modules.stream().noneMatch(file::startsWith))
                        .min(Comparator.comparingInt(Path::getNameCount))
                        .map(file -> file.resolveSibling(""))
                        .orElseGet(() -> Path.of(checkout.directory().label())));
    }

    private List<Path> pomsAndProjectFiles() {
        return Checkout.reading(() -> {
            List<Path> found = new ArrayList<>();
            try (var walk = new TreeWalk(checkout.repository())) {
                walk.addTree(commit.getTree());
                walk.setRecursive(true);
                while (walk.next()) {
                    if (List.of(POM, SourceDirectory.PROJECT_FILE).contains(walk.getNameString())) {
                        inWorkTree(walk.getPathString()).ifPresent(found::add);
                    }
                }
            }
            return found;
        });
    }

    /** Empty for a name that this locale cannot spell, under which Maven could not have built the project. */
    private Optional<Path> inWorkTree(String name) {
        try {
            return Optional.of(checkout.workTree().resolve(name));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** Empty if the POM cannot be read. */
    private static String artifactIdIn(byte[] pom) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try {
            XMLStreamReader xml = factory.createXMLStreamReader(new ByteArrayInputStream(pom));
            for (int depth = 0; xml.hasNext(); xml.next()) {
                depth += xml.isStartElement() ? 1 : xml.isEndElement() ? -1 : 0;
                if (xml.isStartElement() && depth == 2 && xml.getLocalName().equals("artifactId")) {
                    return xml.getElementText().strip();
                }
            }
            return "";
        } catch (XMLStreamException e) {
            return "";
        }
    }
}
