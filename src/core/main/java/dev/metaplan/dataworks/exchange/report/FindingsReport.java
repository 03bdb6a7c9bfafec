package dev.metaplan.dataworks.exchange.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Findings for programs: our own JSON, SARIF 2.1.0, GitLab Code Quality, and GitHub Actions annotations.
 *
 * @param inRepository turns a path relative to the project into one relative to the repository, which code hosts need
 */
public record FindingsReport(List<Finding> findings, UnaryOperator<String> inRepository) {
    private static final Pattern LINK_TEXT = Pattern.compile("\\[[^\\[]*](?=\\()");

    public Mapping json() {
        return JsonReport.VERSIONED.with(
                "findings",
                Sequence.of(findings.stream().map(FindingsReport::json).toList()));
    }

    /** An address that is not known is written as null. */
    private static Mapping json(Finding finding) {
        Position at = finding.at();
        Map<String, Node> json = new LinkedHashMap<>();
        json.put("rule", Scalar.of(finding.rule().id()));
        json.put("severity", Scalar.of(Wording.word(finding.severity())));
        json.put("message", Scalar.of(finding.message()));
        json.put("hint", Scalar.of(finding.hint()));
        String address = finding.address();
        json.put("address", address == null ? Scalar.ABSENT : Scalar.of(SecretText.masked(address)));
        json.put("file", Scalar.of(at.file()));
        json.put("line", Scalar.of(at.line()));
        json.put("column", Scalar.of(at.column()));
        json.put("endLine", Scalar.of(at.endLine()));
        json.put("endColumn", Scalar.of(at.endColumn()));
        List<String> addresses =
                finding.addresses().stream().map(SecretText::masked).toList();
        return Mapping.of(json).with("addresses", ifAny(addresses)).with("environments", ifAny(finding.environments()));
    }

    private static Node ifAny(List<String> texts) {
        return texts.isEmpty() ? Scalar.ABSENT : Sequence.ofTexts(texts);
    }

    public Mapping sarif() {
        List<Mapping> rules = findings.stream()
                .map(Finding::rule)
                .distinct()
                .sorted()
                .map(rule -> Mapping.empty()
                        .with("id", rule.id())
                        .with("shortDescription", Mapping.of("text", Scalar.of(rule.description()))))
                .toList();
        Mapping driver = Mapping.empty().with("name", "dataworks-maven-plugin").with("rules", Sequence.of(rules));
        List<Mapping> results = findings.stream().map(this::sarifResult).toList();
        Mapping run = Mapping.of("tool", Mapping.of("driver", driver))
                .with("columnKind", "unicodeCodePoints")
                .with("results", Sequence.of(results));
        return Mapping.empty()
                .with("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .with("version", "2.1.0")
                .with("runs", Sequence.of(List.of(run)));
    }

    private Mapping sarifResult(Finding finding) {
        String uri = Arrays.stream(path(finding).split("/", -1))
                .map(segment -> URLEncoder.encode(segment, UTF_8).replace("+", "%20"))
                .collect(joining("/"));
        Position at = finding.at();
        Mapping region = Mapping.of("startLine", Scalar.of(at.line()))
                .with("startColumn", Scalar.of(at.column()))
                .with("endLine", Scalar.of(at.endLine()))
                .with("endColumn", Scalar.of(at.endColumn()));
        Mapping location = Mapping.of("artifactLocation", Mapping.of("uri", Scalar.of(uri)))
                .with("region", region);
        // Braces make placeholders. Square brackets need a backslash only where a user's text would become a link.
        String message = LINK_TEXT
                .matcher(text(finding))
                .replaceAll(link -> Matcher.quoteReplacement(link.group().replaceAll("[\\[\\]\\\\]", "\\\\$0")))
                .replaceAll("[{}]", "$0$0");
        return Mapping.empty()
                .with("ruleId", finding.rule().id())
                .with("level", named(finding, "error", "warning", "note"))
                .with("message", Mapping.of("text", Scalar.of(message)))
                .with("locations", Sequence.of(List.of(Mapping.of("physicalLocation", location))));
    }

    public Sequence codeQuality() {
        Map<String, Integer> seen = new HashMap<>();
        return Sequence.of(
                findings.stream().map(finding -> codeQuality(finding, seen)).toList());
    }

    /** A fingerprint leaves out the line, so that a finding stays the same when lines move. */
    private Mapping codeQuality(Finding finding, Map<String, Integer> seen) {
        String words = finding.message().replaceAll("[0-9]+", "");
        String identity =
                String.join("\n", finding.rule().id(), path(finding), String.valueOf(finding.address()), words);
        UUID fingerprint = UUID.nameUUIDFromBytes((identity + seen.merge(identity, 1, Integer::sum)).getBytes(UTF_8));
        Position at = finding.at();
        Mapping lines = Mapping.of("begin", Scalar.of(at.line())).with("end", Scalar.of(at.endLine()));
        return Mapping.empty()
                .with("description", text(finding))
                .with("check_name", finding.rule().id())
                .with("fingerprint", fingerprint.toString())
                .with("severity", named(finding, "major", "minor", "info"))
                .with("location", Mapping.of("path", Scalar.of(path(finding))).with("lines", lines));
    }

    public List<String> workflowCommands() {
        return findings.stream().map(this::workflowCommand).toList();
    }

    /** GitHub takes columns only for an annotation within one line. */
    private String workflowCommand(Finding finding) {
        Position at = finding.at();
        String file = commandData(path(finding)).replace(":", "%3A").replace(",", "%2C");
        String columns = at.line() == at.endLine() ? ",col=" + at.column() + ",endColumn=" + at.endColumn() : "";
        return "::" + named(finding, "error", "warning", "notice") + " file=" + file + ",line=" + at.line()
                + ",endLine=" + at.endLine() + columns + ",title="
                + finding.rule().id() + "::" + commandData(text(finding));
    }

    private static String commandData(String text) {
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }

    private String path(Finding finding) {
        return inRepository.apply(finding.at().file());
    }

    private static String text(Finding finding) {
        return finding.message() + ". " + finding.hint();
    }

    private static String named(Finding finding, String error, String warning, String info) {
        return switch (finding.severity()) {
            case ERROR -> error;
            case WARNING -> warning;
            case INFO -> info;
        };
    }
}
