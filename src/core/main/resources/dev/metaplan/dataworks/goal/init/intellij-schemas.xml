<?xml version="1.0" encoding="UTF-8"?>
<project version="4">
  <component name="JsonSchemaMappingsProjectConfiguration">
    <state>
      <map>
        <entry key="DataWorks project file">
          <value>
            <SchemaInfo>
              <option name="name" value="DataWorks project file" />
              <option name="relativePathToSchema" value=".dataworks/dataworks-project.schema.json" />
              <option name="schemaVersion" value="JSON Schema version 7" />
              <option name="patterns">
                <list>
                  <Item>
                    <option name="path" value="src/main/dataworks/dataworks.yaml" />
                  </Item>
                </list>
              </option>
            </SchemaInfo>
          </value>
        </entry>
        <entry key="DataWorks resources">
          <value>
            <SchemaInfo>
              <option name="name" value="DataWorks resources" />
              <option name="relativePathToSchema" value=".dataworks/dataworks.schema.json" />
              <option name="schemaVersion" value="JSON Schema version 7" />
              <option name="patterns">
                <list>
                  <Item>
                    <option name="directory" value="true" />
                    <option name="mappingKind" value="Directory" />
                    <option name="path" value="src/main/dataworks" />
                  </Item>
                </list>
              </option>
            </SchemaInfo>
          </value>
        </entry>
      </map>
    </state>
  </component>
</project>
