package dev.tenon.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class PageExamplesTest {
  private final PageExamples examples =
      new PageExamples(List.of("class A {\n\n  int f() { ... }\n}\n\nlisten(80);\n", "stop();\n"));

  @Test
  void aBlockOrAPartThatNoContextAsksForIsReported() {
    assertThat(examples.asRun("// example 1.1\n")).contains("class A", "int f()");

    assertThat(examples.unused())
        .containsExactly("example 1.2: listen(80);\n", "example 2.1: stop();\n");
  }

  @Test
  void asWrittenOnlyWhatThePageLeavesOutIsFilledIn() {
    String context = "// example 1\n//   ... -> return 0;\n//   (80) -> (0)\n";

    assertThat(examples.asWritten(context)).contains("{ return 0; }", "listen(80)");
    assertThat(examples.asRun(context)).contains("{ return 0; }", "listen(0)");
  }

  @Test
  void aContextThatThePageHasOutgrownFails() {
    assertThatThrownBy(() -> examples.asRun("// example 3\n")).hasMessageContaining("no example 3");
    assertThatThrownBy(() -> examples.asRun("// example 2\n//   go -> run\n"))
        .hasMessageContaining("no \"go\"");
  }
}
