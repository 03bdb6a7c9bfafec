package dev.metaplan.dataworks.lsp;

import dev.metaplan.dataworks.analysis.navigate.Completion;
import dev.metaplan.dataworks.analysis.navigate.Correction;
import dev.metaplan.dataworks.analysis.navigate.Description;
import dev.metaplan.dataworks.analysis.navigate.Names;
import dev.metaplan.dataworks.analysis.navigate.Navigation;
import dev.metaplan.dataworks.exchange.report.Markdown;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.source.Lines;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;

/** The messages about one file. A file that is no part of the project gets empty answers. */
record Documents(Supplier<Session> session) implements TextDocumentService {
    /** What is known once the editor has introduced itself. */
    record Session(Worker worker, Locations locations, boolean markdown) {}

    private Optional<String> path(String uri) {
        return session.get().locations().path(uri);
    }

    private Worker worker() {
        return session.get().worker();
    }

    @Override
    public void didOpen(DidOpenTextDocumentParams event) {
        TextDocumentItem file = event.getTextDocument();
        path(file.getUri()).ifPresent(path -> worker().edit(path, file.getVersion(), file.getText()));
    }

    @Override
    public void didChange(DidChangeTextDocumentParams event) {
        VersionedTextDocumentIdentifier file = event.getTextDocument();
        path(file.getUri())
                .ifPresent(path -> event.getContentChanges()
                        .forEach(whole -> worker().edit(path, file.getVersion(), whole.getText())));
    }

    @Override
    public void didClose(DidCloseTextDocumentParams event) {
        path(event.getTextDocument().getUri()).ifPresent(worker()::close);
    }

    /** The text is known already. */
    @Override
    public void didSave(DidSaveTextDocumentParams event) {}

    private <T> CompletableFuture<T> ask(
            TextDocumentIdentifier document, BiFunction<Names, Optional<SourceFile>, T> question) {
        Optional<String> path = path(document.getUri());
        return worker().ask(names -> question.apply(names, path.flatMap(names.project()::file)));
    }

    private <T> CompletableFuture<T> places(
            TextDocumentPositionParams request,
            BiFunction<Navigation, Position, List<Position>> question,
            Function<List<Location>, T> form) {
        Locations locations = session.get().locations();
        return ask(request.getTextDocument(), (names, file) -> {
            List<Position> found = file.map(text -> Locations.cursor(text, request.getPosition()))
                    .map(cursor -> question.apply(new Navigation(names), cursor))
                    .orElse(List.of());
            return form.apply(
                    found.stream().flatMap(locations.in(names.project())).toList());
        });
    }

    @Override
    public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>> definition(
            DefinitionParams request) {
        return places(request, Navigation::definitions, Either::forLeft);
    }

    @Override
    public CompletableFuture<List<? extends Location>> references(ReferenceParams request) {
        return places(
                request,
                (navigation, cursor) ->
                        navigation.references(cursor, request.getContext().isIncludeDeclaration()),
                found -> found);
    }

    /** All of it is one block of code, in which no link, image or HTML has any effect. */
    @Override
    public CompletableFuture<Hover> hover(HoverParams request) {
        boolean markdown = session.get().markdown();
        return ask(
                request.getTextDocument(),
                (names, file) -> file.flatMap(found -> hover(request, found, names, markdown))
                        .orElse(null));
    }

    private static Optional<Hover> hover(HoverParams request, SourceFile file, Names names, boolean markdown) {
        return Description.at(Locations.cursor(file, request.getPosition()), names)
                .map(described -> {
                    String text = markdown
                            ? Markdown.block("text", described.lines()).strip()
                            : String.join("\n", described.lines());
                    var content = new MarkupContent(markdown ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT, text);
                    return new Hover(content, Locations.range(described.at(), new Lines(file.text())));
                });
    }

    @Override
    public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(CompletionParams request) {
        return worker().askAtOnce(path(request.getTextDocument().getUri()).orElse(""), (names, file) -> {
            List<CompletionItem> items = new ArrayList<>();
            file.ifPresent(found -> {
                var lines = new Lines(found.text());
                Completion.at(Locations.cursor(found, request.getPosition()), found, names)
                        .forEach(completion -> items.add(item(completion, items.size(), lines)));
            });
            return Either.forRight(new CompletionList(items.size() == Completion.MOST, items));
        });
    }

    private static CompletionItem item(Completion completion, int rank, Lines lines) {
        var item = new CompletionItem(Wording.oneLine(completion.option().text()));
        item.setKind(
                switch (completion.option().sort()) {
                    case KEY -> CompletionItemKind.Property;
                    case VALUE -> CompletionItemKind.EnumMember;
                    case RESOURCE -> CompletionItemKind.Struct;
                    case COLUMN -> CompletionItemKind.Field;
                    case VARIABLE -> CompletionItemKind.Variable;
                });
        item.setDetail(completion.option().detail());
        item.setSortText(Integer.toString(10 * Completion.MOST + rank));
        item.setTextEdit(
                Either.forLeft(new TextEdit(Locations.range(completion.replaced(), lines), completion.text())));
        return item;
    }

    @Override
    public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams request) {
        return ask(
                request.getTextDocument(),
                (names, file) ->
                        file.map(found -> actions(request, found, names)).orElse(List.of()));
    }

    private static List<Either<Command, CodeAction>> actions(CodeActionParams request, SourceFile file, Names names) {
        Position selected = Locations.cursor(file, request.getRange().getStart())
                .through(Locations.cursor(file, request.getRange().getEnd()));
        String uri = request.getTextDocument().getUri();
        return names.project().findings().stream()
                .filter(finding -> finding.at().touches(selected))
                .flatMap(finding -> Correction.of(finding, file).stream()
                        .map(correction -> action(finding, correction, uri, new Lines(file.text()))))
                .map(Either::<Command, CodeAction>forRight)
                .toList();
    }

    private static CodeAction action(Finding finding, Correction correction, String uri, Lines lines) {
        var action = new CodeAction("Change to " + Wording.quote(correction.text()));
        action.setKind(CodeActionKind.QuickFix);
        action.setIsPreferred(true);
        action.setDiagnostics(List.of(Diagnostics.of(finding, lines)));
        action.setEdit(new WorkspaceEdit(Map.of(
                uri, List.of(new TextEdit(Locations.range(correction.at(), lines), correction.text())))));
        return action;
    }
}
