// imports

class Examples extends Scene {
  final ToolContext context = ToolContext.of(Customer.class, new Customer("7"));
  final ScriptedModel model = ScriptedModel.calling("refund", "{\"order\":\"o1\"}").thenSays("Done.");
  final Agent agent = ReActAgent.builder(model).tools(tools).build();

  void approvalAndResuming(Path folder) {
    try (Printed printed = new Printed()) {
      // example 1
      //   Path.of( -> folder.resolve(
      assertThat(printed.text()).isEqualTo("refund {\"order\":\"o1\"}");
      assertThat(outcome.text()).isEqualTo("Done.");
    }
    assertThat(orders.refunded).containsExactly("o1");
  }

  void manyRuns(Path folder) {
    // example 2
    //   Path.of( -> folder.resolve(
    assertThat(forPeople).containsExactly("r1");
  }

  void aDatabase(Path folder) {
    org.sqlite.SQLiteDataSource dataSource = new org.sqlite.SQLiteDataSource();
    dataSource.setUrl("jdbc:sqlite:" + folder.resolve("runs.db"));
    // example 3
    assertThat(stores.journals().list(RunState.WAITING)).containsExactly("r1");
  }

  private ToolContext contextOf(String id) {
    return context;
  }
}
