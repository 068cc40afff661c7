// imports

class Examples {
  static final ScriptedModel SCRIPTED = ScriptedModel.saying("hours", "general", "Ask me.");

  void bothBranches() {
    try (Printed printed = new Printed()) {
      Desk.main(new String[0]);
      Desk.main(new String[0]);
      assertThat(printed.text().lines()).containsExactly("We are open from 9 to 5.", "Ask me.");
    }
  }
}
