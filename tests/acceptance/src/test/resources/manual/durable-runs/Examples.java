// imports

class Examples extends Scene {
  static ScriptedModel scripted;
  static Path runs;

  final ScriptedModel model = ScriptedModel.calling("refund", "{\"order\":\"A7\"}").thenSays("Done.");
  final Agent agent = ReActAgent.builder(model).tools(tools).build();

  void approvalAndResuming(Path folder) {
    scripted = model;
    runs = folder;
    try (Printed printed = new Printed()) {
      Main.main(new String[0]);
      assertThat(printed.text().lines()).containsExactly("WAITING", "refund {\"order\":\"A7\"}", "Done.");
    }
    assertThat(model.prompt(1)).contains("done");
  }

  void anEdit(Path folder) {
    Journal journal = Journal.file(folder.resolve("run.jsonl"));
    // example 2
    assertThat(outcome.text()).isEqualTo("Done.");
    assertThat(orders.refunded).containsExactly("A8");
  }

  void anEditOnTheSpot() {
    // example 3
    ReActAgent.builder(model).tools(tools).toolInterceptor(approver).build().run("Refund order A7");
    assertThat(orders.refunded).containsExactly("A9");
  }

  private String askManager(ToolCall call) {
    return call.arguments().replace("A7", "A9");
  }

  void theOriginalUser(Path folder) {
    Journal journal = Journal.file(folder.resolve("run.jsonl"));
    // example 4
    assertThat(customer.id()).isEqualTo("7");
    assertThat(outcome.status()).isEqualTo(Outcome.Status.WAITING);
  }

  void manyRuns(Path folder) {
    // example 5
    //   Path.of( -> folder.resolve(
    assertThat(waiting).containsExactly("r1");
  }

  void aDatabase(Path folder) {
    org.sqlite.SQLiteDataSource dataSource = new org.sqlite.SQLiteDataSource();
    dataSource.setUrl("jdbc:sqlite:" + folder.resolve("runs.db"));
    // example 6
    assertThat(stores.journals().list(RunState.WAITING)).containsExactly("r1");
  }

  private ToolContext contextOf(String id) {
    return ToolContext.of(Customer.class, new Customer("7"));
  }
}
