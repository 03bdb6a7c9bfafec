<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.metaplan</groupId>
    <artifactId>dataworks-parent</artifactId>
    <version>${revision}</version>
  </parent>

  <artifactId>dataworks-language-server</artifactId>
  <name>DataWorks language server</name>
  <description>Gives editors the answers of dataworks-maven-plugin. It offers no public Java API.</description>

  <dependencies>
    <dependency>
      <groupId>dev.metaplan</groupId>
      <artifactId>dataworks-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.lsp4j</groupId>
      <artifactId>org.eclipse.lsp4j</artifactId>
      <version>0.24.0</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>slow</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <edits>500</edits>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
