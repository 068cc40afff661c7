package dev.tenon.agent.rewoo;

import static dev.tenon.fixtures.Fixtures.plan;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.annotations.Tool;
import dev.tenon.testing.ScriptedModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A plan runs as it was meant, or not at all, even where the tool would take no arguments. */
class PlanReadingTest {
  static class Files {
    final List<String> purged = new ArrayList<>();

    @Tool("Deletes a folder, or all of them.")
    void purge(Optional<String> folder) {
      purged.add(folder.orElse("everything"));
    }

    @Tool(value = "Lists the folders by age.", readOnly = true)
    Map<String, List<String>> folders() {
      return Map.of("very old", List.of("tmp"));
    }
  }

  private final Files files = new Files();

  private Outcome run(String plan) {
    return ReWooAgent.builder(ScriptedModel.saying(plan, "done"))
        .tools(PlanReadingTest_FilesToolset.of(files))
        .replyAttempts(1)
        .build()
        .run("q");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'tool':'purge','folder':'tmp'}]",
        "[{'tool':'purge','params':{'folder':'tmp'}}]",
        "[{'action':'purge','action_input':'tmp'}]",
        "#E1 = purge {'folder':'tmp'}",
        "#E1 = folders\n#E2 = purge[#E1['very old'][0]]"
      })
  void argumentsInOddPlacesReachTheTool(String plan) {
    assertThatRun(run(plan)).answered("done");
    assertThat(files.purged).containsExactly("tmp");
  }

  @Test
  void textForAnOptionalParameterStaysText() {
    assertThatRun(run("#E1 = purge[True]")).answered("done");
    assertThat(files.purged).containsExactly("True");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'tool':'purge','with':{'folder':'tmp'}}]",
        "[{'tool':'purge','input':'a','tool':'purge','input':'b'}]",
        "[{'tool':'purge','input':'a','needs':['E7']}]",
        "[{'tool':'purge','input':{},'folder':'tmp'}]",
        "#E1 = purge: tmp",
        "<think>Perhaps\n#E1 = purge[]\nNo, that would",
        "{'steps':[{'tool':'purge'}]} No, rather: {'steps':[{'tool':'purge','input':'tmp'}]}"
      })
  void whatCannotBeReadForSureDoesNotRun(String plan) {
    assertThatRun(run(plan)).ended(Status.UNUSABLE_REPLY).calledInOrder();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{E1}", "{{E1}}", "${E1.old[0]}", "<E1>", "#e1"})
  void aReferenceInAnotherSpellingIsAFaultAndNotText(String written) {
    Outcome outcome = run(plan("folders", "purge {'folder':'" + written + "'}"));

    assertThatRun(outcome).ended(Status.UNUSABLE_REPLY, written, "Write #E1").calledInOrder();
  }

  @ParameterizedTest
  @ValueSource(strings = {"E1", "#e10", "{E7}"})
  void whatOnlyLooksLikeAReferenceStaysText(String written) {
    run(plan("folders", "purge {'folder':'" + written + "'}"));

    assertThat(files.purged).containsExactly(written);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[-1]", "[*]", "[0:1]"})
  void aPathThatIsNotSupportedIsAFaultAndNotText(String path) {
    Outcome outcome = run(plan("folders", "purge {'folder':'#E1.old" + path + "'}"));

    assertThatRun(outcome).ended(Status.UNUSABLE_REPLY, path).calledInOrder();
  }
}
