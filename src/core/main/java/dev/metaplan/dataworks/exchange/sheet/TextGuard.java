package dev.metaplan.dataworks.exchange.sheet;

import java.util.regex.Pattern;

/** An apostrophe before a text keeps a spreadsheet from taking it for a formula, a number or a date. */
final class TextGuard {
    private static final String MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}";
    private static final Pattern NOT_TEXT = Pattern.compile(
            "(?is)'*+\\s*+([-+=@#＝＋－＠].*|true|false|[(.$¥￥€£]*+\\p{Nd}[-+\\p{Nd}\\s.,:/%)etz年月日时分秒]*+([ap]m?)?"
                    + "|(\\d{1,2}[-/ ]?)?" + MONTH + "[-/ ]?\\d[-/ ,\\d]*+|\\d{1,2}[-/ ]?" + MONTH + ")\\s*+");

    private TextGuard() {}

    static String guarded(String text) {
        return NOT_TEXT.matcher(text).matches() ? "'" + text : text;
    }

    static String unguarded(String text) {
        return text.startsWith("'") && NOT_TEXT.matcher(text).matches() ? text.substring(1) : text;
    }
}
