package dev.metaplan.dataworks.emulator.integration;

/**
 * What ListCrawlers says about a crawler's health. The constants are valid and in Prod.
 *
 * @param lastRunStatus empty if the crawler has never run
 */
public record CrawlerState(String lastRunStatus, boolean valid, String environment) {
    public static final CrawlerState NEVER_RUN = after("");
    public static final CrawlerState WAITING = after("WAITING");
    public static final CrawlerState RUNNING = after("RUNNING");
    public static final CrawlerState SUCCEEDED = after("SUCCESS");
    public static final CrawlerState FAILED = after("ERROR");
    public static final CrawlerState STOPPED = after("SHUTDOWN");

    public CrawlerState invalid() {
        return new CrawlerState(lastRunStatus, false, environment);
    }

    public CrawlerState inDev() {
        return new CrawlerState(lastRunStatus, valid, "Dev");
    }

    private static CrawlerState after(String lastRunStatus) {
        return new CrawlerState(lastRunStatus, true, "Prod");
    }
}
