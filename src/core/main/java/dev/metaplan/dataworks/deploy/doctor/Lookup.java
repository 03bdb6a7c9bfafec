package dev.metaplan.dataworks.deploy.doctor;

import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.kind.catalog.TableCalls;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.text.address.Address;
import java.util.List;

/** A Get call, and the key under which its reply holds the object. */
record Lookup(Call call, String key) {
    static final String NO_SUCH_JOB = Integer.toString(Integer.MAX_VALUE);

    /** One for each sort of catalog object, all under a name that nothing has. */
    static List<Lookup> ofAbsent(String name) {
        String table = Ids.of(Address.of(Catalog.TABLE, name, name, name, name));
        return List.of(
                new Lookup(
                        Call.post("GetMetaEntityDef", Call.Nature.READ)
                                .inBody("EntityType", Ids.of(new Address(Catalog.ENTITY_TYPE, name))),
                        "MetaEntityDef"),
                new Lookup(
                        Call.post("GetCustomAttribute", Call.Nature.READ)
                                .inQuery("Id", Ids.of(new Address(Catalog.CUSTOM_ATTRIBUTE, name))),
                        "CustomAttribute"),
                new Lookup(
                        Call.post("GetMetaEntity", Call.Nature.READ)
                                .inBody("Id", Ids.of(Address.of(Catalog.ENTITY, name, name))),
                        "MetaEntity"),
                new Lookup(
                        Call.get("GetDatabase", Call.Nature.READ)
                                .inQuery("Id", Ids.of(Address.of(Catalog.DATABASE, name, name, name))),
                        "Database"),
                new Lookup(TableCalls.getTable(table), "Table"),
                new Lookup(Call.get("GetColumn", Call.Nature.READ).inQuery("Id", Ids.column(table, name)), "Column"));
    }

    static Lookup ofAbsentJob(String projectId) {
        return new Lookup(
                Call.get("GetDIJob", Call.Nature.READ)
                        .inQuery("Id", NO_SUCH_JOB)
                        .inQuery("ProjectId", projectId),
                "PagingInfo");
    }
}
