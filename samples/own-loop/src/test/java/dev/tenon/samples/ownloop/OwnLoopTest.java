package dev.tenon.samples.ownloop;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import org.junit.jupiter.api.Test;

class OwnLoopTest {
  @Test
  void inXmlAToolsErrorGoesToTheModelAndAllStepsFormOneTrace() {
    ScriptedModel model =
        ScriptedModel.saying(
            "<tool>countLetter</tool><tool_input>{\"word\":\"Mississippi\",\"letter\":\"5\"}</tool_input>",
            "<tool>countLetter</tool><tool_input>{\"word\":\"Mississippi\",\"letter\":\"s\"}</tool_input>",
            "<final_answer>4</final_answer>");

    Outcome outcome = Main.agent(model, OwnLoop.inXml()).build().run("How many s?");

    assertThatRun(outcome).answered("4");
    assertThat(model.prompt(2)).contains("5 is not a letter", "<observation>4</observation>");
    assertThat(outcome.events(Event.Ended.class))
        .extracting(Event::path)
        .containsExactly(
            "own-loop/model-1",
            "own-loop/countLetter-1",
            "own-loop/model-2",
            "own-loop/countLetter-2",
            "own-loop/model-3");
  }

  @Test
  void withNativeCallsTheResultGoesBackAsAToolMessage() {
    ScriptedModel model =
        ScriptedModel.calling("reverse", "{\"word\":\"tenon\"}").thenSays("nonet");

    assertThatRun(Main.agent(model, OwnLoop.withNativeCalls()).build().run("Reverse tenon"))
        .answered("nonet");
    assertThat(model.requests().get(1).messages().get(2))
        .returns(Message.Role.TOOL, Message::role)
        .returns("nonet", Message::text);
  }

  @Test
  void theLoopHasNoLimitOfItsOwnAndStillEnds() {
    ScriptedModel model = ScriptedModel.answering(request -> Message.assistant("Let me think."));

    assertThatRun(Main.agent(model, OwnLoop.inXml()).build().run("q"))
        .ended(Status.STEP_LIMIT)
        .askedModel(6);
  }
}
