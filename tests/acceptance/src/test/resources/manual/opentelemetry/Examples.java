// imports

class Examples extends Scene {
  static ScriptedModel scripted;

  void aTracedAgent() {
    scripted = model;
    try (Printed printed = new Printed()) {
      Main.main(new String[0]);
      assertThat(printed.text()).isEqualTo(ANSWER);
    }
  }
}
