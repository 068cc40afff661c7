// imports

class Examples {
  static final ScriptedModel SCRIPTED =
      ScriptedModel.calling("transfer_to_billing", "{}")
          .thenCalls("charges", "{\"order\":\"A7\"}")
          .thenSays("Yes.")
          .thenSays("On 3 and 4 May.")
          .thenCalls("transfer_to_desk", "{}")
          .thenSays("From 9 to 5.");

  void thereAndBack() {
    try (Printed printed = new Printed()) {
      Support.main(new String[0]);
      assertThat(printed.text().lines()).containsExactly("billing: Yes.", "billing: On 3 and 4 May.", "desk: From 9 to 5.");
    }
  }
}
