package dev.tenon.processor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles the files in {@code cases/} and calls their tools. The checks are:
 *
 * <pre>
 * tool arguments => the result's text
 * tool arguments =! a part of the error's text | another part
 * input tool [pointer] = that part of the schema, or none; likewise output and description
 * tools = their names
 * </pre>
 */
class CasesTest {
  @TempDir static Path folder;
  private static List<Case> cases;
  private static final Map<Build.Compiler, Build> BUILDS = new EnumMap<>(Build.Compiler.class);

  @BeforeAll
  static void compileWithEachCompiler() throws IOException {
    cases =
        Case.read(
            Stream.of(
                    "scalars",
                    "containers",
                    "objects",
                    "beans",
                    "results",
                    "guards",
                    "jackson",
                    "constraints",
                    "classes",
                    "types")
                .map(name -> "cases/" + name + ".cases")
                .toArray(String[]::new));
    for (Build.Compiler compiler : Build.Compiler.values()) {
      Build build = new Build(folder.resolve(compiler.name())).with(compiler);
      cases.forEach(one -> build.source(one.className(), one.source()));
      BUILDS.put(compiler, build.succeed());
    }
  }

  @TestFactory
  Stream<DynamicTest> everyCaseHoldsUnderEachCompiler() {
    return BUILDS.entrySet().stream()
        .flatMap(
            build ->
                cases.stream()
                    .map(
                        one ->
                            DynamicTest.dynamicTest(
                                build.getKey() + ": " + one.title(),
                                () -> run(one, build.getValue()))));
  }

  @Test
  void bothCompilersGenerateTheSameBytes() throws IOException {
    Map<String, String> javac = BUILDS.get(Build.Compiler.JAVAC).generated();
    Map<String, String> ecj = BUILDS.get(Build.Compiler.ECJ).generated();

    assertThat(ecj.keySet()).isEqualTo(javac.keySet()).hasSizeGreaterThanOrEqualTo(cases.size());
    javac.forEach((name, text) -> assertThat(ecj.get(name)).as(name).isEqualTo(text));
  }

  @Test
  void anotherLocaleAndOrderOfFilesGenerateTheSameBytes(@TempDir Path other) throws IOException {
    Build build = new Build(other).options("-proc:only");
    for (int i = cases.size() - 1; i >= 0; i--) {
      build.source(cases.get(i).className(), cases.get(i).source());
    }
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
    try {
      build.succeed();
    } finally {
      Locale.setDefault(before);
    }

    assertThat(build.generated()).isEqualTo(BUILDS.get(Build.Compiler.JAVAC).generated());
    assertThat(String.join("", build.generated().values())).matches("\\p{ASCII}*");
  }

  private static void run(Case one, Build build) throws Exception {
    Toolset tools = build.toolset(one.toolsetName());
    assertThat(one.checks()).isNotEmpty();
    assertAll(one.checks().stream().map(line -> () -> check(line, tools)));
    for (ToolSpec spec : tools.specs()) {
      for (JsonNode schema :
          List.of(Json.parse(spec.inputSchema()), Json.parse(spec.outputSchema()))) {
        for (JsonNode reference : schema.findValues("$ref")) {
          assertThat(schema.at(reference.asText().substring(1)).isObject())
              .as(reference.asText())
              .isTrue();
        }
      }
    }
  }

  private static void check(String line, Toolset tools) {
    Matcher part =
        Pattern.compile("(input|output|description) (\\S+) ?(\\S*) = (.*)").matcher(line);
    Matcher call = Pattern.compile("(\\S+) (.*) =([>!]) ?(.*)").matcher(line);
    if (line.startsWith("tools = ")) {
      assertThat(tools.specs().stream().map(ToolSpec::name).collect(joining(" ", "tools = ", "")))
          .isEqualTo(line);
    } else if (part.matches()) {
      JsonNode found =
          Json.parse(json(part.group(1), tools.spec(part.group(2)).orElseThrow()))
              .at(part.group(3));
      assertThat(found.isMissingNode() ? "none" : Json.write(found))
          .as(line)
          .isEqualTo(part.group(4));
    } else {
      assertThat(call.matches()).as("%s is a check", line).isTrue();
      ToolResult result = tools.call(call.group(1), call.group(2));
      assertThat(result.isError())
          .as("%s gave %s", line, result)
          .isEqualTo(call.group(3).equals("!"));
      if (result.isError()) {
        assertThat(result.text()).as(line).contains(call.group(4).split(" \\| ", -1));
      } else {
        assertThat(result.text()).as(line).isEqualTo(call.group(4));
        assertThat(Json.tryParse(result.json())).as(line).isPresent();
      }
    }
  }

  private static String json(String part, ToolSpec spec) {
    return switch (part) {
      case "input" -> spec.inputSchema();
      case "output" -> spec.outputSchema();
      default -> Json.quote(spec.description());
    };
  }
}
