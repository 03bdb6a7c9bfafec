package dev.metaplan.dataworks.analysis.load;

import dev.metaplan.dataworks.model.expand.Template;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.ParsedFile;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.document.SourceFile;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import java.util.ArrayList;
import java.util.List;

/**
 * The declarations and templates in one file. They depend on nothing but its bytes.
 *
 * @param unread the text of whatever in it could not be understood
 */
record DeclaredFile(
        List<Declaration> declarations, List<Template> templates, List<Finding> findings, List<String> unread) {
    // A data file that was saved here by mistake need not be reported row by row.
    private static final int MOST_STRAY_DOCUMENTS = 100;

    static DeclaredFile of(SourceFile file) {
        ParsedFile parsed = ParsedFile.of(file);
        var findings = new Findings();
        findings.addAll(parsed.findings());
        List<Declaration> declarations = new ArrayList<>();
        List<Template> templates = new ArrayList<>();
        List<String> unread = new ArrayList<>(parsed.unparsed().isEmpty() ? List.of() : List.of(parsed.unparsed()));
        for (Node document : parsed.documents()) {
            Blanks.check(document, findings);
            for (Node item : document instanceof Sequence ? document.items() : List.of(document)) {
                Node resource = item instanceof Mapping mapping ? mapping.without("$schema") : item;
                if (resource.asMapping().getIgnoringCase(Keys.KIND).text().equalsIgnoreCase(Template.KIND)) {
                    templates.add(Template.read(resource.asMapping(), findings));
                } else if (!item.isEmpty() && unread.size() < MOST_STRAY_DOCUMENTS) {
                    Declaration.of(resource, findings)
                            .ifPresentOrElse(declarations::add, () -> unread.add(Json.write(resource)));
                }
            }
        }
        return new DeclaredFile(declarations, templates, findings.list(), unread);
    }
}
