package dev.metaplan.dataworks.maven;

import dev.metaplan.dataworks.text.finding.Log;
import dev.metaplan.dataworks.text.finding.Severity;
import java.util.List;

/** Writes to Maven's log. */
record MavenLog(org.apache.maven.plugin.logging.Log maven) implements Log {

    @Override
    public void write(Severity severity, String line) {
        String text = defused(line);
        switch (severity) {
            case ERROR -> maven.error(text);
            case WARNING -> maven.warn(text);
            case INFO -> maven.info(text);
        }
    }

    /** Maven 4 and mvnd put a prefix before each line of System.out, but only before the first line of a log message. */
    @Override
    public void raw(Severity severity, List<String> lines) {
        if (lines.isEmpty()) {
            return;
        }
        if (severity == Severity.ERROR || maven.isInfoEnabled()) {
            write(severity, System.lineSeparator() + String.join(System.lineSeparator(), lines));
        } else {
            lines.forEach(line -> System.out.println(defused(line)));
        }
    }

    /** GitHub's and Azure's runners obey ##[...] and ##vso[...] anywhere in a line, and lines quote users' text. */
    private static String defused(String line) {
        return line.replaceAll("##(?=(vso)?\\[)", "## ");
    }
}
