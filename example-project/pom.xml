<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of your own needs only <packaging>dataworks</packaging>; see the README. This one is built in the
     same reactor as the plugin, where that packaging does not exist yet, so it binds the goals by hand. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example.shop</groupId>
  <artifactId>shop-metadata</artifactId>
  <version>1.0.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Example: a shop's catalog and sync jobs</name>

  <properties>
    <revision>1.0.0-SNAPSHOT</revision>
    <deploy.phase>none</deploy.phase>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.metaplan</groupId>
        <artifactId>dataworks-maven-plugin</artifactId>
        <version>${revision}</version>
        <executions>
          <execution>
            <id>review</id>
            <phase>verify</phase>
            <goals>
              <goal>validate</goal>
              <goal>diff</goal>
            </goals>
          </execution>
          <execution>
            <id>emulator</id>
            <phase>${deploy.phase}</phase>
            <goals>
              <goal>deploy</goal>
            </goals>
            <configuration>
              <env>local</env>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>default-install</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-deploy-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>default-deploy</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>demo</id>
      <properties>
        <deploy.phase>verify</deploy.phase>
      </properties>
    </profile>
  </profiles>
</project>
