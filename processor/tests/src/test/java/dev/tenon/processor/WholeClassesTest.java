package dev.tenon.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code @Tool} on a type, and {@code @ToolsOf}. */
class WholeClassesTest {
  private static final String CRUD =
      """
      package lib;
      public interface Crud<T, I> {
        /**
         * Stores it.
         * @param entity what to store
         */
        default <S extends T> S save(S entity) { return entity; }
        default <S extends T> java.util.List<S> saveAll(java.util.List<S> all) { return all; }
        default java.util.Optional<T> findById(I id) { return java.util.Optional.empty(); }
        default void deleteAll() {}
      }""";
  private static final String BOOK =
      """
      package lib;
      /**
       * A book.
       * @param title as on its cover
       */
      public record Book(String title, Book.Shelf shelf) {
        public static class Shelf {
          /** From the floor. */
          private int row;
          public int getRow() { return row; }
          public void setRow(int row) { this.row = row; }
        }
      }""";
  private static final String MAPPER =
      """
      package bare;
      public class Mapper {
        public @interface Param { String value(); }
        public String find(@Param("code") String a) { return "code " + a; }
        public int add(int a, int b) { return a + b; }
        public int lost(int a) { return a; }
      }""";
  private static final String APP =
      """
      public class App {
        @Tool(readOnly = true, sequential = true, except = {"reset", "find(boolean)"})
        public static class Service implements AutoCloseable {
          public String findOwnerByURL(String url) { return url; }
          public String find() { return "all"; }
          public String find(String name) { return "name"; }
          public String find(String name, int age, dev.tenon.tool.ToolContext context) { return "both"; }
          public String find(boolean left) { return "out"; }
          public String add(int n) { return "int"; }
          public String add(List<String> n) { return "list"; }
          /** Drops it. */ @Tool(requiresApproval = true) public void drop() {}
          public void drop(int id) {}
          public static int dozen() { return 12; }
          public void reset() {}
          void internal() {}
          protected void inherited() {}
          @Override public void close() {}
          @Override public String toString() { return ""; }
          public static void main(String[] args) {}
        }
        @Tool @lombok.Data public static class Made { private String state; public void work() {} }
        @Tool enum One { IT; public int one() { return 1; } }
        @Tool record Holder(String dependency) { public int two() { return 2; } }

        @Tool("Of owners.") public interface Owners {
          /** Finds one. */ String get(int id);
          default String get() { return "none"; }
          String save(String owner);
        }
        public static class JdbcOwners implements Owners {
          @Override @Tool("Finds fast.") public String get(int key) { return "got " + key; }
          @Override public String save(String other) { return "saved"; }
          @Tool("d") public String get(String a, String b) { return "two"; }
          public void helper() {}
        }
        @Tool public static class Base { public int f(int a) { return a; } }
        @Tool public static class Sub extends Base { public int f() { return 0; } public int f(String b) { return 1; } }

        public abstract static class Store<T> { @Tool("d") public T put(T item) { return item; } }
        public static class Days extends Store<LocalDate> { @Tool("d") void own() {} }
        public static class Counts extends Store<Integer> {}
        @ToolRegistry({Days.class, Counts.class}) interface Stores {}

        @Tool public static class Cats { @Tool(idempotent = true) public void feedAll() {} }
        @Tool public static class Dogs { @Tool(idempotent = true) public void feedAll() {} }
        @ToolRegistry({Cats.class, Dogs.class}) interface Animals {}

        public static class Books implements lib.Crud<lib.Book, Long> {}
        @ToolsOf(value = Books.class, methods = {"save", "saveAll"}, requiresApproval = false)
        @ToolsOf(value = Books.class, methods = "findById(Long)", readOnly = true, name = "book", description = "One book.")
        @ToolsOf(value = bare.Mapper.class, methods = {"find", "add(int left, int right)"})
        @ToolsOf(value = Math.class, methods = "abs(double number)")
        interface Outside {}
        @ToolRegistry({Outside.class, Base.class}) interface All {}
      }""";

  @TempDir static Path folder;
  private static Path library;
  private static Path bare;
  private static Build app;

  @BeforeAll
  static void compile() {
    library =
        new Build(folder.resolve("lib"))
            .source("lib.Crud", CRUD)
            .source("lib.Book", BOOK)
            .succeed()
            .classes();
    bare =
        new Build(folder.resolve("bare"))
            .processors()
            .source("bare.Mapper", MAPPER)
            .succeed()
            .classes();
    app =
        app("javac", APP)
            .processors(
                "lombok.launch.AnnotationProcessorHider$AnnotationProcessor",
                TenonProcessor.class.getName())
            .succeed();
  }

  @Test
  void aClassOffersItsPublicMethodsAndNamesOverloadsByTheirParameters() throws Exception {
    Toolset tools = app.toolset("app.App_ServiceToolset");

    assertThat(names(tools))
        .containsExactly(
            "findOwnerByURL",
            "find",
            "find_name",
            "find_name_age",
            "add_int",
            "add_List",
            "drop",
            "drop_id",
            "dozen");
    assertThat(spec(tools, "findOwnerByURL").description()).isEqualTo("Find owner by URL.");
    assertThat(tools.call("find_name_age", "{\"name\":\"a\",\"age\":1}").text()).isEqualTo("both");
    assertThat(tools.call("add_List", "{\"n\":[]}").text()).isEqualTo("list");
  }

  @Test
  void aMethodsOwnSettingsReplaceItsClasssButForTheSafeguards() throws Exception {
    Toolset tools = app.toolset("app.App_ServiceToolset");

    assertThat(spec(tools, "find").readOnly()).isTrue();
    assertThat(spec(tools, "drop").readOnly()).isFalse();
    assertThat(spec(tools, "drop").requiresApproval()).isTrue();
    assertThat(spec(tools, "drop").sequential()).isTrue();
  }

  @Test
  void aMethodWithSettingsOfItsOwnIsStillDescribedAndQualified() throws Exception {
    Toolset tools = app.toolset("app.App_AnimalsToolset");

    assertThat(names(tools)).containsExactly("cats_feedAll", "dogs_feedAll");
    assertThat(spec(tools, "cats_feedAll").description()).isEqualTo("Feed all.");
  }

  @Test
  void whatLombokOrTheCompilerAddsIsNoTool() throws Exception {
    assertThat(declared("app.App_MadeToolset")).containsExactly("work");
    assertThat(declared("app.App_OneToolset")).containsExactly("one");
    assertThat(declared("app.App_HolderToolset")).containsExactly("two");
  }

  @Test
  void aSubtypeKeepsTheNamesThatItInherits() throws Exception {
    Toolset tools = app.toolset("app.App_JdbcOwnersToolset");

    assertThat(declared("app.App_OwnersToolset")).containsExactly("get_id", "get", "save");
    assertThat(names(tools)).containsExactly("get_id", "get_noArguments", "save", "get");
    assertThat(spec(tools, "save").description()).isEqualTo("Save. Of owners.");
    assertThat(tools.call("save", "{\"owner\":\"a\"}").text()).isEqualTo("saved");
    assertThat(declared("app.App_SubToolset")).containsExactly("f", "f_noArguments", "f_b");
  }

  @Test
  void subclassesOfAGenericBaseShareARegistry() throws Exception {
    Toolset tools = app.toolset("app.App_StoresToolset");

    assertThat(names(tools)).containsExactly("days_put", "own", "counts_put");
    assertThat(tools.call("counts_put", "{\"item\":3}").text()).isEqualTo("3");
    assertThat(tools.call("days_put", "{\"item\":\"2031-01-02\"}").text()).contains("2031-01-02");
    assertThat(app.load("app.App_StoresToolset").getField("DAYS_PUT").get(null))
        .isEqualTo("days_put");
  }

  @Test
  void toolsOfTakesInheritedGenericMethodsAndThoseOfJars() throws Exception {
    Toolset tools = app.toolset("app.App_AllToolset");
    String book = "{\"title\":\"T\",\"shelf\":{\"row\":2}}";

    assertThat(names(tools)).containsExactly("save", "saveAll", "book", "find", "add", "abs", "f");
    assertThat(tools.call("saveAll", "{\"all\":[" + book + "]}").text())
        .isEqualTo("[" + book + "]");
    assertThat(tools.call("find", "{\"code\":\"x\"}").text()).isEqualTo("code x");
    assertThat(tools.call("add", "{\"left\":1,\"right\":2}").text()).isEqualTo("3");
    assertThat(tools.call("abs", "{\"number\":-1.5}").text()).isEqualTo("1.5");
    assertThat(spec(tools, "book").description()).isEqualTo("One book.");
    assertThat(tools.specs())
        .filteredOn(ToolSpec::readOnly)
        .extracting(ToolSpec::name)
        .containsExactly("book");
  }

  @Test
  void javadocComesAlongFromAModuleThatHasNoTools() throws Exception {
    Toolset tools = app.toolset("app.App_OutsideToolset");

    assertThat(spec(tools, "save").description()).isEqualTo("Stores it.");
    assertThat(spec(tools, "save").inputSchema())
        .contains("what to store", "as on its cover", "From the floor.");
    assertThat(spec(tools, "save").outputSchema()).contains("A book.");
  }

  @Test
  void ecjOffersTheSameTools() throws Exception {
    Build other = app("ecj", APP.replace("@lombok.Data", "")).with(Build.Compiler.ECJ).succeed();

    assertThat(other.generated()).isEqualTo(app.generated());
  }

  @Test
  void namesThatAJarLostAreNeverOffered() {
    assertThat(
            app("lost", "@ToolsOf(value = bare.Mapper.class, methods = \"lost\") interface App {}")
                .run())
        .contains(
            "[tenon:unknown-parameter-name] The class file of Mapper.lost(int)", "find(int id)");
  }

  private static Build app(String name, String source) {
    return new Build(folder.resolve(name))
        .library(library)
        .library(bare)
        .source("app.App", "package app;" + Case.IMPORTS + source);
  }

  private static List<String> declared(String toolset) throws Exception {
    var dispatcher =
        (dev.tenon.tool.spi.Dispatcher) app.load(toolset).getMethod("dispatcher").invoke(null);
    return dispatcher.specs().stream().map(ToolSpec::name).toList();
  }

  private static List<String> names(Toolset tools) {
    return tools.specs().stream().map(ToolSpec::name).toList();
  }

  private static ToolSpec spec(Toolset tools, String name) {
    return tools.specs().stream().filter(one -> one.name().equals(name)).findFirst().orElseThrow();
  }
}
