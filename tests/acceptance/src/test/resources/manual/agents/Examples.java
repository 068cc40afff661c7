// imports
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.concurrent.atomic.AtomicBoolean;

class Examples extends Scene {
  static final ScriptedModel SCRIPTED =
      ScriptedModel.calling("track", "{\"order\":\"o1\"}").thenSays(ANSWER);

  void anAgent() {
    try (Printed printed = new Printed()) {
      Parcels.main(new String[0]);
      assertThat(printed.text()).isEqualTo(ANSWER);
    }
    assertThat(SCRIPTED.prompt(1)).contains("Answer in one sentence.", "in the van");
  }

  void aTask() {
    try (Printed printed = new Printed()) {
      // example 2
      assertThat(printed.text()).isEqualTo(outcome.text()).isEqualTo(ANSWER);
    }
    assertThat(model.requests().get(0).tools()).extracting(ToolSpec::name).containsOnly("track");
  }

  void aConversation() {
    model.thenSays("Today.");
    // example 3
    assertThat(model.prompt(2)).contains("Where is order o1?", ANSWER, "When will it arrive?");
  }

  void aTypedAnswer() {
    ScriptedModel model = ScriptedModel.saying("{\"stars\":4,\"reason\":\"Bright.\"}");
    Agent agent = ReActAgent.builder(model).tools(tools).build();
    // example 4.2
    assertThat(verdict.stars()).isEqualTo(4);
    assertThat(model.prompt(0)).contains("Rate this review of desk lamp: Bright and sturdy.");
  }

  void limits() {
    ScriptedModel model = ScriptedModel.saying();
    for (int order = 0; order < 11; order++) {
      model.thenCalls("track", "{\"order\":\"o" + order + "\"}");
    }
    // example 5
    assertThat(agent.run("Where are they?").status()).isEqualTo(Outcome.Status.STEP_LIMIT);
    assertThat(model.requests()).hasSize(10);
  }

  void interceptors() {
    AtomicBoolean maintenance = new AtomicBoolean(true);
    ScriptedModel model =
        ScriptedModel.calling("refund", "{\"order\":\"o1\"}")
            .thenCalls("track", "{\"order\":\"o1\"}")
            .thenSays(ANSWER);
    // example 6
    assertThat(agent.run("Refund o1").text()).isEqualTo(ANSWER);
    assertThat(model.prompt(2))
        .contains("closed for maintenance", "in the van")
        .containsOnlyOnce("Today is");
  }

  void aListener() {
    try (Printed printed = new Printed()) {
      // example 7
      //   System.err -> System.out
      agent.run("Where is o1?");
      assertThat(printed.text()).contains("track", "in the van");
    }
  }

  void combining() {
    Agent prices = saying("prices", "Up.");
    Agent news = saying("news", "None.");
    Toolset tools = ReportsToolset.of(new Reports());
    // example 8
    assertThat(report.run("Lamps").text()).startsWith("Report:").contains("Up.", "None.");
  }

  void aLoop() {
    ChatModel model = ScriptedModel.saying("Hello.");
    // example 9
    assertThat(agent.run("Hi").text()).isEqualTo("Hello.");
  }
}

// example 4.1

class Reports {
  /** Gives a text its heading. */
  @Tool
  String format(String text) {
    return "Report: " + text;
  }
}
