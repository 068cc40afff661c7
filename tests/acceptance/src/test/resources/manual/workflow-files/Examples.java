// imports
import dev.tenon.acceptance.Page;

class Examples extends Scene {
  void thePagesFile(Path folder) throws Exception {
    Files.writeString(
        folder.resolve("config.yml"), Page.at("docs/workflow-files.md").block("yaml", "_type: Orders"));
    ChatModel model = ScriptedModel.saying("Final Answer: " + ANSWER);
    try (Printed printed = new Printed()) {
      // example 1
      //   Path.of( -> folder.resolve(
      //   .load() -> .model(model).load()
      assertThat(printed.text()).contains(ANSWER);
    }
  }
}
