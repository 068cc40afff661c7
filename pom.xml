<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tenon</groupId>
    <artifactId>tenon-bom</artifactId>
    <version>0.2.0</version>
    <relativePath>distribution/bom/pom.xml</relativePath>
  </parent>

  <artifactId>tenon-parent</artifactId>
  <packaging>pom</packaging>
  <description>Java methods as tools for language models, checked by the compiler.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>distribution/bom</module>
    <module>annotations</module>
    <module>processor</module>
    <module>runtime</module>
    <module>extensions/testing</module>
    <module>processor/tests</module>
    <module>extensions/local</module>
    <module>extensions/toolbox</module>
    <module>extensions/workflow</module>
    <module>extensions/server</module>
    <module>extensions/eval</module>
    <module>extensions/mcp</module>
    <module>extensions/otel</module>
    <module>extensions/cli</module>
    <module>extensions/jdbc</module>
    <module>extensions/temporal</module>
    <module>extensions/peers</module>
    <module>extensions/langchain4j</module>
    <module>extensions/spring-ai</module>
    <module>extensions/spring</module>
    <module>samples/calculator</module>
    <module>samples/advisors</module>
    <module>samples/research</module>
    <module>samples/inbox</module>
    <module>samples/web-search</module>
    <module>samples/own-loop</module>
    <module>samples/support-desk</module>
    <module>samples/spring-shop</module>
    <module>samples/workflow-examples</module>
    <module>benchmarks/speed</module>
    <module>benchmarks/accuracy</module>
    <module>benchmarks/agentdojo</module>
    <module>tests</module>
    <module>distribution</module>
    <module>tests/acceptance</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
    <jackson.version>2.23.0</jackson.version>
    <jspecify.version>1.0.1</jspecify.version>
    <opentelemetry.version>1.68.0</opentelemetry.version>
    <spring-boot.version>4.1.3</spring-boot.version>
    <langchain4j.version>1.24.0</langchain4j.version>
    <spring-ai.version>2.0.2</spring-ai.version>
    <okhttp.version>5.5.1</okhttp.version>
    <!-- The last versions of Error Prone and the formatter that run on JDK 17. -->
    <errorprone.version>2.42.0</errorprone.version>
    <formatter.version>1.28.0</formatter.version>
    <nullaway.version>0.14.4</nullaway.version>
    <!-- Test JVMs are short-lived, so the optimising compiler costs more than it gains. -->
    <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
    <!-- Tests tagged "wide" need a model or another program. -Dwide runs them too. -->
    <excludedGroups>wide</excludedGroups>
    <!-- A module that is not published sets the first of these to true. -->
    <maven.install.skip>false</maven.install.skip>
    <maven.deploy.skip>${maven.install.skip}</maven.deploy.skip>
    <maven.source.skip>${maven.install.skip}</maven.source.skip>
    <maven.javadoc.skip>${maven.install.skip}</maven.javadoc.skip>
    <!-- The local model's thread cannot be ended, so exec:java would wait for it and print a stack trace. -->
    <exec.cleanupDaemonThreads>false</exec.cleanupDaemonThreads>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>${jackson.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>com.squareup.okhttp3</groupId>
        <artifactId>okhttp-bom</artifactId>
        <version>${okhttp.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>6.1.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>${jspecify.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>${maven.multiModuleProjectDirectory}</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
        <targetPath>META-INF</targetPath>
      </resource>
    </resources>

    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <compilerArgs>
              <!-- "processing" only reports that no processor claimed JUnit's or JSpecify's annotations. -->
              <arg>-Xlint:all,-processing</arg>
              <arg>-Werror</arg>
              <!-- The default way to join strings makes classes on first use, which slows a cold start. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <systemPropertyVariables>
              <!-- Outside data lives beside the project. Tests that need it are skipped without it, but fail under -Dwide. -->
              <tenon.shared>${maven.multiModuleProjectDirectory}/../shared</tenon.shared>
              <tenon.root>${maven.multiModuleProjectDirectory}</tenon.root>
              <junit.jupiter.execution.timeout.default>5m</junit.jupiter.execution.timeout.default>
            </systemPropertyVariables>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
              <manifestEntries>
                <Automatic-Module-Name>${module.name}</Automatic-Module-Name>
              </manifestEntries>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>jdk25</id>
      <activation>
        <jdk>[25,)</jdk>
      </activation>
      <properties>
        <!-- The first that Spotless runs on JDK 25. It formats this code as the older one does. -->
        <formatter.version>1.30.0</formatter.version>
      </properties>
    </profile>

    <profile>
      <id>wide</id>
      <activation>
        <property>
          <name>wide</name>
        </property>
      </activation>
      <properties>
        <excludedGroups/>
      </properties>
      <modules>
        <module>tests/applications</module>
      </modules>
    </profile>

    <!-- The launcher builds apart. "mvn verify" would take its classes as checked, and it must not disturb one. -->
    <profile>
      <id>launcher</id>
      <activation>
        <property>
          <name>launcher.lib</name>
        </property>
      </activation>
      <build>
        <directory>${project.basedir}/target/for-launcher</directory>
      </build>
    </profile>

    <profile>
      <id>sources-and-javadoc</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <excludePackageNames>*.internal:*.internal.*:*.agent.rewoo.*:*.agent.router.*:*.agent.spi:*.model.spi:*.provider.spi</excludePackageNames>
              <!-- "missing" wants a tag for every parameter. JavadocTest asks only for a comment. -->
              <doclint>all,-missing</doclint>
              <failOnWarnings>true</failOnWarnings>
              <show>protected</show>
              <detectOfflineLinks>false</detectOfflineLinks>
              <quiet>true</quiet>
              <notimestamp>true</notimestamp>
              <use>false</use>
              <bottom>Tenon is under the Apache License 2.0.</bottom>
              <additionalJOptions>
                <option>-J-XX:TieredStopAtLevel=1</option>
                <option>-J-XX:+UseSerialGC</option>
              </additionalJOptions>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- On unless -Dquick is given. The launcher builds with -Dquick; "mvn verify" never does. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <errorprone.flags>-Xplugin:ErrorProne -XepExcludedPaths:.*[/\\]target[/\\]generated-.*</errorprone.flags>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${errorprone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>${nullaway.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.flags} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.tenon -XepOpt:NullAway:TreatGeneratedAsUnannotated=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.flags} -Xep:NullAway:OFF -XepOpt:NullAway:OnlyNullMarked=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <configuration>
              <java>
                <googleJavaFormat>
                  <version>${formatter.version}</version>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
