package dev.metaplan.dataworks.remote.api;

import java.net.URI;
import java.util.Optional;

/**
 * Where the service is and how to get in.
 *
 * @param keys an access key; without one, the vendor's default credential chain is asked
 * @param proxy as a URL, with user and password if it needs them
 */
public record Connection(URI endpoint, Optional<Keys> keys, Optional<URI> proxy) {

    /** An access key. */
    public record Keys(String id, String secret) {
        @Override
        public String toString() {
            return "an access key";
        }
    }

    public static boolean isLoopback(URI endpoint) {
        return endpoint.getHost() != null && endpoint.getHost().matches("localhost|127(\\.[0-9]{1,3}){3}|\\[::1]");
    }

    @Override
    public String toString() {
        return endpoint.toString();
    }
}
