<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <!-- A zip keeps the launcher's mode, so it serves Unix as well as Windows. -->
  <formats>
    <format>zip</format>
  </formats>

  <fileSets>
    <fileSet>
      <directory>src/archive</directory>
      <outputDirectory/>
      <excludes>
        <exclude>bin/*</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>LICENSE</include>
        <include>samples/*/config.yml</include>
      </includes>
    </fileSet>
  </fileSets>

  <files>
    <file>
      <source>src/archive/bin/tenon</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
      <lineEnding>unix</lineEnding>
    </file>
    <file>
      <source>src/archive/bin/tenon.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>windows</lineEnding>
    </file>
  </files>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>dev.tenon:tenon-sample-*</exclude>
        <!-- The processor's jar has these three in it. -->
        <exclude>com.palantir.javapoet:javapoet</exclude>
        <exclude>org.jetbrains.kotlin:kotlin-metadata-jvm</exclude>
        <exclude>org.ow2.asm:asm</exclude>
      </excludes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>samples</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>dev.tenon:tenon-sample-*</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
