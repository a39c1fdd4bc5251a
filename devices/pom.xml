<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.ompsim</groupId>
    <artifactId>ompsim</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>devices</artifactId>
  <description>GPU timing and the table of mapped data.</description>

  <properties>
    <module.name>io.github.ompsim.device</module.name>
  </properties>
</project>
