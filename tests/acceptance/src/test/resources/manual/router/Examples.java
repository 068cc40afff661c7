// imports

class Examples {
  static final ScriptedModel SCRIPTED = ScriptedModel.saying("hours", "general", "Ask me.");
  static Path cache;

  void byExamples(Path folder) {
    cache = folder;
    try (Printed printed = new Printed()) {
      HelpDesk.main(new String[0]);
      assertThat(printed.text()).startsWith("It arrives tomorrow.").contains("shipping (by examples: ");
    }
  }

  void bothBranches() {
    try (Printed printed = new Printed()) {
      Desk.main(new String[0]);
      Desk.main(new String[0]);
      assertThat(printed.text().lines()).containsExactly("We are open from 9 to 5.", "Ask me.");
    }
  }
}
