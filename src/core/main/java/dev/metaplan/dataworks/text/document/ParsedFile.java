package dev.metaplan.dataworks.text.document;

import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.List;
import java.util.Optional;

/**
 * The documents of one file.
 *
 * @param unparsed the file's text if part of it could not be read, so that names in it are not reported as undeclared
 */
public record ParsedFile(List<Node> documents, List<Finding> findings, String unparsed) {
    public ParsedFile {
        documents = List.copyOf(documents);
    }

    public static ParsedFile of(SourceFile file) {
        var findings = new Findings();
        if (!file.problem().isEmpty()) {
            findings.add(
                    Rule.UNREADABLE_FILE,
                    Position.startOf(file.path()),
                    file.problem(),
                    "Keep a readable, ordinary file here, or remove it.");
        } else if (file.isMisnamed()) {
            findings.add(
                    Rule.MISNAMED_FILE,
                    Position.startOf(file.path()),
                    "This file is not read, because its name does not end in .yaml, .yml or .json",
                    "Rename it. To keep it out of the project, end its name in .disabled or move it elsewhere.");
        } else if (file.content().length > Limits.FILE_BYTES) {
            findings.add(
                    Rule.LIMIT_EXCEEDED,
                    Position.startOf(file.path()),
                    "The file is larger than the limit of 16 MB",
                    "Split it into several files.");
        } else if (!file.isAppleDouble()) {
            return parse(file);
        }
        return new ParsedFile(List.of(), findings.list(), "");
    }

    private static ParsedFile parse(SourceFile file) {
        String text = file.text();
        // Decoding marks each bad byte with U+FFFD, so most files need no closer look.
        Optional<Position> badByte =
                text.indexOf('\uFFFD') < 0 && text.indexOf('\0') < 0 ? Optional.empty() : file.firstBadByte();
        if (badByte.isPresent()) {
            var findings = new Findings();
            findings.add(
                    Rule.NOT_UTF8,
                    badByte.get(),
                    "The file is not UTF-8",
                    "Save it as UTF-8. It may now be GBK, UTF-16 or a Windows code page.");
            return new ParsedFile(List.of(), findings.list(), text.replace("\0", ""));
        }
        return file.isJson() ? JsonReader.file(file.path(), text) : YamlReader.file(file.path(), text);
    }
}
