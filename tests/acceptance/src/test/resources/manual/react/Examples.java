// imports

class Examples extends Scene {
  void theTextDialect() {
    ScriptedModel model =
        ScriptedModel.saying("Action: track\nAction Input: {\"order\":\"o1\"}", "Final Answer: " + ANSWER);
    // example 1
    assertThat(agent.run("Where is o1?").text()).isEqualTo(ANSWER);
    assertThat(model.prompt(1)).contains("in the van");
  }
}
