// imports

/** InstallTest runs these two blocks on the local model. */
class Examples {
  static final ScriptedModel SCRIPTED =
      ScriptedModel.calling("count", "{\"product\":\"lamps\"}").thenSays("There are twelve.");

  void main() {
    try (Printed printed = new Printed()) {
      Main.main(new String[0]);
      assertThat(printed.text()).isEqualTo("There are twelve.");
    }
    assertThat(SCRIPTED.prompt(1)).contains("12");
  }
}
