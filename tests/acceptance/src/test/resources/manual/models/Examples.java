// imports

/** The providers' clients are made, and never called. */
class Examples {
  void aQuestion() {
    try (Printed printed = new Printed()) {
      Hello.main(new String[0]);
      assertThat(printed.text()).isEqualTo("Teal.");
    }
  }

  void aSelfHostedServer() {
    // example 2
    assertThat(model.name()).contains("Qwen");
  }

  void wrappers() {
    ChatModel model = ScriptedModel.saying("One.", "Two.");
    // example 3
    assertThat(steady.chat(ChatRequest.of(Message.user("Count."))).text()).isEqualTo("One.");
    assertThat(polite.chat(ChatRequest.of(Message.user("Count."))).text()).isEqualTo("Two.");
  }

  void embedding() {
    try (Printed printed = new Printed()) {
      Likeness.main(new String[0]);
      assertThat(printed.text()).isEqualTo("true");
    }
  }
}
