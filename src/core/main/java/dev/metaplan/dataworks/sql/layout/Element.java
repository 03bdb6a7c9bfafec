package dev.metaplan.dataworks.sql.layout;

import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.ParsedFile;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * A part of a migration tool's own file, in one form for XML, YAML and JSON. The items of a list are joined.
 *
 * @param attribute it is an attribute in XML, or a key with a plain value
 */
record Element(String name, boolean attribute, String text, List<Element> children, int line) {
    private static final int DEEPEST = 100;

    static Element read(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            if (FileNames.of(file).toLowerCase(Locale.ROOT).endsWith(".xml")) {
                XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
                factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
                return of(factory.createXMLStreamReader(bytes), 0);
            }
            ParsedFile parsed = ParsedFile.of(SourceFile.read(file.toString(), bytes));
            if (!parsed.findings().isEmpty()) {
                throw new Unreadable(parsed.findings().get(0).at() + " is not valid");
            }
            return of("", 1, Sequence.of(parsed.documents()));
        } catch (IOException | XMLStreamException e) {
            throw new Unreadable(e.toString());
        }
    }

    private static Element of(XMLStreamReader xml, int depth) throws XMLStreamException {
        if (depth > DEEPEST) {
            throw new Unreadable("it is nested too deeply");
        }
        String name = depth == 0 ? "" : xml.getLocalName();
        int line = xml.getLocation().getLineNumber();
        List<Element> children = new ArrayList<>();
        for (int i = 0; depth > 0 && i < xml.getAttributeCount(); i++) {
            children.add(new Element(xml.getAttributeLocalName(i), true, xml.getAttributeValue(i), List.of(), line));
        }
        var text = new StringBuilder();
        while (xml.hasNext() && xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (xml.isStartElement()) {
                children.add(of(xml, depth + 1));
            } else if (xml.isCharacters() || xml.getEventType() == XMLStreamConstants.CDATA) {
                text.append(xml.getText());
            }
        }
        return new Element(name, false, text.toString(), children, line);
    }

    private static Element of(String name, int line, Node value) {
        List<Element> children = Stream.concat(Stream.of(value), value.items().stream())
                .flatMap(node -> node.entries().stream())
                .map(entry -> of(entry.key(), entry.at().line(), entry.value()))
                .toList();
        return new Element(name, value instanceof Scalar, value.text(), children, line);
    }

    Stream<Element> children(String wanted) {
        return children.stream().filter(child -> child.name.equals(wanted));
    }

    /** The text of an attribute or a child; empty if there is none. */
    String get(String wanted) {
        return children(wanted).map(Element::text).findFirst().orElse("");
    }
}
