<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.ompsim</groupId>
    <artifactId>ompsim</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sim-core</artifactId>
  <description>Programs, machines, the event engine and the OpenMP runtime.</description>

  <properties>
    <module.name>io.github.ompsim.core</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.ompsim</groupId>
      <artifactId>tools-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.ompsim</groupId>
      <artifactId>schedulers</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.ompsim</groupId>
      <artifactId>devices</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
    </dependency>
  </dependencies>
</project>
