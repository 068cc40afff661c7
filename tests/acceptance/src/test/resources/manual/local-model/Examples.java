// imports

class Examples {
  @Wide
  void aQuestion() {
    try (Printed printed = new Printed()) {
      Hello.main(new String[0]);
      assertThat(printed.text()).isNotEmpty();
    }
  }

  @Wide
  void theNearestExample() {
    try (Printed printed = new Printed()) {
      Nearest.main(new String[0]);
      assertThat(printed.text().lines()).containsExactly("My parcel is late");
    }
  }
}
