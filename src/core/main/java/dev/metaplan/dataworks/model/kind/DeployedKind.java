package dev.metaplan.dataworks.model.kind;

import dev.metaplan.dataworks.model.call.Remote;
import dev.metaplan.dataworks.model.call.Session;
import dev.metaplan.dataworks.text.schema.Struct;
import java.util.List;

/** A kind that the service holds, so that plan, deploy, drift and import deal with it. */
public abstract class DeployedKind extends Kind {
    protected DeployedKind(
            String name,
            String prefix,
            String description,
            Struct shape,
            List<String> identity,
            Capability... capabilities) {
        super(name, prefix, description, shape, identity, capabilities);
    }

    public abstract Remote remote(Session session);
}
