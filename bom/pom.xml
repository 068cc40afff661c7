<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- The parent of the build, not its child: importing this must pin Tenon's versions and nothing else. -->
  <groupId>dev.tenon</groupId>
  <artifactId>tenon-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>One version for all of Tenon's artifacts.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.tenon</groupId>
        <artifactId>tenon-annotations</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tenon</groupId>
        <artifactId>tenon-processor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tenon</groupId>
        <artifactId>tenon-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tenon</groupId>
        <artifactId>tenon-testing</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tenon</groupId>
        <artifactId>tenon-local</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tenon</groupId>
        <artifactId>tenon-toolbox</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tenon</groupId>
        <artifactId>tenon-otel</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tenon</groupId>
        <artifactId>tenon-server</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tenon</groupId>
        <artifactId>tenon-eval</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tenon</groupId>
        <artifactId>tenon-workflow</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tenon</groupId>
        <artifactId>tenon-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- Here so that "mvn spotless:apply" finds the plugin in every module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
