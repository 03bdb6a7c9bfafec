package dev.metaplan.dataworks.exchange.dictionary;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.metaplan.dataworks.exchange.sheet.SheetFormat;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Rule;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells a steward's edit from what a spreadsheet does to a cell by itself.
 *
 * @param present the value in the files
 * @param charset has the characters that the sheet could hold
 */
record Saving(String present, Charset charset) {
    // As formulas give them in several languages, and the fence of a column that is too narrow.
    private static final Pattern ERROR =
            Pattern.compile("#(N/[AD]|NV|GETTING_DATA|[¡¿]?[\\p{Lu}/0]{3,12}[!?])|Err:\\d{3}|#{3,}");

    // Programs disagree on where these stand in the code pages of East Asia.
    private static final String DISPUTED = "—―·・〜～€";
    private static final List<Charset> USUAL = Stream.of("UTF-8", "GB18030", "MS950", "MS932", "MS949", "windows-1252")
            .filter(Charset::isSupported)
            .map(Charset::forName)
            .toList();

    private boolean isUnicode() {
        return charset.name().startsWith("UTF-");
    }

    private static boolean holds(Charset charset, String text) {
        return charset.canEncode() && new String(text.getBytes(charset), charset).equals(text);
    }

    private boolean mayBeLost(int character) {
        return character >= 0x80
                && !isUnicode()
                && (DISPUTED.indexOf(character) >= 0 || !holds(charset, Character.toString(character)));
    }

    /** Whether it is the present value, but for the characters that the file could not hold. */
    boolean onlyLostCharacters(String text) {
        // The apostrophe that an export puts before a date stays once the date is damaged.
        return text.equals(present)
                || isPresentWithout(text, this::mayBeLost)
                || (text.startsWith("'") && text.contains("?") && isPresentWithout(text.substring(1), this::mayBeLost));
    }

    /** A lost character becomes a question mark or two, or one that looks like it. A control character may just vanish. */
    private boolean isPresentWithout(String text, IntPredicate lost) {
        Set<Integer> ends = Set.of(0);
        for (var characters = present.codePoints().iterator(); characters.hasNext() && !ends.isEmpty(); ) {
            int character = characters.nextInt();
            Set<Integer> next = new HashSet<>();
            for (int at : ends) {
                int found = at < text.length() ? text.codePointAt(at) : -1;
                if (found == character) {
                    next.add(at + Character.charCount(found));
                } else if (Character.isISOControl(character) && character != '\n') {
                    next.add(found == ' ' ? at + 1 : at);
                } else if ((found == '?' || (found >= 0 && hasLookalike(character))) && lost.test(character)) {
                    next.add(at + 1);
                    if (Character.charCount(character) == 2 && text.startsWith("??", at)) {
                        next.add(at + 2);
                    }
                }
            }
            ends = next;
        }
        return ends.contains(text.length());
    }

    private boolean hasLookalike(int character) {
        Character.UnicodeScript script = Character.UnicodeScript.of(character);
        return !isUnicode() && (script == Character.UnicodeScript.LATIN || script == Character.UnicodeScript.COMMON);
    }

    /** If one cell shows that the wrong encoding was named, no other can be trusted. */
    void checkEncoding(String text) {
        if (!isUnicode() && !holds(US_ASCII, text)) {
            for (Charset real : USUAL) {
                if (holds(real, present) && new String(present.getBytes(real), charset).equals(text)) {
                    throw new Failure("The sheet is read with the wrong encoding, which turns " + quote(present)
                            + " into " + quote(text) + ". Try -Ddataworks.encoding=" + real + ".");
                }
            }
        }
    }

    /** Why a text that differs from the present value may not be what a person typed. */
    Optional<Finding> doubt(String text, SheetFormat.Line line, int column) {
        if (ERROR.matcher(text).matches()) {
            String message = "It holds " + quote(text) + ", which a spreadsheet shows for an error";
            return Optional.of(line.finding(column, Rule.INVALID_VALUE, message, "Type the text itself."));
        }
        String hint = "Edit a new export, and save it as .xlsx or as CSV UTF-8 with a byte order mark.";
        return loss(text).map(message -> line.finding(column, Rule.NOT_UTF8, message, hint));
    }

    private Optional<String> loss(String text) {
        if (text.isEmpty()) {
            return Optional.empty();
        } else if (isUnicode()
                && text.contains("?")
                && isPresentWithout(text, character -> character >= 0x80 && character != '？')) {
            return Optional.of(
                    "It has ? in place of some characters, as when a sheet was once saved in an encoding that lacks them");
        } else if (!isUnicode() && marks(text) > marks(present)) {
            return Optional.of("Its ? may stand for a character that was lost, because the file is not in Unicode");
        }
        return present.codePoints()
                .filter(character -> mayBeLost(character) && text.indexOf(character) < 0)
                .mapToObj(character -> "The files have " + quote(Character.toString(character))
                        + " here, which may have been lost, because the file is not in Unicode")
                .findFirst();
    }

    private static long marks(String text) {
        return text.chars().filter(character -> character == '?').count();
    }
}
