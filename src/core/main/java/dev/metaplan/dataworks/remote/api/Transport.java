package dev.metaplan.dataworks.remote.api;

import java.io.IOException;

/** Sends one request, once. */
public interface Transport {

    /** An HTTP answer of any status. */
    record Reply(int status, String body) {}

    /** Throws an {@link IOException} when no answer came, in which case the request may still have been applied. */
    Reply send(Call call) throws IOException;
}
