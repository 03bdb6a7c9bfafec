package dev.metaplan.dataworks.model.kind;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Mentions;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.source.FileChoice;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The role of a kind whose resources are files of code. No document declares one: a key of the project file says where they are. */
public interface ReadFromCode {
    Field setting();

    /** Below the project's folder. The entries are the value of the setting. */
    FileChoice files(Node entries);

    /**
     * What reading needs beside the estate.
     *
     * @param entries with their variables filled in
     * @param files an unchanged one must be the same object as before, or it is read again
     * @param masks patterns of the functions to note on the way of a value
     */
    record Code(Node entries, List<SourceFile> files, List<String> masks) {}

    /** Findings about one resource go to its collector, and those about the setting to the other. */
    List<Resource> read(Code code, Estate earlier, Function<Address, Findings> about, Findings general);

    /** Where a resource first names a table. */
    record Use(Address user, Address table, Position at) {}

    /** The uses of tables that no file declares and no code creates. */
    Stream<Use> undeclared(Estate estate);

    /** The resource that was read from a file. */
    Address addressOf(String path);

    /** Reads a resource's file again, perhaps with another text, and tells what its names stand for. */
    void mention(Resource resource, SourceFile file, Estate estate, Mentions mentions);

    /** The same for the value of the setting. */
    void mention(Node entries, Estate estate, Mentions mentions);
}
