<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.ompsim</groupId>
    <artifactId>ompsim</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>c-frontend</artifactId>
  <description>Reads C with OpenMP as a program, and prints a program as C.</description>

  <properties>
    <module.name>io.github.ompsim.c</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.ompsim</groupId>
      <artifactId>sim-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.antlr</groupId>
      <artifactId>antlr4-runtime</artifactId>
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
        <targetPath>io/github/ompsim/c/internal</targetPath>
        <includes>
          <include>omp-tools.h</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.antlr</groupId>
        <artifactId>antlr4-maven-plugin</artifactId>
        <version>${antlr.version}</version>
        <configuration>
          <listener>false</listener>
          <treatWarningsAsErrors>true</treatWarningsAsErrors>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>antlr4</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
