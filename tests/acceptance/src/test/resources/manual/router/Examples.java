// imports

class Examples extends Scene {
  void aDesk() {
    ChatModel model = ScriptedModel.saying("billing", "fruit");
    Agent billing = saying("billing", "Paid.");
    Agent generalHelp = saying("help", "Ask me.");
    // example 1
    assertThat(desk.run("Is it paid?").text()).isEqualTo("Paid.");
    assertThat(desk.run("A yellow one").text()).isEqualTo("banana");
  }
}

class Advisors {
  /** Suggests a fruit. */
  @Tool
  String fruit(String wish) {
    return "banana";
  }
}
