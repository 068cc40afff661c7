package dev.tenon.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

/** Keeps generated code under review. {@code -Dgolden.update} rewrites the files. */
class GoldenTest {
  private static final Path FOLDER =
      Path.of(System.getProperty("tenon.root"), "processor/tests/src/test/resources/golden");

  @Test
  void generatedCodeIsAsReviewedAndDrawsNoWarning() throws IOException {
    Compilation compilation =
        Compiler.javac()
            .withProcessors(new TenonProcessor())
            .withOptions("-Xlint:all,-processing,-path", "-Werror")
            .compile(
                JavaFileObjects.forSourceString("shop.Orders", Case.text("golden/Orders.java")));

    assertThat(compilation.diagnostics()).isEmpty();
    assertThat(compilation.generatedSourceFiles()).hasSize(4);
    for (JavaFileObject file : compilation.generatedSourceFiles()) {
      Path golden = FOLDER.resolve(file.getName().substring(file.getName().lastIndexOf('/') + 1));
      String text = file.getCharContent(false).toString();
      if (System.getProperty("golden.update") != null) {
        Files.writeString(golden, text);
      }
      assertThat(text).isEqualTo(Files.readString(golden));
    }
  }
}
