package dev.tenon.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Json;
import dev.tenon.tool.Toolset;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Beans that come from a jar, a generator or another module. */
class BeansTest {
  private static final String TENON = TenonProcessor.class.getName();
  private static final String VISIT =
      """
      public class Visit {
        private final String id = String.valueOf(1);
        private String state;
        public String day, note = null, owner;
        @SuppressWarnings("this-escape") public Visit() { this("today"); setState("new"); }
        private Visit(String when) { day = when; }
        public String getId() { return id; }
        public String getState() { return state; }
        public void setState(String state) { this.state = state; }
      }""";

  @TempDir static Path shared;
  @TempDir Path folder;
  private static Path library;

  /** Hands the processor a wrapped environment, as Gradle and IntelliJ do. */
  @SupportedAnnotationTypes("*")
  public static final class Wrapping extends AbstractProcessor {
    private final TenonProcessor tenon = new TenonProcessor();

    @Override
    public synchronized void init(ProcessingEnvironment real) {
      super.init(real);
      tenon.init(
          (ProcessingEnvironment)
              Proxy.newProxyInstance(
                  getClass().getClassLoader(),
                  new Class<?>[] {ProcessingEnvironment.class},
                  (proxy, method, arguments) -> method.invoke(real, arguments)));
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      tenon.process(annotations, round);
      return false;
    }
  }

  @BeforeAll
  static void compileALibrary() {
    library =
        new Build(shared)
            .processors("lombok.launch.AnnotationProcessorHider$AnnotationProcessor")
            .source("lib.Visit", "package lib; " + VISIT)
            .source(
                "lib.Plan",
                "package lib; @lombok.Value @lombok.Builder public class Plan {"
                    + " String name; @lombok.Builder.Default int days = 7; }")
            .source(
                "lib.Cell",
                "package lib; public class Cell { private Object content; private boolean present;"
                    + " public boolean isPresent() { return present; } }")
            .source(
                "lib.Bag", "package lib; public interface Bag { boolean isEmpty(); int size(); }")
            .source(
                "lib.Row",
                "package lib; @jakarta.persistence.Entity public class Row { private long version; public int n; }")
            .source(
                "lib.Tag",
                "package lib; public class Tag { private String mName = \"t\";"
                    + " public String getName() { return mName; } }")
            .succeed()
            .classes();
  }

  @Test
  void aClassFileShowsItsInitialValuesAndItsBuilder() throws Exception {
    Toolset tools =
        app("""
            @Tool("d") lib.Visit visit(lib.Visit v) { return v; }
            @Tool("d") lib.Plan plan(lib.Plan v) { return v; }
            @Tool(value = "d", readOnly = true) lib.Row row(lib.Row v) { return v; }
            @Tool("d") lib.Tag tag() { return new lib.Tag(); }""")
            .library(library)
            .succeed()
            .toolset("app.AppToolset");

    assertThat(required(tools, "visit")).isEqualTo("[\"note\",\"owner\"]");
    assertThat(call(tools, "visit", "{'id':'7','note':null,'owner':'o'}"))
        .isEqualTo("{'id':'7','state':'new','day':'today','note':null,'owner':'o'}");
    assertThat(call(tools, "plan", "{'name':'n'}")).isEqualTo("{'name':'n','days':7}");
    assertThat(call(tools, "row", "{'n':1}")).isEqualTo("{'n':1}");
    assertThat(tools.call("tag", "{}").text()).isEqualTo("{\"name\":\"t\"}");
  }

  @Test
  void sourceShowsItsInitialValuesThroughABuildToolsWrapper() throws Exception {
    Toolset tools =
        app("@Tool(\"d\") void visit(Visit v) {}")
            .source("app.Visit", "package app; " + VISIT)
            .processors(Wrapping.class.getName())
            .succeed()
            .toolset("app.AppToolset");

    assertThat(required(tools, "visit")).isEqualTo("[\"note\",\"owner\"]");
  }

  @Test
  void aLibrarysClassIsNoBeanIfItsPropertiesMissItsState() {
    String printed =
        app("""
            @Tool("d") lib.Cell cell() { return null; }
            @Tool("d") void takeCell(lib.Cell cell) {}
            @Tool("d") lib.Bag bag() { return null; }
            @Tool("d") void takeBag(lib.Bag bag) {}""")
            .library(library)
            .run();

    assertThat(printed.lines().filter(line -> line.contains("error:")))
        .satisfiesExactly(
            line -> assertThat(line).contains("content", "static String write(Cell value)"),
            line -> assertThat(line).contains("content", "static Cell read(String text)"),
            line -> assertThat(line).contains("size", "static String write(Bag value)"),
            line -> assertThat(line).contains("static Bag read(String text)"));
  }

  @Test
  void autoValueAndImmutablesAreMadeByTheirBuilders() throws Exception {
    Toolset tools =
        app("""
            @Tool("d") Animal animal(Animal v) { return v; }
            @Tool("d") Trip trip(Trip v) { return v; }
            @Tool("d") Stop stop(Stop v) { return v; }""")
            .processors(
                TENON,
                "com.google.auto.value.processor.AutoValueProcessor",
                "org.immutables.processor.ProxyProcessor")
            .source(
                "app.Animal",
                """
                package app;
                @com.google.auto.value.AutoValue public abstract class Animal {
                  abstract String name();
                  abstract int legs();
                  abstract java.util.Optional<String> owner();
                  abstract Builder toBuilder();
                  static Builder builder() { return new AutoValue_Animal.Builder().setLegs(4); }
                  @com.google.auto.value.AutoValue.Builder abstract static class Builder {
                    abstract Builder setName(String name);
                    abstract Builder setLegs(int legs);
                    abstract Builder setOwner(String owner);
                    abstract Animal build();
                  }
                }""")
            .source(
                "app.Trip",
                """
                package app;
                @org.immutables.value.Value.Immutable public interface Trip {
                  String to();
                  java.util.List<Integer> seats();
                  java.util.Map<String, Integer> fares();
                  java.util.Optional<String> via();
                  @org.immutables.value.Value.Default default int days() { return 2; }
                }""")
            .source(
                "app.Stop",
                """
                package app;
                @com.fasterxml.jackson.databind.annotation.JsonSerialize(as = ImmutableStop.class)
                @com.fasterxml.jackson.databind.annotation.JsonDeserialize(as = ImmutableStop.class)
                @org.immutables.value.Value.Immutable public abstract class Stop {
                  public abstract String getName();
                  @org.immutables.value.Value.Default public int getMinutes() { return 5; }
                }""")
            .succeed()
            .toolset("app.AppToolset");

    assertThat(call(tools, "animal", "{'name':'Rex'}"))
        .isEqualTo("{'name':'Rex','legs':4,'owner':null}");
    assertThat(call(tools, "animal", "{'name':'Tweety','legs':2,'owner':'o'}"))
        .isEqualTo("{'name':'Tweety','legs':2,'owner':'o'}");
    assertThat(call(tools, "animal", "{'name':null}")).contains("v.name: expected a string");
    assertThat(call(tools, "trip", "{'to':'Oslo','seats':[1],'fares':{'a':1},'via':'Bergen'}"))
        .isEqualTo("{'to':'Oslo','seats':[1],'fares':{'a':1},'via':'Bergen','days':2}");
    assertThat(call(tools, "stop", "{'name':'Voss'}")).isEqualTo("{'name':'Voss','minutes':5}");
  }

  @Test
  void aPrivateFieldInAnotherModuleNeedsItsPackageOpened() throws Exception {
    Path closed = libraryModule("closed", "");
    Path open = libraryModule("open", "opens lib;");

    assertThat(appModule("refused", closed).run())
        .contains("tenon:inaccessible-property", "Visit.id", "opens lib to app;");
    Path app = appModule("accepted", open).succeed().classes();
    assertThat(call(load(app, open), "id", "{'id':'7','note':null,'owner':null}")).isEqualTo("7");
    assertThat(
            load(app, closed)
                .call("id", "{\"v\":{\"id\":\"7\",\"note\":null,\"owner\":null}}")
                .cause())
        .get()
        .asString()
        .contains("Add \"opens lib;\" to the module lib");
  }

  private Path libraryModule(String name, String opens) {
    return new Build(folder.resolve(name))
        .processors()
        .source("module-info", "module lib { exports lib; " + opens + " }")
        .source("lib.Visit", "package lib; " + VISIT)
        .succeed()
        .classes();
  }

  /** Tenon itself stays on the class path, which the module is allowed to read. */
  private Build appModule(String name, Path lib) {
    return new Build(folder.resolve(name))
        .options(
            "--module-path",
            lib.toString(),
            "--add-reads",
            "app=ALL-UNNAMED",
            "-Xlint:-exports,-missing-explicit-ctor")
        .source("module-info", "module app { requires lib; exports app; }")
        .source(
            "app.App",
            "package app; public class App { @dev.tenon.annotations.Tool(\"d\")"
                + " static String id(lib.Visit v) { return v.getId(); } }");
  }

  private static Toolset load(Path app, Path lib) throws Exception {
    ClassLoader parent = BeansTest.class.getClassLoader();
    Configuration modules =
        ModuleLayer.boot()
            .configuration()
            .resolve(ModuleFinder.of(app, lib), ModuleFinder.of(), Set.of("app"));
    ModuleLayer.Controller layer =
        ModuleLayer.defineModulesWithOneLoader(modules, List.of(ModuleLayer.boot()), parent);
    Module module = layer.layer().findModule("app").orElseThrow();
    layer.addReads(module, parent.getUnnamedModule());
    return (Toolset)
        module.getClassLoader().loadClass("app.AppToolset").getMethod("of").invoke(null);
  }

  private Build app(String body) {
    return new Build(folder)
        .source("app.App", "package app; " + Case.IMPORTS + " public class App {\n" + body + "}");
  }

  private static String required(Toolset tools, String name) {
    return Json.write(
        Json.parse(tools.spec(name).orElseThrow().inputSchema()).at("/properties/v/required"));
  }

  /** Calls a tool with one argument. Single quotes stand for JSON's. */
  private static String call(Toolset tools, String name, String value) {
    return tools.call(name, "{\"v\":" + value.replace('\'', '"') + "}").text().replace('"', '\'');
  }
}
