package dev.metaplan.dataworks.analysis.load;

import dev.metaplan.dataworks.model.kind.HoldsCredentials;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.SourceFile;
import dev.metaplan.dataworks.text.document.TreeCodec;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says which files the cache may hold, and gives them their form there. */
final class CachedFile {
    private CachedFile() {}

    /** Empty if a secret may be in it: in a value with a finding, in a template, in a forEach, or in a job that mentions one. */
    static Optional<byte[]> write(DeclaredFile file) {
        if (!file.findings().isEmpty()
                || !file.unread().isEmpty()
                || !file.templates().isEmpty()) {
            return Optional.empty();
        }
        var out = new TreeCodec.Writer();
        out.number(file.declarations().size());
        for (Declaration declaration : file.declarations()) {
            if (!isSafe(declaration)) {
                return Optional.empty();
            }
            out.number(Kinds.ALL.indexOf(declaration.kind()));
            out.node(declaration.environments());
            out.node(declaration.templates());
            out.number(declaration.expands() ? 1 : 0);
            out.node(declaration.source());
            if (declaration.fixed().isPresent()) {
                out.node(declaration.fixed().get().spec());
            }
        }
        return Optional.of(out.bytes());
    }

    /** Whether an item of a forEach is a secret shows only where it lands, which may be in a template of another file. */
    private static boolean isSafe(Declaration declaration) {
        return declaration.fixed().isPresent()
                ? declaration.fixed().get().findings().isEmpty()
                : declaration
                                .source()
                                .asMapping()
                                .getIgnoringCase(Keys.FOR_EACH)
                                .isAbsent()
                        && !Hidden.holdsSecret("", declaration.source())
                        && !(declaration.kind() instanceof HoldsCredentials && SecretText.mayBeIn(declaration.text()));
    }

    /** The same file with its columns packed, where it can be. They then take a tenth of the memory. */
    static DeclaredFile packed(SourceFile file) {
        DeclaredFile declared = DeclaredFile.of(file);
        return write(declared).map(bytes -> read(file.path(), bytes)).orElse(declared);
    }

    static DeclaredFile read(String path, byte[] bytes) {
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
