package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HandoffTest extends ServerTest {
  private static final String CHAT = "/v1/chat/completions";
  private static final String FIRST = "{'role':'user','content':'Bill?'}";

  @BeforeEach
  void serveADeskThatHandsOffOnce() {
    Agent billing =
        ReActAgent.builder(ScriptedModel.saying("Paid.", "In May.")).name("billing").build();
    ScriptedModel model =
        ScriptedModel.saying()
            .then(
                Message.assistant("One moment.", List.of(ToolCall.of("transfer_to_billing", "{}"))))
            .thenSays("Desk here.");
    serve(ReActAgent.builder(model).name("desk").handoffs(billing).build());
  }

  private Client.Result followUp(String answer) {
    String message =
        "{'role':'assistant','name':'billing','holder':'billing','content':%s}"
            .formatted(Json.quote(answer));
    return client.post(
        CHAT, "{'messages':[%s,%s,{'role':'user','content':'When?'}]}".formatted(FIRST, message));
  }

  @Test
  void aClientThatSendsItsHistoryBackStaysWithTheTargetAndCannotChooseOne() {
    Client.Result first = client.post(CHAT, "{'messages':[" + FIRST + "]}");

    assertThat(first.at("/answered_by")).isEqualTo("billing");
    assertThat(followUp("Paid.").at("/choices/0/message/content")).isEqualTo("In May.");
    assertThat(followUp("Billing here.").body())
        .contains("Desk here.")
        .doesNotContain("answered_by");
  }

  @Test
  void aStreamedAnswerIsKnownAgainWithItsRemark() {
    Client.Result first = client.post(CHAT, "{'stream':true,'messages':[" + FIRST + "]}");

    assertThat(first.body()).contains("\"answered_by\":\"billing\"");
    assertThat(followUp(first.streamed()).at("/answered_by")).isEqualTo("billing");
  }

  @Test
  void theStepsShowTheHandoff() {
    Client.Result result = client.post("/generate/full", "{'input_message':'Bill?'}");

    assertThat(result.streamed()).isEqualTo("Paid.");
    assertThat(result.frames("data"))
        .anyMatch(frame -> frame.path("answered_by").asText().equals("billing"));
    assertThat(result.frames("intermediate_data"))
        .anyMatch(step -> step.path("name").asText().equals("handoff"));
  }
}
