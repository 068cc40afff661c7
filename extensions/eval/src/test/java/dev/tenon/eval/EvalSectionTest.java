package dev.tenon.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.workflow.Workflow;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class EvalSectionTest extends Fixture {
  private static final String WORKFLOW =
      """
      llms:
        spare: {_type: openai, model_name: m, api_key: sk-literal-secret}
        other:
          _type: openai
          model_name: m
          api_key: ${UNSET:-sk-default-secret} # a comment
        third: {_type: openai, model_name: "jdbc:sqlserver://db;user=sa;pwd=sql-secret"}
      functions: {echo: {_type: echo}}
      workflow: {_type: sequential_executor, tool_list: [echo]}
      """;

  @Test
  void theSectionChoosesColumnsRowsEvaluatorsAndFolder() throws Exception {
    write("d.csv", "key,Prompt,gold,kind\nx,1.01,1,math-easy\ny,2,3,math-hard\nz,b,b,words\n");
    Report report =
        of("""
            general:
              max_concurrency: "2"
              output_dir: unused
              output: {dir: out, workflow_output_step_filter: [LLM_END]}
              dataset:
                _type: csv
                file_path: d.csv
                id_key: key
                structure: {question_key: prompt, answer_key: gold}
                filter: {allowlist: {field: {kind: [math*]}}, denylist: {field: {key: [y]}}}
            evaluators:
              near: {_type: numeric, tolerance: 0.05}
              exact: {_type: exact_match}
            """)
            .run();
    assertThat(report.items()).map(Item::id).containsExactly("x");
    assertThat(report.average("near")).hasValue(1);
    assertThat(report.average("exact")).hasValue(0);
    assertThat(output("workflow_output.json").at("/0/intermediate_steps")).isEmpty();
    assertThat(files())
        .containsExactlyInAnyOrder(
            "workflow_output.json",
            "near_output.json",
            "exact_output.json",
            "config_original.yml",
            "config_effective.yml",
            "config_metadata.json");
    for (String name : List.of("config_original.yml", "config_effective.yml")) {
      assertThat(folder.resolve("out").resolve(name))
          .content()
          .contains("question_key: prompt")
          .doesNotContain("-secret");
    }
  }

  @Test
  void theSectionsEncodingIsThatOfItsOwnDatasetOnly() throws Exception {
    Files.writeString(folder.resolve("d.csv"), "question\nГде?", Charset.forName("windows-1251"));
    String section = "general: {output_dir: out, dataset: {file_path: d.csv, encoding: cp1251}}";
    assertThat(of(section).run().items()).map(Item::question).containsExactly("Где?");
    Evaluation again = of(section).dataset(folder.resolve("out/workflow_output.json")).scoreOnly();
    assertThat(again.run().items()).map(Item::question).containsExactly("Где?");
    assertThatThrownBy(() -> of("general: {dataset: {encoding: ansi}}"))
        .hasMessageContainingAll("eval.general.dataset.encoding must name an encoding", "ansi");
  }

  @Test
  void whatIsNotSupportedIsNamed() throws IOException {
    Evaluation evaluation =
        of(
            """
            general: {output: {s3: {}}}
            evaluators:
              a: {_type: exact_mach}
              b: {_type: ragas, metric: Faithfulness}
              c: {_type: numeric, tolerence: 1}
            """);
    assertThat(evaluation.warnings())
        .satisfiesExactly(
            it -> assertThat(it).startsWith("eval.general.output.s3 is not supported"),
            it -> assertThat(it).contains("a is left out", "Did you mean exact_match?"),
            it -> assertThat(it).contains("b is left out", "AnswerAccuracy"),
            it -> assertThat(it).contains("c.tolerence", "Did you mean tolerance?"));
  }

  @Test
  void aWrongValueIsAnError() {
    assertThatThrownBy(() -> of("evaluators: {a: {_type: numeric, tolerance: some}}"))
        .hasMessage("eval.evaluators.a.tolerance must be a number, but is \"some\".");
  }

  private Evaluation of(String section) throws IOException {
    Path config = write("config.yml", WORKFLOW + "eval:\n" + section.indent(2));
    return Evaluation.of(
        Workflow.fromFile(config).tools(echo()).environment(name -> null).load(), folder);
  }
}
