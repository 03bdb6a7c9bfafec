package dev.metaplan.dataworks.emulator;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How an emulator is set up.
 *
 * @param securityToken if present, every request must carry it
 * @param port 0 picks a free one
 * @param dataDirectory where state is kept between runs; null keeps it in memory only
 * @param callsPerSecond calls past this many in any second are throttled; 0 is unlimited
 * @param latency how long each reply is held back
 * @param recordCalls whether {@link Emulator#calls()} is filled
 */
public record Settings(
        String accessKeyId,
        String accessKeySecret,
        @Nullable String securityToken,
        int port,
        @Nullable Path dataDirectory,
        int callsPerSecond,
        Duration latency,
        boolean recordCalls) {

    public Settings {
        if (accessKeyId.isEmpty() || accessKeySecret.isEmpty()) {
            throw new IllegalArgumentException("The access key id and secret must not be empty.");
        }
        if (callsPerSecond < 0 || latency.isNegative()) {
            throw new IllegalArgumentException("callsPerSecond and latency must not be negative.");
        }
    }

    /** A free port, state in memory, no rate limit, no latency, and calls recorded. */
    public static Settings of(String accessKeyId, String accessKeySecret) {
        return new Settings(accessKeyId, accessKeySecret, null, 0, null, 0, Duration.ZERO, true);
    }

    public Settings withSecurityToken(@Nullable String securityToken) {
        return new Settings(
                accessKeyId, accessKeySecret, securityToken, port, dataDirectory, callsPerSecond, latency, recordCalls);
    }

    public Settings withPort(int port) {
        return new Settings(
                accessKeyId, accessKeySecret, securityToken, port, dataDirectory, callsPerSecond, latency, recordCalls);
    }

    public Settings withDataDirectory(@Nullable Path dataDirectory) {
        return new Settings(
                accessKeyId, accessKeySecret, securityToken, port, dataDirectory, callsPerSecond, latency, recordCalls);
    }

    public Settings withCallsPerSecond(int callsPerSecond) {
        return new Settings(
                accessKeyId, accessKeySecret, securityToken, port, dataDirectory, callsPerSecond, latency, recordCalls);
    }

    public Settings withLatency(Duration latency) {
        return new Settings(
                accessKeyId, accessKeySecret, securityToken, port, dataDirectory, callsPerSecond, latency, recordCalls);
    }

    public Settings withRecordCalls(boolean recordCalls) {
        return new Settings(
                accessKeyId, accessKeySecret, securityToken, port, dataDirectory, callsPerSecond, latency, recordCalls);
    }
}
