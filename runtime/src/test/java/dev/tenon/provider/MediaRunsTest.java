package dev.tenon.provider;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.internal.Json;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatModel;
import dev.tenon.testing.ReplayModel;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A whole run with media, against a scripted server and then replayed. */
class MediaRunsTest {
  private static final Media PHOTO = Media.ofBase64("SU1H", "image/png");
  private static final Media RECEIPT = Media.ofBase64("UERG", "application/pdf");
  private static final Media OTHER = Media.ofBase64("T1RI", "image/png");

  @AutoClose private final Stub stub = new Stub();

  private static Outcome run(ChatModel model, Task task) {
    Toolset till =
        Toolset.of(ToolSpec.builder("pay").build(), (arguments, context) -> ToolResult.of(RECEIPT));
    return ReActAgent.builder(model).tools(till).build().run(task);
  }

  @ParameterizedTest
  @EnumSource
  void theModelIsSentEachFileOnceAndAReplayIsHeldToThem(Wire wire) {
    stub.send(wire.call("{}", Wire.Ending.WHOLE), wire.hi());
    Journal journal = Journal.inMemory();
    Task task = Task.of("Pay this");

    Outcome outcome = run(stub.model(wire.model), task.withMedia(PHOTO).withJournal(journal));

    assertThatRun(outcome).answered("Hi").showedModel(PHOTO).showedModel(RECEIPT);
    assertThatThrownBy(() -> assertThatRun(outcome).showedModel(OTHER))
        .hasMessageContaining(OTHER.reference());
    assertThat(Json.write(stub.body())).containsOnlyOnce("SU1H").doesNotContain("UERG");
    assertThat(Json.write(stub.body())).containsOnlyOnce("SU1H").containsOnlyOnce("UERG");
    assertThatRun(run(ReplayModel.of(journal), task.withMedia(PHOTO))).answered("Hi");
    assertThatRun(run(ReplayModel.of(journal), task.withMedia(OTHER)))
        .ended(Outcome.Status.MODEL_FAILED, "differs");
  }
}
