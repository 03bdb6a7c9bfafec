package dev.metaplan.dataworks.exchange.sheet;

import dev.metaplan.dataworks.text.finding.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Refuses a workbook that would exhaust memory. It unpacks and counts, because a zip file may misstate its sizes. */
final class WorkbookSize {
    private static final long PACKED_MEGABYTES = 20;
    private static final long UNPACKED_MEGABYTES = 128;
    /** The sheets are streamed. All else, such as the table of texts, is held in memory. */
    private static final long HELD_MEGABYTES = 40;

    private static final long VALUE_MEGABYTES = 1;

    private WorkbookSize() {}

    static void check(Path file) throws IOException {
        SheetFormat.checkBytes(Files.size(file), PACKED_MEGABYTES, "The workbook is");
        long all = 0;
        long held = 0;
        byte[] buffer = new byte[1 << 16];
        try (var zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                boolean isXml =
                        entry.getName().endsWith(".xml") || entry.getName().endsWith(".rels");
                long value = 0;
                try (InputStream in = zip.getInputStream(entry)) {
                    for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                        all += read;
                        held += entry.getName().contains("worksheets/") ? 0 : read;
                        for (int i = 0; isXml && i < read; i++) {
                            value = buffer[i] == '<' ? 0 : value + 1;
                        }
                        SheetFormat.checkBytes(all, UNPACKED_MEGABYTES, "Unpacked, the workbook is");
                        SheetFormat.checkBytes(held, HELD_MEGABYTES, "Unpacked, the workbook's texts and styles are");
                        SheetFormat.checkBytes(value, VALUE_MEGABYTES, "A cell of the workbook is");
                    }
                }
            }
        } catch (ZipException e) {
            throw new Failure(
                    file.getFileName()
                            + " is not an xlsx workbook. It may be an old .xls file, or have a password. Save it as .xlsx, with no password.",
                    e);
        }
    }
}
