// imports

/** The searches are made, and never called. */
class Examples {
  void searches() {
    // example 1
    assertThat(wiki.specs()).hasSize(1);
    assertThat(tavily.specs()).hasSize(1);
    assertThat(web.orElseThrow().specs().get(0).name()).isEqualTo(tavily.specs().get(0).name());
  }
}
