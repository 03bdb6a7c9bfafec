package dev.metaplan.dataworks.analysis.settings;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.remote.api.Connection;
import dev.metaplan.dataworks.remote.api.Regions;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks where an environment's calls will go. */
final class Endpoints {
    private static final Pattern REGIONAL =
            Pattern.compile("https://dataworks[^.]*\\.([^.]+)\\.aliyuncs\\.com(:\\d+)?/?", Pattern.CASE_INSENSITIVE);

    private Endpoints() {}

    static void check(Node region, Node endpoint, Findings findings) {
        Matcher regional = REGIONAL.matcher(endpoint.text());
        if (endpoint.isEmpty()) {
            checkListed(region, findings);
        } else if (endpoint.isKnown() && !isEndpoint(endpoint.text())) {
            findings.add(
                    Rule.INVALID_VALUE,
                    endpoint.at(),
                    "An endpoint is https:// and a host, with nothing after it; http:// is allowed only on loopback",
                    "Write it like https://dataworks-vpc.cn-shanghai.aliyuncs.com.");
        } else if (region.isKnown() && regional.matches() && !regional.group(1).equalsIgnoreCase(region.text())) {
            findings.add(
                    Rule.INVALID_COMBINATION,
                    endpoint.at(),
                    "The endpoint is in " + quote(regional.group(1)) + ", but the region is " + quote(region.text()),
                    "Correct one of them.");
        }
    }

    private static void checkListed(Node region, Findings findings) {
        if (region.isKnown() && !Regions.LISTED.contains(region.text())) {
            findings.add(
                    Rule.UNLISTED_VALUE,
                    region.at(),
                    "The vendor lists no DataWorks endpoint in " + quote(region.text()),
                    Wording.suggest(region.text(), Regions.LISTED, "If the region is new, give its endpoint too."));
        }
    }

    private static boolean isEndpoint(String text) {
        try {
            var uri = new URI(text);
            return text.matches("https?://[^/@?#]+/?")
                    && uri.getHost() != null
                    && (text.startsWith("https") || Connection.isLoopback(uri));
        } catch (URISyntaxException e) {
            return false;
        }
    }
}
