package dev.tenon.tests.builds;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.P;
import dev.tenon.annotations.Tool;
import dev.tenon.tool.Toolset;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The jars that this build has just made. */
final class Jars {
  static final Path ROOT = Path.of(System.getProperty("tenon.root"));
  static final String VERSION = Toolset.class.getPackage().getImplementationVersion();

  private Jars() {}

  static Path of(String module) {
    Path jar = ROOT.resolve(module).resolve("target/tenon-" + module + "-" + VERSION + ".jar");
    assertThat(jar)
        .as("a jar, which \"mvn verify\" makes and \"mvn test\" does not")
        .isRegularFile();
    return jar;
  }

  /** What tool classes are compiled against. */
  static List<Path> classPath() {
    return Stream.of(
            Tool.class,
            Toolset.class,
            JsonParser.class,
            JsonNode.class,
            JsonProperty.class,
            P.class)
        .map(
            type ->
                Path.of(
                    URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString())))
        .toList();
  }
}
