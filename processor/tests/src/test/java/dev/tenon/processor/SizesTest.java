package dev.tenon.processor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Json;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits of class files: 65,535 bytes in a constant, and 64 KB in a method. */
class SizesTest {
  @TempDir Path folder;

  @Test
  void aThousandToolsFitInOneClass() throws Exception {
    String tool =
        """
        record In%1$d(String name, List<Integer> values) {}
        /** Tool number %1$d. */
        @Tool int tool%1$d(In%1$d in, @Min(0) int n) { return %1$d + n; }
        """;
    Toolset tools = compile(repeat(1000, tool)).succeed().toolset("BigToolset");

    assertThat(tools.specs()).hasSize(1000);
    for (int i : new int[] {0, 99, 100, 999}) {
      assertThat(tools.call("tool" + i, "{\"in\":{\"name\":\"\",\"values\":[]},\"n\":1}").text())
          .isEqualTo("" + (i + 1));
    }
  }

  @Test
  void aSchemaAndADescriptionMayBeLargerThanAConstant() throws Exception {
    String words = "\u4e2d\ud83d\ude00".repeat(12_000);
    Toolset tools =
        compile(
                "enum Wide {"
                    + repeat(2000, "A_RATHER_LONG_NAME_FOR_THE_CONSTANT_%d,")
                    + "} static class Bean {"
                    + repeat(600, "public Optional<String> field%d;")
                    + "} /** "
                    + words
                    + " */ @Tool Wide f(Wide w, Bean b) { return w; }")
            .succeed()
            .toolset("BigToolset");

    ToolSpec spec = tools.specs().get(0);
    assertThat(spec.description()).isEqualTo(words);
    assertThat(spec.inputSchema()).hasSizeGreaterThan(65_535);
    assertThat(Json.parse(spec.inputSchema()).at("/properties/w/enum")).hasSize(2000);
    assertThat(
            tools
                .call(
                    "f",
                    "{\"w\":\"a rather long name for the constant 1999\",\"b\":{\"field599\":\"x\"}}")
                .text())
        .isEqualTo("\"A_RATHER_LONG_NAME_FOR_THE_CONSTANT_1999\"");
  }

  @Test
  void moreToolsThanAClassFileHoldsAreRefusedInWords() {
    assertThat(compile(repeat(2001, "@Tool(\"d\") void tool%d() {}")).run())
        .contains("[tenon:too-many-tools] Big has 2001 tools");
  }

  @Test
  void examplesFitAClassFileUpToTheirLimit() {
    String most = "@Tool(value = \"d\", examples = {" + repeat(5000, "\"e%d\",") + "}) void a() {}";

    compile(most).succeed();
    assertThat(compile(most + "@Tool(value = \"d\", examples = \"e\") void b() {}").run())
        .contains("5001 examples");
  }

  private Build compile(String body) {
    return new Build(folder).source("Big", Case.IMPORTS + "public class Big {\n" + body + "}");
  }

  private static String repeat(int count, String format) {
    return IntStream.range(0, count)
        .mapToObj(i -> String.format(Locale.ROOT, format, i))
        .collect(joining("\n"));
  }
}
