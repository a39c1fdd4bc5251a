<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.ompsim</groupId>
    <artifactId>ompsim</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>native-tools</artifactId>
  <description>Runs unmodified C and C++ OMPT tools against a simulation.</description>

  <properties>
    <module.name>io.github.ompsim.nativetools</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.ompsim</groupId>
      <artifactId>tools-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.ompsim</groupId>
      <artifactId>testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.ompsim</groupId>
      <artifactId>system</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.ompsim</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../include</directory>
        <includes>
          <include>omp-tools.h</include>
          <include>ompt.h</include>
          <include>ompsim.h</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
