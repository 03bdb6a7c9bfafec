package dev.metaplan.dataworks.text.document;

import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A single value. It keeps the text that was typed, so {@code 010} and {@code 1.10} survive until a field types them. */
public record Scalar(String text, Type type, Span span) implements Node {
    public static final Node ABSENT = new Scalar("", Type.NULL, Span.NONE);

    /** Stands for a value that exists but cannot be known: the service does not return it, or the file has it wrong. */
    public static final Node UNKNOWN = new Scalar("", Type.UNKNOWN, Span.NONE);

    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]{1,4})?");

    /** What the text would be in JSON. */
    public enum Type {
        TEXT,
        NUMBER,
        BOOLEAN,
        NULL,
        UNKNOWN
    }

    public static Scalar of(String text) {
        return new Scalar(text, Type.TEXT, Span.NONE);
    }

    public static Scalar of(long number) {
        return new Scalar(Long.toString(number), Type.NUMBER, Span.NONE);
    }

    public static Scalar of(boolean flag) {
        return new Scalar(Boolean.toString(flag), Type.BOOLEAN, Span.NONE);
    }

    /** Types unquoted text by JSON's grammar, which leaves {@code no}, {@code 010} and dates as text. */
    public static Scalar unquoted(String text, Span span) {
        Type type = switch (text) {
            case "", "~", "null" -> Type.NULL;
            case "true", "false" -> Type.BOOLEAN;
            default -> text.charAt(0) <= '9' && JSON_NUMBER.matcher(text).matches() ? Type.NUMBER : Type.TEXT;
        };
        return new Scalar(type == Type.NULL ? "" : text, type, span);
    }

    /** Takes the place of a value whose mistake has been reported, so that later checks stay quiet about it. */
    public static Scalar broken(Span span) {
        return new Scalar("", Type.UNKNOWN, span);
    }

    public Scalar withText(String changed) {
        return type == Type.TEXT && changed.equals(text) ? this : new Scalar(changed, Type.TEXT, span);
    }

    @Override
    public boolean isAbsent() {
        return type == Type.NULL;
    }

    @Override
    public boolean isUnknown() {
        return type == Type.UNKNOWN;
    }

    @Override
    public boolean isKnown() {
        return type != Type.NULL && type != Type.UNKNOWN;
    }

    @Override
    public boolean isEmpty() {
        return text.isEmpty() && !isUnknown();
    }

    @Override
    public Node withSpan(Span other) {
        return new Scalar(text, type, other);
    }

    @Override
    public Node mapScalars(Function<Scalar, Node> change) {
        return change.apply(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Scalar scalar && type == scalar.type && text.equals(scalar.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return Json.write(this);
    }
}
