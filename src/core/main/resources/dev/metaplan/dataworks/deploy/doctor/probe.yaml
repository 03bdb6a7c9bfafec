# The steps of doctor's probe, in order. Each run puts a name of its own in place of the upper-case one.
# An update sets the value at a path of keys, or clears it if there is no value.
check: Plain type
do: create
of: entity-type/NAME
value: {displayName: Probe, description: Safe to delete, attributeDefs: [{name: note, displayName: Note, type: STRING}]}
---
check: Extended type
do: create
of: entity-type/NAME-table
value: {displayName: Probe, description: Safe to delete, extend: TABLE}
---
check: Custom attribute
do: create
of: custom-attribute/NAME
value: {displayName: NAME, type: TEXT, entityTypes: [custom_entity-NAME]}
needs: [entity-type/NAME]
---
check: Id of an entity
do: create
of: entity/NAME/sample
value: {comment: First, attributes: {note: First}}
needs: [entity-type/NAME]
---
check: Id of a database
do: create
of: database/NAME/main/sample
value: {comment: First}
needs: [entity-type/NAME-table]
---
check: Id of a table
do: create
of: table/NAME/main/sample/sample
value:
  comment: First
  attributes:
    partitionKeys: [dt]
    technicalMetadata.location: oss://probe/sample
    technicalMetadata.parameters: {a: "1", b: "2"}
  columns:
    - {name: id, type: BIGINT, position: 1, primaryKey: true, comment: First}
    - {name: dt, type: STRING, position: 2, partitionKey: true}
needs: [database/NAME/main/sample]
---
{check: Shape of columns, do: read, of: table/NAME/main/sample/sample}
---
{check: Listing tables, do: list, of: table/NAME/main/sample/sample}
---
check: Id of a column
do: update
of: table/NAME/main/sample/sample
at: [columns]
value:
  - {name: id, type: BIGINT, position: 1, primaryKey: true, comment: Second}
  - {name: dt, type: STRING, position: 2, partitionKey: true, comment: Second}
---
{check: Clearing a comment, do: update, of: table/NAME/main/sample/sample, at: [comment]}
---
{check: Clearing a table attribute, do: update, of: table/NAME/main/sample/sample, at: [attributes, technicalMetadata.location]}
---
{check: Removing one parameter, do: update, of: table/NAME/main/sample/sample, at: [attributes, technicalMetadata.parameters, b]}
---
{check: Setting a custom value, do: update, of: entity/NAME/sample, at: [customAttributes, NAME], value: First, needs: [custom-attribute/NAME]}
---
{check: Clearing a custom value, do: update, of: entity/NAME/sample, at: [customAttributes], needs: [custom-attribute/NAME]}
---
{check: Clearing an entity attribute, do: update, of: entity/NAME/sample, at: [attributes]}
---
{check: Clearing a description, do: update, of: entity-type/NAME, at: [description]}
---
check: Lineage
do: create
of: lineage/NAME
value: {srcEntity: table/NAME/main/sample/sample, dstEntity: entity/NAME/sample, task: {id: NAME, type: custom-probe}}
needs: [table/NAME/main/sample/sample, entity/NAME/sample]
