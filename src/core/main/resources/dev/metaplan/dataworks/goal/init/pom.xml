<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>@name@</artifactId>
  <version>1.0.0-SNAPSHOT</version>
  <packaging>dataworks</packaging>
  <build><plugins><plugin>
    <groupId>dev.metaplan</groupId>
    <artifactId>dataworks-maven-plugin</artifactId>
    <version>@version@</version>
    <extensions>true</extensions>
  </plugin></plugins></build>
</project>
