// imports

class Examples extends Scene {
  static final ScriptedModel SCRIPTED =
      ScriptedModel.calling("managerOf", "{\"name\":\"Ada\"}")
          .thenCalls("managerOf", "{\"name\":\"Grace\"}")
          .thenSays("He does.");

  void twoSteps() {
    try (Printed printed = new Printed()) {
      Staff.main(new String[0]);
      assertThat(printed.text()).isEqualTo("He does.");
    }
    assertThat(SCRIPTED.prompt(2)).contains("Grace", "Edsger");
  }

  void theTextDialect() {
    ScriptedModel model =
        ScriptedModel.saying("Action: track\nAction Input: {\"order\":\"o1\"}", "Final Answer: " + ANSWER);
    // example 2
    assertThat(agent.run("Where is o1?").text()).isEqualTo(ANSWER);
    assertThat(model.prompt(1)).contains("in the van");
  }
}
