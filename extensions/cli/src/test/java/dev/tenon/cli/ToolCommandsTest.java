package dev.tenon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class ToolCommandsTest extends CommandFixture {
  private static final String TILL =
      """
      package shop;

      import dev.tenon.annotations.*;
      import jakarta.validation.constraints.Positive;

      @SuppressWarnings("tenon:undescribed-parameter")
      class Till {
        @Tool(value = "Pays back.", requiresApproval = true)
        String refund(@Positive int cents) { return "refunded " + cents; }

        @Tool("Jams.")
        void jam() { throw new IllegalStateException("out of paper"); }

        static class Clock {
          @Tool(value = "Tells the time.", name = "current_datetime")
          static String now() { return "teatime"; }
        }

        static class Needy {
          Needy(String database) {}
          @Tool("Looks.") void look() {}
        }

        static class Failing {
          Failing() { throw new IllegalStateException("no database"); }
          @Tool("Peeks.") void peek() {}
        }

        abstract static class Base { @Tool("Counts.") int count() { return 1; } }
        static class Derived extends Base {}

        @ToolRegistry({Till.class, Clock.class})
        interface All {}
      }
      """;

  @Test
  void everyClassThatCanBeMadeIsListedAndTheOthersAreNamed() throws IOException {
    write("src/shop/Till.java", TILL);
    Result result = tenon("tools", "--tools", "src", "--json");
    assertThat(Json.parse(result.out()).valueStream().map(tool -> tool.path("name").asText()))
        .containsExactlyInAnyOrder("refund", "jam", "current_datetime", "count");
    assertThat(result.err())
        .contains("shop.Till.Needy is left out", "shop.Till.Failing is left out", "no database")
        .doesNotContain("Base");
    assertThat(tenon("tools", "--tools", "src").out())
        .contains(
            "refund (requires_approval)\n  Pays back.\n  input:  {", "\"exclusiveMinimum\":0");
  }

  @Test
  void wholeClassesAndToolsOfAreFoundAndTheirSharedNamesQualified() throws IOException {
    write(
        "Shop.java",
        """
        import dev.tenon.annotations.*;
        class Shop {
          @Tool static class Pens { public int count() { return 1; } }
          static class Books { public int count() { return 2; } }
          @ToolsOf(Books.class) @ToolsOf(value = Math.class, methods = "abs(int n)") interface More {}
        }
        """);
    Result result = tenon("tools", "--tools", "Shop.java", "--json");
    assertThat(Json.parse(result.out()).valueStream().map(tool -> tool.path("name").asText()))
        .containsExactlyInAnyOrder("pens_count", "books_count", "abs");
    assertThat(tenon("call", "books_count", "--tools", "Shop.java").out()).contains("2");
  }

  @Test
  void aFatalErrorOfAToolIsOneLine() throws IOException {
    write("Till.java", TILL.replace("IllegalStateException(\"out", "Error(\"out"));
    Result result = tenon("call", "jam", "--tools", "Till.java");
    assertThat(result.err()).contains("error: ", "out of paper").doesNotContain("\tat ");
    assertThat(result.status()).isOne();
  }

  @Test
  void aCallEndsWithTheStatusOfWhatHappened() throws IOException {
    write("Till.java", TILL);
    Result waiting = tenon("call", "refund", "{\"cents\":5}", "--tools", "Till.java");
    assertThat(waiting.status()).isEqualTo(3);
    assertThat(waiting.out()).isEmpty();
    input = "{\"cents\":5}";
    assertThat(tenon("call", "refund", "-", "--approve", "--json", "--tools", "Till.java").out())
        .isEqualTo("\"refunded 5\"\n");
    Result failed = tenon("call", "jam", "--tools", "Till.java");
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.err()).contains("out of paper").doesNotContain("\tat ");
    assertRefused(tenon("call", "refund", "{\"cents\":-5}", "--tools", "Till.java"), "cents");
    assertRefused(tenon("call", "refnud", "--tools", "Till.java"), "Did you mean refund?");

    assertThat(tenon("call", "current_datetime", "--tools", "Till.java").out())
        .isEqualTo("teatime\n");
    assertThat(tenon("call", "calculate", "{\"expression\":\"6*7\"}", "--tools", "Till.java").out())
        .isEqualTo("42\n");
    write(
        "config.yml",
        "function_groups: {a: {_type: Clock}, b: {_type: shop.Till}}\nworkflow: {_type: react_agent, tool_names: [a, b, count]}");
    assertThat(
            tenon(
                    "call",
                    "a__current_datetime",
                    "--config_file",
                    "config.yml",
                    "--tools",
                    "Till.java")
                .out())
        .isEqualTo("teatime\n");
  }

  @Test
  void theProcessorsErrorsAreShownWithFileAndLine() throws IOException {
    write("Greeter.java", GREETER.replace("public String", "private String"));
    assertRefused(tenon("tools", "--tools", "Greeter.java"), "Greeter.java:10:", "private");
  }

  @Test
  void aChangedSourceIsCompiledAgainHoweverItIsSavedOrNamed() throws IOException {
    write("my tools.java", "\uFEFF" + GREETER.replace("\n", "\r\n"));
    assertThat(tenon("call", "greet", "{\"name\":\"A\"}", "--tools", "my tools.java").out())
        .isEqualTo("\u00a1Hola, A!\n");
    write("my tools.java", GREETER.replace("Hola", "Ciao"));
    assertThat(tenon("call", "greet", "{\"name\":\"A\"}", "--tools", "my tools.java").out())
        .isEqualTo("\u00a1Ciao, A!\n");
  }

  @Test
  void aClassThatAToolLacksIsNamed() throws IOException {
    Path classes = Files.createDirectory(folder.resolve("classes"));
    String source = GREETER.replace("\"noise\"", "new Helper()") + "class Helper {}";
    Javac.compile(List.of(new SourceFile(write("Greeter.java", source))), List.of(), classes);
    Files.delete(classes.resolve("Helper.class"));

    assertThat(tenon("call", "greet", "\"A\"", "--tools", "classes").err())
        .contains("greet failed: the class Helper is not on the class path.");
  }

  @Test
  void classFoldersAndJarsLoadAndWinOverSamples() throws IOException {
    Path classes = Files.createDirectory(folder.resolve("classes"));
    Javac.compile(List.of(new SourceFile(write("Greeter.java", GREETER))), List.of(), classes);
    Path samples = Files.createDirectory(folder.resolve("samples"));
    try (ZipOutputStream jar =
        new ZipOutputStream(Files.newOutputStream(samples.resolve("greeter.jar")))) {
      for (Path file : ToolPaths.filesIn(classes, ".class")) {
        jar.putNextEntry(new ZipEntry(file.getFileName().toString()));
        Files.copy(file, jar);
      }
    }
    String name = "{\"name\":\"A\"}";
    assertThat(tenon("call", "greet", name, "--tools", "classes").out()).contains("Hola");
    assertThat(tenon("call", "greet", name, "--tools", "samples/greeter.jar").out())
        .contains("Hola");

    assertThat(tenon("call", "greet", name, "--tools", "samples").out()).contains("Hola");

    environment.put("TENON_SAMPLES", samples.toString());
    write("config.yml", "workflow: {_type: greet}");
    write("mine/Greeter.java", GREETER.replace("Hola", "Ciao"));
    assertThat(tenon("call", "greet", name).out()).contains("Hola");
    assertThat(tenon("run", "--config_file", "config.yml", "--input", "A").out()).contains("Hola");
    assertThat(tenon("run", "--config_file", "config.yml", "--input", "A", "--tools", "mine").out())
        .contains("Ciao");

    write("Other.java", GREETER.replace("Greeter", "Other"));
    assertRefused(
        tenon("tools", "--tools", "classes", "--tools", "Other.java"),
        "Greeter",
        "Other",
        "both have a tool named greet");
  }

  @Test
  void pathsWithoutToolsAreExplained() throws IOException {
    write("notes/a.txt", "a");
    assertRefused(tenon("tools", "--tools", "gone.java"), "no file or folder", "gone.java");
    assertRefused(tenon("tools", "--tools", "notes/a.txt"), "is not a .java file");
    assertRefused(tenon("tools", "--tools", "notes"), "No tools", "tenon-processor");
  }
}
