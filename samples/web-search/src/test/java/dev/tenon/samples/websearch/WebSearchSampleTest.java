package dev.tenon.samples.websearch;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testing.ScriptedModel;
import dev.tenon.toolbox.SearchOptions;
import java.util.Map;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.Test;

class WebSearchSampleTest {
  @Test
  void anInventedObservationIsDroppedAndTheRealSearchRuns() throws Exception {
    ScriptedModel model =
        ScriptedModel.saying(
            """
            {"Thought": "I need a search.", "Action": "exa_search", "ActionInput": "weather in Oslo",
             "Observation": "A heat wave", "Thought": "Done.", "FinalAnswer": "Hot."}""",
            "{\"Thought\": \"Done.\", \"Action\": null, \"FinalAnswer\": \"It snows.\"}");
    try (MockWebServer exa = new MockWebServer()) {
      exa.start();
      String page =
          "{\"results\":[{\"title\":\"Oslo\",\"url\":\"https://example.org\",\"text\":\"Snow all day\"}]}";
      exa.enqueue(new MockResponse.Builder().body(page).build());
      SearchOptions options =
          new SearchOptions()
              .environment(Map.of("EXA_API_KEY", "test-key")::get)
              .baseUrl(exa.url("/").toString());

      assertThatRun(Main.agent(model, options).build().run("Weather in Oslo?"))
          .answered("It snows.")
          .called("exa_search", "{\"query\":\"weather in Oslo\"}");
      assertThat(model.prompt(1)).contains("Snow all day").doesNotContain("heat wave");
    }
  }
}
