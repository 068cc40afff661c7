// imports

/** The searches are made, and never called. */
class Examples {
  static final ScriptedModel scripted =
      ScriptedModel.calling("calculate", "{\"expression\":\"2026 - 1889\"}").thenSays("Long ago.");

  void anAgent() {
    try (Printed printed = new Printed()) {
      Main.main(new String[0]);
      assertThat(printed.text()).isEqualTo("Long ago.");
    }
    assertThat(scripted.requests().get(0).tools())
        .extracting(ToolSpec::name)
        .containsExactly("wiki_search", "current_datetime", "calculate");
    assertThat(scripted.prompt(1)).contains("137");
  }

  void searches() {
    // example 2
    assertThat(tavily.specs()).extracting(ToolSpec::name).containsExactly("tavily_search");
    assertThat(web.orElseThrow().specs()).extracting(ToolSpec::name).containsExactly("tavily_search");
  }
}
