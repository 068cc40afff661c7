// imports

class Examples {
  static final ScriptedModel SCRIPTED =
      ScriptedModel.saying("I guarantee Monday.", "Probably on Monday.").thenCalls("refund", "{\"order\":\"A7\"}");

  void allThree() {
    try (Printed printed = new Printed()) {
      Guarded.main(new String[0]);
      assertThat(printed.text().lines()).containsExactly("Probably on Monday.", "BLOCKED: Refunds are closed today.");
    }
    assertThat(SCRIPTED.prompt(1)).contains("[card]", "Make no promises.").doesNotContain("4111");
  }
}
