package dev.tenon.acceptance.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.acceptance.Artifact;
import dev.tenon.acceptance.Checkout;
import dev.tenon.acceptance.Page;
import dev.tenon.acceptance.Tutorial;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Compiles and runs the manual's Java blocks. Each page has a folder under
 * src/test/resources/manual, with sources that {@link PageExamples} puts its blocks into.
 *
 * <p>Each method of the class Examples there that is not private is run, with an empty folder if it
 * takes a path, unless it is marked {@code @CompiledOnly} or {@code @Wide}. The folder "context"
 * serves all pages.
 */
class ExamplesTest {
  private static final Path CONTEXTS =
      Checkout.ROOT.resolve("tests/acceptance/src/test/resources/manual");

  private static final Page DIAGNOSTICS = Page.at("docs/diagnostics.md");

  /** What the line "// imports" stands for. */
  private static final String IMPORTS =
      Stream.concat(
              Artifact.published().stream()
                  .flatMap(artifact -> artifact.apiPackages().stream())
                  .filter(name -> !name.endsWith(".spi")),
              Stream.of("java.nio.file", "java.time", "java.util", "context"))
          .map(name -> "import " + name + ".*; ")
          .collect(joining("", "", "import static org.assertj.core.api.Assertions.*; "));

  private static final Javac javac = new Javac();

  @TempDir private static Path shared;
  @TempDir private Path folder;

  @BeforeAll
  static void compileTheSharedContext() throws IOException {
    Map<String, String> sources = sourcesIn("context", UnaryOperator.identity());
    assertThat(javac.compile(sources, shared)).isEmpty();
  }

  @AfterAll
  static void closeTheCompiler() throws IOException {
    javac.close();
  }

  /** Two pages show code that must not compile, and have tests of their own. */
  static Stream<Page> pagesWithJava() {
    return Page.manual().stream()
        .filter(page -> !page.equals(DIAGNOSTICS) && !page.equals(Tutorial.PAGE))
        .filter(page -> !page.blocks("java").isEmpty());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("pagesWithJava")
  void everyBlockCompilesWithNoWarningAndRuns(Page page) throws Exception {
    PageExamples examples = new PageExamples(page.blocks("java"));
    Map<String, String> asWritten = sourcesIn(page.name(), examples::asWritten);
    Map<String, String> asRun = sourcesIn(page.name(), examples::asRun);
    assertThat(examples.unused())
        .as("what %s has, and %s does not ask for", page, CONTEXTS.resolve(page.name()))
        .isEmpty();

    if (!asWritten.equals(asRun)) {
      assertThat(javac.compile(asWritten, folder.resolve("written"), shared))
          .as("%s", page)
          .isEmpty();
    }
    Path classes = folder.resolve("run");
    assertThat(javac.compile(asRun, classes, shared)).as("%s", page).isEmpty();
    run(page, classes);
  }

  @Test
  void everyFolderOfContextHasItsPage() throws IOException {
    List<String> pages = pagesWithJava().map(Page::name).toList();
    try (Stream<Path> folders = Files.list(CONTEXTS)) {
      assertThat(folders.map(path -> path.getFileName().toString()))
          .filteredOn(name -> !pages.contains(name))
          .containsExactly("context");
    }
  }

  @Test
  void theCompileErrorThatPagesShowIsWhatJavacPrints() throws IOException {
    String printed = javac.compile(Map.of("Files.java", DIAGNOSTICS.block("java", "")), folder);

    for (Page page : List.of(Page.README, DIAGNOSTICS)) {
      assertThat(printed).isEqualTo(page.block("", "error: [tenon:") + "1 error\n");
    }
  }

  private void run(Page page, Path classes) throws Exception {
    URL[] path = {classes.toUri().toURL(), shared.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader())) {
      Path file = Checkout.files(classes, "Examples.class").get(0);
      String name = classes.relativize(file).toString().replace(".class", "");
      Class<?> type = loader.loadClass(name.replaceAll("[/\\\\]", "."));
      assertThat(type.getDeclaredMethods()).isNotEmpty();
      for (Method method : type.getDeclaredMethods()) {
        if (Modifier.isPrivate(method.getModifiers()) || method.isSynthetic()) {
          continue;
        }
        if (isMarked(method, "CompiledOnly")
            || (isMarked(method, "Wide") && !Boolean.getBoolean("wide"))) {
          System.out.printf("Compiled, but not run: %s, %s%n", page, method.getName());
        } else {
          Object[] arguments =
              method.getParameterCount() == 0
                  ? new Object[0]
                  : new Object[] {Files.createDirectory(folder.resolve(method.getName()))};
          ReflectionSupport.invokeMethod(method, ReflectionSupport.newInstance(type), arguments);
        }
      }
    }
  }

  private static boolean isMarked(Method method, String annotation) {
    return Stream.of(method.getAnnotations())
        .anyMatch(found -> found.annotationType().getSimpleName().equals(annotation));
  }

  private static Map<String, String> sourcesIn(String name, UnaryOperator<String> fill)
      throws IOException {
    Map<String, String> sources = new TreeMap<>();
    if (Files.isDirectory(CONTEXTS.resolve(name))) {
      for (Path file : Checkout.files(CONTEXTS.resolve(name), ".java")) {
        sources.put(
            file.getFileName().toString(),
            fill.apply(Files.readString(file)).replace("// imports", IMPORTS));
      }
    }
    return sources;
  }
}
