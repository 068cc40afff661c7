<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: importing this must pin Tenon's versions and nothing else. -->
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
</project>
