// imports

class Examples extends Scene {
  void anAgent() {
    // example 1
    assertThat(answer).isEqualTo(ANSWER);
  }

  void aTask() {
    Tenant tenant = new Tenant("acme");
    Cancellation signal = new Cancellation();
    try (Printed printed = new Printed()) {
      // example 2
      assertThat(printed.text()).isEqualTo(outcome.text()).isEqualTo(ANSWER);
    }
    assertThat(model.requests().get(0).tools()).extracting(ToolSpec::name).containsOnly("track");
  }

  void nesting() {
    Agent prices = saying("prices", "Up.");
    Agent news = saying("news", "None.");
    Toolset tools = ReportsToolset.of(new Reports());
    // example 3
    assertThat(report.run("Lamps").text()).startsWith("Report:").contains("Up.", "None.");
  }

  void aLoop() {
    ChatModel model = ScriptedModel.saying("Hello.");
    // example 4
    assertThat(agent.run("Hi").text()).isEqualTo("Hello.");
  }
}

class Reports {
  /** Gives a text its heading. */
  @Tool
  String format(String text) {
    return "Report: " + text;
  }
}
