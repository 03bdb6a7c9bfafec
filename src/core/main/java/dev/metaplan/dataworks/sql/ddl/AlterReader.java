package dev.metaplan.dataworks.sql.ddl;

import dev.metaplan.dataworks.sql.ddl.Alteration.AddColumn;
import dev.metaplan.dataworks.sql.ddl.Alteration.AddKey;
import dev.metaplan.dataworks.sql.ddl.Alteration.ChangeColumn;
import dev.metaplan.dataworks.sql.ddl.Alteration.DropColumn;
import dev.metaplan.dataworks.sql.ddl.Alteration.DropKey;
import dev.metaplan.dataworks.sql.ddl.Alteration.Edit;
import dev.metaplan.dataworks.sql.ddl.Alteration.Move;
import dev.metaplan.dataworks.sql.ddl.Alteration.ReplaceColumns;
import dev.metaplan.dataworks.sql.ddl.KeyDefinition.Sort;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads the actions of ALTER TABLE. An action must be known, if only as one that changes nothing in a file. */
final class AlterReader {
    /** These change nothing in a file. Each dialect has more. */
    private static final Phrases IDLE = new Phrases("""
            partition, truncate, reorganize, rebuild, optimize, analyze, repair, check, coalesce, discard, import, exchange,
            merge, split, order by, reset, enable, disable, touch, archive, unarchive, no, not, force, validate, remove, move,
            attach, detach, alter constraint, clustered by, range clustered, skewed by, compact, concatenate, recover,
            with validation, without validation, changeowner, owner to""");

    /** MySQL needs no comma between these, so a comment may follow them. */
    private static final Phrases OPTIONS = new Phrases("""
            set, unset, comment, engine, default, character set, charset, collate, convert to, auto_increment, row_format,
            algorithm, lock, key_block_size, stats_persistent, stats_auto_recalc, stats_sample_pages, tablespace,
            compression, encryption, max_rows, min_rows, avg_row_length, pack_keys, checksum, delay_key_write,
            page_compressed, page_checksum, transactional""");

    private static final Phrases COLUMN_SETTINGS = new Phrases("""
            set, drop, add, reset, restart, options, remove, modify setting, not null, null""");
    private static final Phrases AFTER_A_DROP =
            new Phrases("cascade constraints, cascade, restrict, invalidate, online, properties");

    private final ServerState session;
    private final List<Alteration> actions = new ArrayList<>();
    /** How to read an item with no verb, as in {@code ADD a int, b int}. */
    private Consumer<Tokens> sameVerb = AlterReader::refuse;

    private boolean hasVerb;

    private AlterReader(ServerState session) {
        this.session = session;
    }

    static List<Alteration> read(Tokens statement, ServerState session) {
        var reader = new AlterReader(session);
        if (!statement.accept("with", "check")) {
            statement.accept("with", "nocheck");
        }
        for (Tokens item : statement.items()) {
            if (reader.hasVerb) {
                reader.sameVerb.accept(item);
            }
            while (!item.atEnd()) {
                reader.action(item);
            }
        }
        return reader.actions;
    }

    private static void refuse(Tokens item) {
        throw item.unexpected("an action");
    }

    private void action(Tokens item) {
        if (move(item) || partition(item)) {
            item.skipRest();
        } else if (item.accept("set", "unused")) {
            drop(item);
        } else if (item.accept("comment", "column")) {
            boolean optional = item.accept("if", "exists");
            String name = ColumnDefinition.name(item);
            actions.add(ChangeColumn.commenting(name, item.string(), optional));
        } else if (item.sees(OPTIONS)
                || (item.sees("modify", "comment") && item.peek(2).sort() != Token.Sort.WORD)) {
            options(item);
        } else if (item.sees(IDLE) || item.sees(session.grammar.words().actions())) {
            // It may have commas of its own, as in DROP PARTITION a, b.
            sameVerb = Tokens::skipRest;
            if (item.accept("drop", "index") && item.peek().text().equalsIgnoreCase("primary")) {
                actions.add(DropKey.PRIMARY);
            }
            item.skipRest();
        } else if (item.accept("add")) {
            verb(item, this::add);
        } else if (item.accept("drop")) {
            verb(item, this::drop);
        } else if (item.accept("modify")) {
            verb(item, this::modify);
        } else if (item.accept("change")) {
            change(item);
        } else if (item.accept("alter")) {
            verb(item, this::alter);
        } else if (item.accept("rename")) {
            rename(item);
        } else if (item.accept("replace", "columns")) {
            actions.add(new ReplaceColumns(
                    item.list().stream().map(ColumnDefinition::read).toList()));
            item.accept(AFTER_A_DROP);
        } else {
            sameVerb.accept(item);
        }
    }

    private void verb(Tokens item, Consumer<Tokens> reader) {
        hasVerb = session.has(Trait.ONE_VERB);
        sameVerb = hasVerb || item.sees("columns") ? reader : AlterReader::refuse;
        reader.accept(item);
    }

    private boolean move(Tokens item) {
        boolean bare =
                item.sees("rename") && (item.rest().size() == 2 || item.peek(2).is("."));
        if (item.accept("rename", "to") || item.accept("rename", "as") || (bare && item.accept("rename"))) {
            List<String> path = item.path();
            item.expectEnd();
            // MySQL moves the table to the database in use. The others leave it where it is.
            boolean stays = path.size() == 1
                    && (!session.has(Trait.MYSQL_KEYS)
                            || session.has(Trait.KEY_MODELS)
                            || session.has(Trait.HIVE_NAMES));
            TableName name = session.scope.name(path);
            actions.add(new Move(
                    table -> session.rename(table, stays ? new TableName(table.name.database(), name.name()) : name)));
        } else if (item.accept("set", "schema")) {
            DatabaseName schema = session.scope.database(item.path());
            actions.add(new Move(table -> session.move(table, schema)));
        } else if (item.accept("swap", "with") || item.accept("replace", "with", "table")) {
            String other = item.name();
            boolean dropsOld =
                    item.rest().stream().anyMatch(token -> token.text().equalsIgnoreCase("false"));
            actions.add(new Move(table -> {
                String database = table.name.database().name();
                session.swap(table, session.findOrPresume(List.of(database, other)));
                if (dropsOld) {
                    session.drop(table, false);
                }
            }));
        } else {
            return false;
        }
        return true;
    }

    private boolean partition(Tokens item) {
        boolean attach = item.sees("attach");
        if (!session.has(Trait.POSTGRES_KEYS)
                || !(item.accept("attach", "partition") || item.accept("detach", "partition"))) {
            return false;
        }
        List<String> path = item.path();
        actions.add(new Move(parent -> {
            var child = new Copies(session, session.findOrPresume(path));
            if (attach) {
                child.attach(parent);
            } else {
                child.detach(parent);
            }
        }));
        return true;
    }

    private void options(Tokens item) {
        while (!item.atEnd()) {
            TableOptions.read(item).ifPresentOrElse(option -> actions.add(new Edit(option)), item::skip);
        }
    }

    /** Where it is not reserved, COLUMNS may be a column's name. */
    private boolean acceptColumn(Tokens item) {
        return item.accept("column")
                || (!session.grammar.hasSchemas() && item.rest().size() > 1 && item.accept("columns"));
    }

    private void add(Tokens item) {
        boolean column = acceptColumn(item);
        boolean optional = item.accept("if", "not", "exists");
        if (item.sees("(")) {
            item.list().forEach(part -> addOne(part, false, optional));
            endList(item);
        } else {
            addOne(item, column, optional);
        }
    }

    private void addOne(Tokens item, boolean column, boolean optional) {
        if (!column && (KeyDefinition.isNext(item) || item.sees("constraint", "if") || item.sees("default"))) {
            actions.add(new AddKey(KeyDefinition.read(item)));
            // Oracle needs no comma before the next action.
            item.before(() -> item.sees("add") || item.sees("modify"));
        } else {
            actions.add(new AddColumn(ColumnDefinition.read(definition(item)), optional));
        }
    }

    /** Takes the item up to what may follow a column's definition in ALTER alone. */
    private Tokens definition(Tokens item) {
        Tokens start = item.copy();
        item.skip();
        item.before(() ->
                (session.has(Trait.KEY_MODELS) && (item.sees("to") || item.sees("from") || item.sees("properties")))
                        || (session.has(Trait.MERGE_TREES) && item.sees("settings"))
                        || (session.has(Trait.SQL_PLUS) && (item.sees("add") || item.sees("modify"))));
        Tokens definition = item.since(start);
        if (session.has(Trait.KEY_MODELS)) {
            item.skipRest();
        }
        return definition;
    }

    private void endList(Tokens item) {
        item.acceptAll(AFTER_A_DROP);
        if (session.has(Trait.KEY_MODELS) || item.sees("lob") || item.sees("with")) {
            item.skipRest();
        }
    }

    private void drop(Tokens item) {
        boolean cascade = item.has("cascade");
        if (item.accept("primary", "key")) {
            actions.add(new DropKey(Sort.PRIMARY, "", true, cascade));
            item.skipRest();
        } else if (item.sees("foreign", "key") || item.sees("constraint")) {
            Sort sort = item.accept("foreign", "key") ? Sort.FOREIGN : Sort.OTHER;
            item.accept("constraint");
            sameVerb = hasVerb ? next -> dropKey(next, sort) : sameVerb;
            dropKey(item, sort);
        } else {
            dropColumns(item);
        }
    }

    private void dropKey(Tokens item, Sort sort) {
        if (item.sees("column") || item.sees("constraint")) {
            verb(item, this::drop);
            return;
        }
        boolean optional = item.accept("if", "exists");
        actions.add(new DropKey(sort, item.name(), optional, item.has("cascade")));
        item.skipRest();
    }

    private void dropColumns(Tokens item) {
        acceptColumn(item);
        boolean optional = item.accept("if", "exists");
        List<Tokens> names = item.sees("(") ? item.list() : List.of(item);
        // From a rollup, the table itself keeps the column.
        boolean rollup = session.has(Trait.KEY_MODELS) && item.has("from");
        for (Tokens name : names) {
            var action = new DropColumn(ColumnDefinition.name(name), optional);
            if (!rollup) {
                actions.add(action);
            }
        }
        endList(item);
        if (names.contains(item) && !session.has(Trait.SQL_PLUS) && !item.sees("settings")) {
            item.expectEnd();
        }
    }

    private void modify(Tokens item) {
        acceptColumn(item);
        boolean optional = item.accept("if", "exists");
        for (Tokens part : item.sees("(") ? item.list() : List.of(definition(item))) {
            if (KeyDefinition.isNext(part) && !session.has(Trait.MYSQL_KEYS)) {
                KeyDefinition key = KeyDefinition.read(part);
                if (key.sort() == Sort.PRIMARY) {
                    actions.addAll(List.of(DropKey.PRIMARY, new AddKey(key)));
                }
            } else {
                String name = ColumnDefinition.name(part);
                if (part.accept("remove", "comment")) {
                    actions.add(ChangeColumn.commenting(name, "", optional));
                } else if (!part.sees(COLUMN_SETTINGS) || part.sees("set", "(") || part.has("primary")) {
                    redefine(part, name, name, optional);
                }
            }
        }
    }

    /** MaxCompute also renames and comments with CHANGE, and Spark takes it for ALTER. */
    private void change(Tokens item) {
        acceptColumn(item);
        boolean optional = item.accept("if", "exists");
        boolean oneName = item.peek(1).is("comment")
                ? item.peek(2).sort() == Token.Sort.STRING
                : session.has(Trait.CATALOGS)
                        && (item.peek(1).is("type")
                                || item.peek(1).is("first")
                                || item.peek(1).is("after"));
        if (oneName) {
            alter(item);
            return;
        }
        String name = ColumnDefinition.name(item);
        if (item.accept("rename", "to")) {
            actions.add(ChangeColumn.renaming(name, ColumnDefinition.name(item), optional));
        } else if (!item.accept("null")) {
            redefine(item, name, ColumnDefinition.name(item), optional);
        }
    }

    private void redefine(Tokens item, String name, String newName, boolean optional) {
        ColumnDefinition column = ColumnDefinition.readChange(item, newName);
        if (column.comment() == null && !column.type().isEmpty() && session.has(Trait.FULL_REDEFINITION)) {
            column = new ColumnDefinition(newName, column.type(), "", column.keys(), column.after());
        }
        actions.add(new ChangeColumn(name, column, optional));
    }

    private void alter(Tokens item) {
        acceptColumn(item);
        boolean optional = item.accept("if", "exists");
        String name = ColumnDefinition.name(item);
        if (item.accept("set", "data", "type") || item.accept("type") || !item.sees(COLUMN_SETTINGS)) {
            actions.add(new ChangeColumn(name, ColumnDefinition.readChange(item.until("using"), name), optional));
        }
        item.skipRest();
    }

    private void rename(Tokens item) {
        if (item.accept("constraint")) {
            String name = item.name();
            item.expect("to");
            String newName = item.name();
            actions.add(new Edit(table -> table.constraints.rename(name, newName)));
        } else {
            item.accept("column");
            boolean optional = item.accept("if", "exists");
            String name = ColumnDefinition.name(item);
            item.accept("to");
            actions.add(ChangeColumn.renaming(name, ColumnDefinition.name(item), optional));
        }
    }
}
