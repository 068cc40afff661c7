// imports

class Examples {
  @Wide
  void aQuestion() {
    try (Printed printed = new Printed()) {
      // example 1
      //   create() -> builder().name("HuggingFaceTB/SmolLM2-135M-Instruct").build()
      assertThat(printed.text()).isNotEmpty();
    }
  }
}
