// imports

class Examples {
  @Wide
  void aQuestion() {
    try (Printed printed = new Printed()) {
      Hello.main(new String[0]);
      assertThat(printed.text()).isNotEmpty();
    }
  }
}
