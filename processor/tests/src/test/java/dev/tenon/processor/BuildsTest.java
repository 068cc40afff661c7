package dev.tenon.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.tenon.annotations.Tool;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The processor among other processors, modules and compiler options. */
class BuildsTest {
  private static final String TENON = TenonProcessor.class.getName();
  private static final String LOMBOK = "lombok.launch.AnnotationProcessorHider$AnnotationProcessor";
  private static final String TOOL = "import dev.tenon.annotations.*; ";

  @TempDir Path folder;

  /** Stands for another processor: it writes {@code app.Late} in the first round. */
  @SupportedAnnotationTypes("*")
  public static final class WritesLate extends AbstractProcessor {
    private boolean written;

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!written) {
        written = true;
        write("Late", "public record Late(int n) {}");
        write(
            "LateBase",
            "public class LateBase { @Tool(\"d\") public int base(int n) { return n; } }");
      }
      return false;
    }

    private void write(String name, String source) {
      try (Writer out = processingEnv.getFiler().createSourceFile("app." + name).openWriter()) {
        out.write("package app; " + TOOL + source);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTypeThatIsGeneratedInALaterRoundIsWaitedFor(Build.Compiler compiler) throws Exception {
    Build build =
        new Build(folder)
            .with(compiler)
            .processors(TENON, WritesLate.class.getName())
            .source(
                "app.App",
                "package app; "
                    + TOOL
                    + "public class App { record Holder(java.util.List<Late> all) {} @Tool(\"d\") Holder f(Holder h) { return h; } }")
            .source("app.Sub", "package app; public class Sub extends LateBase {}")
            .source(
                "app.All",
                "package app; "
                    + TOOL
                    + "@ToolRegistry({App.class, LateBase.class}) public interface All {}")
            .succeed();

    assertThat(build.toolset("app.AllToolset").call("f", "{\"h\":{\"all\":[{\"n\":1}]}}").text())
        .isEqualTo("{\"all\":[{\"n\":1}]}");
    assertThat(build.toolset("app.SubToolset").call("base", "7").text()).isEqualTo("7");
  }

  @Test
  void anErrorInOneClassHidesNoneInAClassThatWasWaiting() {
    String printed =
        new Build(folder)
            .processors(TENON, WritesLate.class.getName())
            .source(
                "app.Early",
                "package app; " + TOOL + "class Early { @Tool(\"d\") private void f() {} }")
            .source(
                "app.Waits",
                "package app; " + TOOL + "class Waits { @Tool(\"d\") void f(Late a, Thread b) {} }")
            .source(
                "app.Never",
                "package app; "
                    + TOOL
                    + "class Never {\n@Tool(\"d\") void f(Nowhere a) {} @Tool(\"d\") void g(Runnable r) {} }")
            .run();

    assertThat(printed)
        .contains(
            "[tenon:private-method]",
            "[tenon:unsupported-type] Thread",
            "[tenon:unsupported-type] Runnable",
            "Never.java:2: error: [tenon:unresolved-type] Nowhere")
        .doesNotContain("Late cannot be found");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void lomboksBeansWorkWhicheverProcessorComesFirst(boolean lombokFirst) throws Exception {
    Build build =
        new Build(folder)
            .processors(lombokFirst ? new String[] {LOMBOK, TENON} : new String[] {TENON, LOMBOK})
            .source(
                "app.App",
                "package app; "
                    + Case.IMPORTS
                    + """
                    public class App {
                      @lombok.Data static class Bean {
                        /** The name. */ @Size(max = 3) private String name;
                        @JsonIgnore private boolean isAdmin;
                      }
                      @lombok.Value static class Fixed { int x; @JsonProperty("why") List<Bean> y; }
                      @lombok.Getter @lombok.Builder static class Built { private final int n; }
                      @Tool("d") List<Object> count(Fixed f, Built b) { return List.of(f.getX(), b.getN()); }
                      @Tool("d") Fixed echo(Fixed f) { return f; }
                    }""")
            .succeed();
    Toolset tools = build.toolset("app.AppToolset");

    assertThat(tools.call("echo", "{\"f\":{\"x\":1,\"why\":[{\"name\":\"abc\"}]}}").text())
        .isEqualTo("{\"x\":1,\"why\":[{\"name\":\"abc\"}]}");
    assertThat(tools.call("count", "{\"f\":{\"x\":1,\"why\":[]},\"b\":{\"n\":2}}").text())
        .isEqualTo("[1,2]");
    assertThat(tools.call("echo", "{\"f\":{\"x\":1,\"why\":[{\"name\":\"abcd\"}]}}").text())
        .contains("at most 3");
    assertThat(tools.spec("echo").orElseThrow().inputSchema()).contains("The name.");
  }

  @Test
  void theDefaultPackageAndClassesNamedLikeOtherThingsDrawNoWarningAtAll() throws Exception {
    Build build =
        new Build(folder)
            .processors(TENON, TenonProcessorClaims.class.getName())
            .options("-Xlint:processing", "-Werror")
            .source(
                "FAQ",
                TOOL
                    + "public class FAQ { @Tool(\"d\") static Value faq(Value v, Output o) { return v; } }")
            .source("Value", "record Value(int n) {}")
            .source("Output", "enum Output { ON }")
            .succeed();

    assertThat(build.toolset("FAQToolset").call("faq", "{\"v\":{\"n\":1},\"o\":\"ON\"}").text())
        .isEqualTo("{\"n\":1}");
  }

  @Test
  void aMissingRuntimeIsNamed() throws Exception {
    Path annotations =
        Path.of(Tool.class.getProtectionDomain().getCodeSource().getLocation().toURI());

    Compilation compilation =
        Compiler.javac()
            .withProcessors(new TenonProcessor())
            .withClasspath(List.of(annotations.toFile()))
            .compile(
                JavaFileObjects.forSourceString(
                    "App", TOOL + "class App { @Tool(\"d\") void f() {} }"));

    assertThat(compilation.errors())
        .singleElement()
        .asString()
        .contains("[tenon:missing-runtime]", "tenon-runtime");
  }

  @Test
  void aFaultOfTheProcessorIsReportedOnItsClassAndTheOthersGoOn() {
    Processor sabotaged =
        Faulty.elements(
            "getDocComment",
            element -> {
              if (element.getSimpleName().contentEquals("unlucky")) {
                throw new IllegalStateException("a compiler's bug");
              }
            });

    Compilation compilation =
        Compiler.javac()
            .withProcessors(sabotaged)
            .compile(
                JavaFileObjects.forSourceString(
                    "A", TOOL + "class A { @Tool(\"d\") void unlucky() {} }"),
                JavaFileObjects.forSourceString(
                    "B", TOOL + "class B { @Tool(\"d\") private void f() {} }"));

    assertThat(compilation.errors().toString())
        .contains(
            "[tenon:processor-fault] Tenon's processor failed on A",
            "a compiler's bug",
            "[tenon:private-method]");
  }

  @Test
  @EnabledForJreRange(maxVersion = 21, disabledReason = "later compilers show type annotations")
  void aClassFileThatTheBuildToolWithholdsDrawsAWarning() {
    Compilation compilation =
        Compiler.javac()
            .withProcessors(Faulty.filerWithoutResources())
            .compile(
                JavaFileObjects.forSourceString(
                    "A",
                    TOOL + "class A { @Tool(\"d\") void f(dev.tenon.tool.ToolCall call) {} }"));

    assertThat(compilation.warnings())
        .singleElement()
        .asString()
        .contains("[tenon:unreadable-class-file]", "ToolCall");
  }
}
