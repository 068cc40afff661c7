package dev.tenon.samples.research;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testing.ScriptedModel;
import dev.tenon.workflow.ToolLibrary;
import dev.tenon.workflow.Workflow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourcesTest {
  @ParameterizedTest
  @CsvSource({"TAVILY_API_KEY, From Tavily", "EXA_API_KEY, From Exa", "ANOTHER_KEY, '6,650'"})
  void theConfigSearchesTheWebOnlyWithAKey(String variable, String found) throws IOException {
    try (MockWebServer web = new MockWebServer()) {
      web.start();
      String page =
          "{\"results\":[{\"title\":\"t\",\"url\":\"u\",\"content\":\"From Tavily\",\"text\":\"From Exa\"}]}";
      web.enqueue(new MockResponse.Builder().body(page).build());
      ScriptedModel model = ScriptedModel.saying("#E1 = search[Nile]", "Long");

      Workflow.fromFile(Path.of("config.yml"))
          .override("functions.search.base_url", web.url("/").toString())
          .environment(Map.of(variable, "test-key")::get)
          .tools(new ToolLibrary().add(new Sources()))
          .model(model)
          .load()
          .agent()
          .run("How long is the Nile?")
          .text();

      assertThat(model.prompt(1)).contains(found);
    }
  }
}
