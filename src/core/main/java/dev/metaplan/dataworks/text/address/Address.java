package dev.metaplan.dataworks.text.address;

import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A resource's identity in reports, options and the ledger, such as {@code table/lake/main/shop/orders}. */
public record Address(String prefix, String path) implements Comparable<Address> {

    public static Address of(String prefix, String... segments) {
        return new Address(prefix, String.join("/", segments));
    }

    public static Address parse(String text) {
        int slash = text.indexOf('/');
        return slash < 0 ? new Address(text, "") : new Address(text.substring(0, slash), text.substring(slash + 1));
    }

    public String segment(int index) {
        int start = 0;
        for (int i = 0; i < index; i++) {
            start = Objects.checkIndex(path.indexOf('/', start), path.length()) + 1;
        }
        int end = path.indexOf('/', start);
        return path.substring(start, end < 0 ? path.length() : end);
    }

    public List<String> segments() {
        return List.of(path.split("/", -1));
    }

    /** The last segment. */
    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The path without its last segment. */
    public String scope() {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    /** DataWorks may not tell names apart by case, so neither may two addresses. */
    public String folded() {
        return toString().toLowerCase(Locale.ROOT);
    }

    @Override
    public int compareTo(Address other) {
        int byPrefix = prefix.compareTo(other.prefix);
        return byPrefix != 0 ? byPrefix : path.compareTo(other.path);
    }

    @Override
    public String toString() {
        return prefix + "/" + path;
    }
}
