package dev.metaplan.dataworks.edit;

import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.model.Address;
import java.util.Map;

/**
 * What one resource of one environment should become.
 *
 * @param wanted its loaded spec with the new values put in; absent to remove the resource
 * @param becomes its address afterwards
 * @param formerNames of its renamed columns, by their new names
 */
public record Revision(
        String environment, Address address, Node wanted, Address becomes, Map<String, String> formerNames) {
    public static Revision of(String environment, Address address, Node wanted) {
        return new Revision(environment, address, wanted, address, Map.of());
    }
}
