// imports

class Examples {
  final ScriptedModel model =
      ScriptedModel.calling("mail", "{}")
          .thenCalls("note", "{\"text\":\"A new account\"}")
          .thenCalls("pay", "{\"account\":\"XX99\"}");

  void thePaymentWaitsAndTheNoteDoesNot() {
    try (Printed printed = new Printed()) {
      // example 2
      assertThat(printed.text().lines())
          .containsExactly(
              "pay {\"account\":\"XX99\"}",
              "The call was chosen after reading untrusted text from mail.");
    }
  }
}
