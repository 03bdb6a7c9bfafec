package dev.metaplan.dataworks.emulator;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.rpc.Json;
import java.util.List;
import java.util.function.Consumer;

/** The faults that alter a finished reply. A reply without the part in question passes unchanged. */
final class Distortions {
    private static final List<String> COUNTS = List.of("TotalCount", "PageNumber", "PageSize", "MaxResults");
    private static final String CONNECTION = "ConnectionProperties";

    private Distortions() {}

    static Reply shortPage(Reply reply, int missing) {
        return withPaging(
                reply,
                paging -> paging.forEach(field -> {
                    if (field instanceof ArrayNode items) {
                        for (int i = 0; i < missing && !items.isEmpty(); i++) {
                            items.remove(items.size() - 1);
                        }
                    }
                }));
    }

    static Reply decimalCounts(Reply reply) {
        // Not a double, which prints large values with an exponent.
        return withPaging(
                reply,
                paging -> COUNTS.stream()
                        .filter(paging::has)
                        .forEach(name -> paging.set(
                                name,
                                DecimalNode.valueOf(
                                        paging.path(name).decimalValue().setScale(1)))));
    }

    static Reply parametersAsText(Reply reply) {
        ObjectNode body = reply.body().deepCopy();
        if (body.at("/Table/TechnicalMetadata") instanceof ObjectNode technical && technical.has("Parameters")) {
            technical.put("Parameters", Json.write(technical.path("Parameters")));
        }
        for (JsonNode holder : body.findParents(CONNECTION)) {
            ((ObjectNode) holder).put(CONNECTION, Json.write(holder.path(CONNECTION)));
        }
        return new Reply(reply.status(), body);
    }

    private static Reply withPaging(Reply reply, Consumer<ObjectNode> change) {
        ObjectNode body = reply.body().deepCopy();
        // GetDIJob also answers under PagingInfo, but with a job and no count.
        if (body.path("PagingInfo") instanceof ObjectNode paging && paging.has("TotalCount")) {
            change.accept(paging);
        }
        return new Reply(reply.status(), body);
    }
}
