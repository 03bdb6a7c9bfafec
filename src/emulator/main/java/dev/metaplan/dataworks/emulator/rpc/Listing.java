package dev.metaplan.dataworks.emulator.rpc;

import static dev.metaplan.dataworks.emulator.rpc.Refusal.invalidUnless;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** Filters, sorts and pages the items of a list action. A step that the call does not ask for costs nothing. */
public record Listing<T>(Parameters parameters, List<T> items) {
    private static final Sizes USUAL_SIZES = new Sizes(10, 1, 100);

    /** The page sizes that an action takes. */
    public record Sizes(int byDefault, int min, int max) {}

    public Listing<T> where(Predicate<T> test) {
        return new Listing<>(parameters, items.stream().filter(test).toList());
    }

    /** Keeps the items whose field has the wanted value, if there is one. */
    public <V> Listing<T> matching(Optional<V> wanted, Function<T, V> field) {
        return wanted.isEmpty() ? this : where(item -> wanted.get().equals(field.apply(item)));
    }

    /** Applies a filter made from the parameter's value, if it was sent. */
    public Listing<T> where(String parameter, Function<String, Predicate<T>> test) {
        return parameters.text(parameter).map(test).map(this::where).orElse(this);
    }

    /** A fuzzy filter: any part of the field, in any case. */
    public Listing<T> containing(String parameter, Function<T, String> field) {
        return where(parameter, part -> item -> lower(field.apply(item)).contains(lower(part)));
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    /** A filter whose parameter is a comma-joined list of values. */
    public Listing<T> among(String parameter, Function<T, List<String>> field) {
        List<String> wanted = parameters.commaList(parameter);
        return wanted.isEmpty() ? this : where(item -> !Collections.disjoint(wanted, field.apply(item)));
    }

    /** Obeys {@code SortBy} and {@code Order}. The items must already be in the default order, ascending. */
    public Listing<T> sorted(Map<String, Comparator<T>> orders, String defaultDirection) {
        Optional<Comparator<T>> order =
                parameters.oneOf("SortBy", new TreeMap<>(orders).keySet()).map(orders::get);
        String direction = parameters.oneOf("Order", List.of("Asc", "Desc")).orElse(defaultDirection);
        boolean descending = direction.equals("Desc");
        if (order.isEmpty() && !descending) {
            return this;
        }
        List<T> sorted = new ArrayList<>(items);
        order.ifPresent(sorted::sort);
        if (descending) {
            Collections.reverse(sorted);
        }
        return new Listing<>(parameters, sorted);
    }

    /** A reply with one numbered page. Only that page's items are rendered. */
    public ObjectNode page(String key, Function<T, ObjectNode> render) {
        return page(key, USUAL_SIZES, render);
    }

    public ObjectNode page(String key, Sizes sizes, Function<T, ObjectNode> render) {
        int size = pageSize("PageSize", sizes);
        long number = parameters.number("PageNumber").orElse(1L);
        invalidUnless(number >= 1 && number <= Integer.MAX_VALUE, "PageNumber must be at least 1.");
        return reply(
                Json.object().put("PageNumber", number).put("PageSize", size), key, (number - 1) * size, size, render);
    }

    /** The usual reply of Data Map: ascending unless the call says otherwise, and with a flag of success. */
    public ObjectNode catalogPage(Map<String, Comparator<T>> orders, String key, Function<T, ObjectNode> render) {
        return sorted(orders, "Asc").page(key, render).put("Success", true);
    }

    /** A reply with the page that {@code NextToken} points at. */
    public ObjectNode tokenPage(String key, Function<T, ObjectNode> render) {
        int size = pageSize("MaxResults", USUAL_SIZES);
        long start = parameters.text("NextToken").map(Listing::offsetOf).orElse(0L);
        ObjectNode info = Json.object().put("MaxResults", size);
        if (start + size < items.size()) {
            info.put("NextToken", "t" + Long.toHexString(start + size));
        }
        return reply(info, key, start, size, render);
    }

    private ObjectNode reply(ObjectNode info, String key, long start, int size, Function<T, ObjectNode> render) {
        ArrayNode page = info.put("TotalCount", items.size()).putArray(key);
        items.subList((int) Math.min(start, items.size()), (int) Math.min(start + size, items.size()))
                .forEach(item -> page.add(render.apply(item)));
        return Json.object().set("PagingInfo", info);
    }

    private int pageSize(String parameter, Sizes sizes) {
        long size = parameters.number(parameter).orElse((long) sizes.byDefault());
        invalidUnless(
                size >= sizes.min() && size <= sizes.max(),
                parameter + " must be from " + sizes.min() + " to " + sizes.max() + ".");
        return (int) size;
    }

    private static long offsetOf(String token) {
        invalidUnless(token.matches("t[0-9a-f]{1,8}"), "NextToken did not come from an earlier page.");
        return Long.parseLong(token.substring(1), 16);
    }
}
