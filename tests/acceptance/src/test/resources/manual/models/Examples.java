// imports

/** The providers' clients are made, and never called. */
class Examples {
  void providers() {
    // example 1
    assertThat(model.name()).contains("claude");
    assertThat(own.name()).contains("Qwen");
  }

  void wrappers() {
    ChatModel model = ScriptedModel.saying("One.", "Two.");
    // example 2
    assertThat(steady.chat(ChatRequest.of(Message.user("Count."))).text()).isEqualTo("One.");
    assertThat(polite.chat(ChatRequest.of(Message.user("Count."))).text()).isEqualTo("Two.");
  }
}
