package dev.metaplan.dataworks.analysis.load;

import dev.metaplan.dataworks.model.expand.Template;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.document.Blanks;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.ParsedFile;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.document.TreeCodec;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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

    /** The form for {@link #unpack}, which has no room for templates or findings. Empty if the file has any. */
    Optional<byte[]> pack() {
        if (!findings.isEmpty() || !unread.isEmpty() || !templates.isEmpty()) {
            return Optional.empty();
        }
        var out = new TreeCodec.Writer();
        out.number(declarations.size());
        for (Declaration declaration : declarations) {
            Optional<Draft> fixed = declaration.fixed();
            if (fixed.isPresent() && !fixed.get().findings().isEmpty()) {
                return Optional.empty();
            }
            out.number(Kinds.ALL.indexOf(declaration.kind()));
            out.node(declaration.environments());
            out.node(declaration.templates());
            out.number(declaration.expands() ? 1 : 0);
            out.node(declaration.source());
            fixed.ifPresent(draft -> out.node(draft.spec()));
        }
        return Optional.of(out.bytes());
    }

    /** Lists of columns stay packed until they are needed, and so take a tenth of the memory. */
    static DeclaredFile unpack(String path, byte[] bytes) {
        var in = new TreeCodec.Reader(path, bytes, 0);
        List<Declaration> declarations = new ArrayList<>();
        for (int left = in.number(); left > 0; left--) {
            Kind kind = Kinds.ALL.get(in.number());
            Node environments = in.node();
            Node templates = in.node();
            boolean expands = in.number() == 1;
            Node source = in.node();
            Optional<Draft> fixed = source.isAbsent()
                    ? Optional.of(new Draft(in.node().asMapping(), List.of(), Optional.empty()))
                    : Optional.empty();
            declarations.add(new Declaration(kind, environments, templates, expands, source, fixed));
        }
        return new DeclaredFile(declarations, List.of(), List.of(), List.of());
    }
}
