package dev.metaplan.dataworks.text.secret;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What the name of a key says about its value, however the name's words are joined. */
public final class SecretKeys {
    private static final String PASSWORDS =
            "password|passwd|pwd|authpass|keysecret|secretkey|clientsecret|accesstoken|apitoken|authtoken";
    private static final String CREDENTIALS =
            "secret|token|accesskey|private[._]?key|jaas\\.config|keystore\\.key|user\\.info";
    private static final String OTHERS =
            "api[._-]?key|(access|secret|private|account)[._-]key|passphrase|[._-]pass|密码|密钥|口令";

    /** A regular expression for the end of any name that may belong to a secret. */
    static final String ANY_ENDING = PASSWORDS + "|" + CREDENTIALS + "|" + OTHERS;

    /** Each of those endings has one of these in it. */
    private static final List<String> STEMS =
            List.of("pass", "pwd", "secret", "token", "key", "jaas", "user.info", "密", "口令");

    private static final Pattern SEPARATORS = Pattern.compile("[._-]");
    private static final Pattern PASSWORD = ending(PASSWORDS);
    private static final Pattern CREDENTIAL = ending(CREDENTIALS);
    private static final Pattern OTHER = ending(OTHERS);

    private SecretKeys() {}

    private static Pattern ending(String words) {
        return Pattern.compile("(?i)(" + words + ")$");
    }

    /** False only if no such name is in the text, which is in lower case. It spares most texts the search for one. */
    static boolean mayOccurIn(String lowerCase) {
        return SecretText.containsAny(lowerCase, STEMS);
    }

    /** Wherever it stands, it names a secret. */
    public static boolean isPassword(String key) {
        return endsLikeOne(key)
                && PASSWORD.matcher(SEPARATORS.matcher(key).replaceAll("")).find();
    }

    /** Among a connection's settings, it names a secret. Elsewhere a "token" or a "secret" can be anything. */
    public static boolean isCredential(String key) {
        return isPassword(key) || (endsLikeOne(key) && CREDENTIAL.matcher(key).find());
    }

    public static boolean mayBeSecret(String key) {
        return endsLikeOne(key) && (isCredential(key) || OTHER.matcher(key).find());
    }

    /** The last two letters spare the keys of a million columns the closer look. */
    private static boolean endsLikeOne(String key) {
        String end = key.substring(Math.max(0, key.length() - 2)).toLowerCase(Locale.ROOT);
        return end.length() == 2
                && ("rd wd ss et ey en ig fo se 密码 密钥 口令".contains(end)
                        || "._-".indexOf(end.charAt(0)) >= 0
                        || "._-".indexOf(end.charAt(1)) >= 0);
    }
}
