<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.ompsim</groupId>
    <artifactId>ompsim</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>testkit</artifactId>
  <description>Generated programs, their shrinking, and tests of OMPT tools.</description>

  <properties>
    <module.name>io.github.ompsim.testkit</module.name>
    <!-- These tests are long, and few of them keep two cores busy. -->
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.ompsim</groupId>
      <artifactId>system</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.ompsim</groupId>
      <artifactId>sim-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.ompsim</groupId>
      <artifactId>c-frontend</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.ompsim</groupId>
      <artifactId>traces</artifactId>
    </dependency>
    <!-- Provided, so that only those who write tests have them on their class path. -->
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>provided</scope>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>provided</scope>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
