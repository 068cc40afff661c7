package dev.tenon.agent.rewoo;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Json;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The checker on 300 plans that other people wrote: NESTFUL, version 1 (arXiv 2409.03797). */
class NestfulTest {
  private static final Path DATA = Path.of(System.getProperty("tenon.shared"), "data/nestful");

  @Test
  void onlyThePlansWithAListedFaultAreRefused() throws IOException {
    assumeTrue(
        Boolean.getBoolean("wide") || Files.exists(DATA), "NESTFUL is not beside the project");
    Map<String, String> refusals = new LinkedHashMap<>();
    int plans = 0;
    for (String set : List.of("executable", "non-executable-glaive", "non-executable-sgd")) {
      JsonNode catalog = Json.parse(Files.readString(DATA.resolve(set + "-spec.json")));
      JsonNode rows = Json.parse(Files.readString(DATA.resolve(set + "-data.json")));
      for (int row = 0; row < rows.size(); row++, plans++) {
        String id = set.replace("non-executable-", "") + " " + row;
        refusalOf(new Nestful(rows.get(row).get("output"), catalog))
            .ifPresent(reason -> refusals.put(id, reason));
      }
    }
    assertThat(plans).isEqualTo(300);
    Map<String, String> listed = listedFaults();
    assertThat(refusals).containsOnlyKeys(listed.keySet());
    listed.forEach((id, named) -> assertThat(refusals.get(id)).as(id).contains(named));
  }

  private static Map<String, String> listedFaults() throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/nestful-refusals.txt")).stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split(" \\| ", -1))
        .collect(toMap(cells -> cells[0], cells -> cells[2]));
  }

  /** None of the tools runs offline, so a plan that passes the check gets no further. */
  private static Optional<String> refusalOf(Nestful row) {
    Toolset[] tools = row.tools().stream().map(NestfulTest::offline).toArray(Toolset[]::new);
    Outcome outcome =
        ReWooAgent.builder(ScriptedModel.saying(row.plan()))
            .tools(tools)
            .replyAttempts(1)
            .build()
            .run("Follow the plan.");
    if (outcome.status() == Outcome.Status.UNUSABLE_REPLY) {
      assertThat(outcome.events(Event.ToolStarted.class)).isEmpty();
      return Optional.of(outcome.reason());
    }
    assertThat(outcome.reason()).as(row.plan()).contains("It is offline.");
    return Optional.empty();
  }

  private static Toolset offline(ToolSpec spec) {
    return Toolset.of(
        spec,
        (arguments, context) -> ToolResult.error(ToolResult.Failure.FAILED, "It is offline."));
  }
}
