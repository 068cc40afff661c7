package dev.tenon.samples.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.workflow.ToolLibrary;
import dev.tenon.workflow.Workflow;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ExampleFunctionsTest {
  @Test
  void theSamplesConfigReportsOnAText() {
    Workflow workflow =
        Workflow.fromFile(Path.of("config.yml"))
            .tools(new ToolLibrary().add(new ExampleFunctions()))
            .verbose(false)
            .load();
    assertThat(workflow.warnings()).isEmpty();
    assertThat(workflow.agent().run("The cat sat. The dog ran.").text())
        .isEqualTo("Words: 6\nSentences: 2\nCommonest words: the, cat, sat");
  }

  @Test
  void advisorsMatchWholeWordsInAnyCase() {
    assertThat(KeywordAdvisors.fruit("I am tired of GREEN ones")).isEqualTo("pear");
    assertThat(KeywordAdvisors.city("Where in the united kingdom?")).isEqualTo("London");
    assertThat(KeywordAdvisors.literature("Homer"))
        .isEqualTo("I can advise only on Dante, Milton, Shakespeare.");
  }
}
