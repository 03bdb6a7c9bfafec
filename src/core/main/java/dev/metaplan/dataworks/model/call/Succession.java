package dev.metaplan.dataworks.model.call;

import dev.metaplan.dataworks.text.address.Address;
import java.util.Map;
import java.util.Set;

/**
 * What else a deploy does that bears on the values a replacement carries over.
 *
 * @param renames old addresses to new ones
 * @param retired the keys of carried items that the deploy removes on purpose
 */
public record Succession(Map<Address, Address> renames, Set<String> retired) {}
