// imports
import dev.tenon.acceptance.Page;

class Examples {
  void anEvaluation(Path folder) throws Exception {
    Files.writeString(folder.resolve("questions.csv"), Page.at("docs/eval.md").block("csv", "question,answer"));
    ChatModel model = ScriptedModel.saying("in the van", "in the van");
    Agent agent = ReActAgent.builder(model).tools(OrdersToolset.of(new Orders())).build();
    try (Printed printed = new Printed()) {
      // example 1
      //   Path.of( -> folder.resolve(
      assertThat(report.average("f1")).hasValue(1);
      assertThat(report.average("brief")).hasValue(1);
      assertThat(printed.text()).contains("f1", "brief");
    }
  }
}
