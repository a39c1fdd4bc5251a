<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.ompsim</groupId>
    <artifactId>ompsim</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sim-core-tests</artifactId>
  <description>Tests of sim-core's runtime and compiler. They are written in C, so they come after c-frontend.</description>

  <properties>
    <module.name>io.github.ompsim.tests</module.name>
    <!-- These tests are long, and few of them keep two cores busy. -->
    <forkCount>2</forkCount>
    <!-- It is not released. -->
    <maven.source.skip>true</maven.source.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.ompsim</groupId>
      <artifactId>c-frontend</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.ompsim</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
