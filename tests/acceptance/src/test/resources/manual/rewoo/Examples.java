// imports

class Examples extends Scene {
  void aPlan() {
    ScriptedModel model =
        ScriptedModel.saying(
            "{\"steps\":[{\"id\":\"E1\",\"plan\":\"Look\",\"tool\":\"track\",\"input\":{\"order\":\"o1\"}}]}",
            ANSWER);
    // example 1
    assertThat(agent.run("Where is o1?").text()).isEqualTo(ANSWER);
    assertThat(model.prompt(1)).contains("in the van");
  }
}
