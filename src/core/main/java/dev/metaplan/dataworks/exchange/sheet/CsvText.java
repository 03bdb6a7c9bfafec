package dev.metaplan.dataworks.exchange.sheet;

import dev.metaplan.dataworks.text.finding.Failure;
import java.io.FilterReader;
import java.io.IOException;
import java.io.StringReader;

/** The characters of a CSV file. It stops a row that would exhaust memory before the parser has all of it. */
final class CsvText extends FilterReader {
    static final int LONGEST_ROW = 1_000_000;
    // The parser reads this far ahead at most.
    private static final int BUFFER = 1 << 14;

    private final String name;
    private long inRow;

    CsvText(String name, String text) {
        super(new StringReader(text));
        this.name = name;
    }

    void endRow() {
        inRow = 0;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int read = super.read(buffer, offset, Math.min(length, BUFFER));
        inRow += Math.max(0, read);
        if (inRow > LONGEST_ROW + BUFFER) {
            throw new Failure(name + " has a row that is longer than the limit of " + LONGEST_ROW
                    + " characters. Look for a quotation mark that is not closed.");
        }
        return read;
    }
}
