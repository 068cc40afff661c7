// imports

class Examples {
  @Wide
  void aQuestion() {
    try (Printed printed = new Printed()) {
      // example 1
      assertThat(printed.text()).isNotEmpty();
    }
  }
}
