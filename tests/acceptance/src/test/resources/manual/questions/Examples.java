// imports

class Examples extends Scene {
  void theModelAsks(Path folder) {
    ScriptedModel model = ScriptedModel.calling("ask_user", "{\"question\":\"Which order?\"}").thenSays("Done.");
    try (Printed printed = new Printed()) {
      // example 1
      //   Path.of( -> folder.resolve(
      assertThat(printed.text().lines()).containsExactly("ask_user asks: Which order?");
      assertThat(outcome.text()).isEqualTo("Done.");
    }
    assertThat(model.prompt(1)).contains("A7");
  }

  void onTheSpot() {
    ScriptedModel model = ScriptedModel.calling("book", "{\"train\":\"9:15\"}").thenSays("Done.");
    Agent agent = ReActAgent.builder(model).tools(TripsToolset.of(new Trips())).build();
    // example 3
    assertThat(outcome.text()).isEqualTo("Done.");
    assertThat(model.prompt(1)).contains("Booked 2 seats on 9:15");
  }

  private String dialog(String question) {
    return "{\"seats\":2}";
  }
}
