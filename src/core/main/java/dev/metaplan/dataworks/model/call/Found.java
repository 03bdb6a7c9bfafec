package dev.metaplan.dataworks.model.call;

import dev.metaplan.dataworks.text.address.Address;

/** A live object and its address. */
public record Found(Address address, Live live) {}
