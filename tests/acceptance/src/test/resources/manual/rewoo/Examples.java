// imports
import dev.tenon.acceptance.Page;

class Examples {
  static final ScriptedModel SCRIPTED =
      ScriptedModel.saying(Page.at("docs/rewoo.md").block("json", "Add shipping"), "That much.");

  void thePagesPlan() {
    try (Printed printed = new Printed()) {
      Checkout.main(new String[0]);
      assertThat(printed.text()).isEqualTo("That much.");
    }
    assertThat(SCRIPTED.prompt(1)).contains("24.40");
  }
}
