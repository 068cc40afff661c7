package dev.tenon.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Types and tools that come from class files, where javac forgets names, Javadoc and more. */
class LibrariesTest {
  @TempDir static Path shared;
  @TempDir Path folder;
  private static Path processed;
  private static Path unprocessed;

  @BeforeAll
  static void compileLibraries() {
    processed =
        jar(
            new Build(shared.resolve("processed"))
                .source(
                    "lib.Store",
                    "package lib;"
                        + Case.IMPORTS
                        + """
                        public abstract class Store<T> {
                          /**
                           * Saves {@code <b>} things.
                           * @param item what to save
                           */
                          @Tool public String save(T item, @Nullable @Min(1) Integer copies) {
                            return item + "x" + copies;
                          }
                          @Tool("d") public void audit() {}
                        }""")
                .source(
                    "lib.Clock",
                    "package lib;"
                        + Case.IMPORTS
                        + "public class Clock { @Tool(\"d\") int hour(int zone) { return zone; } }")
                .source(
                    "lib.Tools",
                    "package lib;"
                        + Case.IMPORTS
                        + "@ToolRegistry(Clock.class) public interface Tools {}"));
    unprocessed =
        jar(
            new Build(shared.resolve("unprocessed"))
                .processors()
                .source(
                    "data.Basket",
                    "package data;"
                        + Case.IMPORTS
                        + """
                        public record Basket(
                            @Param("whose it is") @Nullable String owner,
                            Map<String, ? extends List<@Min(1) Integer>> counts,
                            Basket.@Nullable Size size,
                            @Nullable String[] notes,
                            Basket.Bean bean) {
                          public enum Size { SMALL, LARGE, HUGE }
                          public static class Bean {
                            public int zeta;
                            private @Nullable List<@NotBlank String> alpha;
                            public void setAlpha(List<String> alpha) { this.alpha = alpha; }
                          }
                        }""")
                .source(
                    "data.Nameless",
                    "package data; public class Nameless { public Nameless(int n) {} }")
                .source(
                    "data.Plain",
                    "package data;"
                        + Case.IMPORTS
                        + "public class Plain { @Tool(\"d\") public int one(@Param(name = \"n\") int n) { return n; } }")
                .source(
                    "data.Lost",
                    "package data;"
                        + Case.IMPORTS
                        + "public class Lost { @Tool(\"d\") public void f(int n) {} @Tool(\"d\") void hidden() {} }"));
  }

  @ParameterizedTest
  @EnumSource
  void aTypeFromAJarKeepsItsTypeAnnotationsAndItsOrder(Build.Compiler compiler) throws Exception {
    Toolset tools =
        app("public class App { @Tool(\"d\") String f(data.Basket b) { return b.owner(); } }")
            .with(compiler)
            .succeed()
            .toolset("app.AppToolset");

    JsonNode basket = Json.parse(tools.specs().get(0).inputSchema()).at("/properties/b");
    assertThat(Json.write(basket.get("required"))).isEqualTo("[\"counts\",\"notes\",\"bean\"]");
    assertThat(basket.at("/properties/owner/description").asText()).isEqualTo("whose it is");
    assertThat(Json.write(basket.at("/properties/size/enum")))
        .isEqualTo("[\"SMALL\",\"LARGE\",\"HUGE\"]");
    assertThat(basket.at("/properties/bean/properties").fieldNames())
        .toIterable()
        .containsExactly("zeta", "alpha");
    assertThat(
            tools
                .call("f", "{\"b\":{\"counts\":{},\"notes\":[null],\"bean\":{\"zeta\":1}}}")
                .text())
        .isEqualTo("null");
    assertThat(
            tools
                .call(
                    "f",
                    "{\"b\":{\"counts\":{\"k\":[0]},\"notes\":[],\"bean\":{\"zeta\":1,\"alpha\":[\" \"]}}}")
                .text())
        .contains(
            "b.counts.k[0]: expected at least 1",
            "b.bean.alpha[0]: expected text that is not blank");
  }

  @ParameterizedTest
  @EnumSource
  void aToolInheritedFromAJarKeepsItsNamesAndDescriptions(Build.Compiler compiler)
      throws Exception {
    Toolset tools =
        app("public class App extends lib.Store<LocalDate> {}")
            .with(compiler)
            .succeed()
            .toolset("app.AppToolset");

    assertThat(tools.specs()).extracting(ToolSpec::name).containsExactly("save", "audit");
    assertThat(tools.specs().get(0).description()).isEqualTo("Saves <b> things.");
    assertThat(tools.specs().get(0).inputSchema())
        .contains("\"item\":{\"type\":\"string\",\"description\":\"what to save\"");
    assertThat(tools.call("save", "{\"item\":\"2031-01-02\"}").text()).isEqualTo("2031-01-02xnull");
    assertThat(tools.call("save", "{\"item\":\"2031-01-02\",\"copies\":0}").text())
        .contains("at least 1");
  }

  @Test
  void aRegistryReachesClassesAndRegistriesInJarsEvenWithoutTheirToolsets() throws Exception {
    Path subclass =
        new Build(folder.resolve("sub"))
            .library(processed)
            .processors()
            .source("sub.Names", "package sub; public class Names extends lib.Store<String> {}")
            .succeed()
            .classes();

    Toolset tools =
        app("@ToolRegistry({lib.Tools.class, data.Plain.class, sub.Names.class}) public interface App {}")
            .library(subclass)
            .succeed()
            .toolset("app.AppToolset");

    assertThat(tools.specs())
        .extracting(ToolSpec::name)
        .containsExactly("hour", "one", "save", "audit");
    assertThat(tools.call("hour", "{\"zone\":3}").text()).isEqualTo("3");
    assertThat(tools.call("one", "{\"n\":1}").text()).isEqualTo("1");
    assertThat(tools.call("save", "{\"item\":\"a\",\"copies\":2}").text()).isEqualTo("ax2");
  }

  @Test
  void aClashWithAToolFromAJarNamesBothMethods() {
    String printed =
        app("@ToolRegistry({lib.Clock.class, Mine.class}) public interface App {} class Mine { @Tool(\"d\") void hour() {} }")
            .run();

    assertThat(printed).contains("[tenon:duplicate-tool] Clock.hour(int) and Mine.hour()");
  }

  @Test
  void namesThatAClassFileLostAreReportedInTheUsersOwnFile() {
    String printed =
        app("public class App extends data.Lost { @Tool(\"d\") void g(data.Nameless n) {} }").run();

    assertThat(printed)
        .containsPattern(
            "App.java:1: error: \\[tenon:unknown-parameter-name] The class file of Lost.f\\(int\\)")
        .containsPattern(
            "App.java:1: error: \\[tenon:unknown-parameter-name] The class file of Nameless")
        .containsPattern(
            "App.java:1: warning: \\[tenon:hidden-tool] The inherited tool hidden is left out")
        .doesNotContain("arg0");
  }

  @Test
  void aRegistryCannotReachAPackagePrivateToolOfAClassWithNoToolset() {
    assertThat(app("@ToolRegistry(data.Lost.class) public interface App {}").run())
        .contains("[tenon:private-method] Lost.hidden() is hidden in another package");
  }

  private Build app(String source) {
    return new Build(folder)
        .library(processed)
        .library(unprocessed)
        .source("app.App", "package app;" + Case.IMPORTS + source);
  }

  private static Path jar(Build build) {
    Path classes = build.succeed().classes();
    Path jar = classes.resolveSibling("library.jar");
    int status =
        ToolProvider.findFirst("jar")
            .orElseThrow()
            .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
    assertThat(status).isZero();
    return jar;
  }
}
