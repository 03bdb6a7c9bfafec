package dev.metaplan.dataworks.emulator;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.rpc.Json;
import dev.metaplan.dataworks.emulator.rpc.Refusal;
import java.util.Locale;
import java.util.UUID;

/** An HTTP status with a JSON body. The request id is added last, so that equal answers compare equal. */
record Reply(int status, ObjectNode body) {

    static Reply of(Refusal refusal) {
        return error(refusal.status(), refusal.code(), refusal.reason());
    }

    static Reply error(int status, String code, String message) {
        return new Reply(status, Json.object().put("Code", code).put("Message", message));
    }

    String text() {
        return Json.write(Json.object()
                .put("RequestId", UUID.randomUUID().toString().toUpperCase(Locale.ROOT))
                .setAll(body));
    }
}
