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

  void examplesFromAFile(Path folder) throws Exception {
    Files.writeString(
        folder.resolve("examples.csv"), Page.at("docs/workflow-files.md").block("csv", "question,answer"));
    Embedder embedder = ScriptedEmbedder.byWords();
    // example 2
    //   Path.of( -> folder.resolve(
    for (String name : List.of("billing", "shipping")) {
      router.branch(Agent.builder(ScriptedModel.saying(), run -> name).name(name).description(name).build());
    }
    assertThat(router.cacheFolder(folder).build().run("My parcel is late").text()).isEqualTo("shipping");
  }
}
