package dev.tenon.agent.rewoo;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.annotations.Tool;
import dev.tenon.fixtures.Fixtures;
import dev.tenon.internal.Json;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A plan that runs as a graph gives what its steps give one by one. */
class RandomPlansTest {
  static final class Mixer {
    record Pair(long left, List<String> parts) {}

    @Tool(value = "d", readOnly = true)
    Pair pair(long number, String text) {
      return new Pair(number * 31 + text.hashCode(), List.of("#E1\"" + text.length(), "z"));
    }

    @Tool("d")
    Pair fold(List<Long> numbers) {
      return new Pair(
          numbers.stream().reduce(7L, (a, b) -> a * 131 + b), List.of("" + numbers.size()));
    }
  }

  private static final Toolset TOOLS = RandomPlansTest_MixerToolset.of(new Mixer());

  static IntStream seeds() {
    return IntStream.range(0, 150);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theEvidenceIsThatOfRunningTheStepsOneByOne(int seed) {
    Random random = new Random(seed);
    Mixer direct = new Mixer();
    List<Mixer.Pair> results = new ArrayList<>(List.of(direct.pair(seed, "")));
    List<String> steps =
        new ArrayList<>(List.of(Fixtures.step(1, "pair {'number':" + seed + ",'text':''}")));
    for (int n = 2, size = 2 + random.nextInt(25); n <= size; n++) {
      int a = random.nextInt(n - 1);
      int b = random.nextInt(n - 1);
      if (random.nextBoolean()) {
        results.add(
            direct.pair(
                results.get(a).left(),
                "<" + results.get(b).parts().get(0) + " " + results.get(a).left() + ">"));
        steps.add(
            Fixtures.step(
                n,
                "pair {'number':'#E%d.left','text':'<#E%d.parts[0] #E%1$d.left>'}"
                    .formatted(a + 1, b + 1)));
      } else if (random.nextBoolean()) {
        results.add(direct.fold(List.of(results.get(a).left(), (long) n, results.get(b).left())));
        steps.add(
            Fixtures.step(
                n, "fold {'numbers':['#E%d.left',%d,'#E%d.left']}".formatted(a + 1, n, b + 1)));
      } else {
        results.add(direct.fold(List.of((long) n)));
        steps.add(Fixtures.step(n, "fold {'numbers':[" + n + "]}"));
      }
    }
    Collections.shuffle(steps, random);
    ReWooAgent.Builder agent =
        ReWooAgent.builder(ScriptedModel.saying(steps.toString(), "done"))
            .tools(TOOLS)
            .maxConcurrentCalls(1 + random.nextInt(8));
    if (random.nextBoolean()) {
      agent.startEarly();
    }
    if (random.nextInt(4) == 0) {
      agent.toolsOnCallerThread();
    }

    Outcome outcome = agent.build().run("q");

    assertThatRun(outcome).answered("done");
    assertThat(outcome.events(Event.ToolEnded.class)).hasSameSizeAs(steps);
    for (Event.ToolEnded ended : outcome.events(Event.ToolEnded.class)) {
      Mixer.Pair expected =
          results.get(Integer.parseInt(ended.path().substring("rewoo/plan-1/E".length())) - 1);
      JsonNode got = Json.parse(ended.result().json());
      assertThat(got.get("left").asLong()).isEqualTo(expected.left());
      assertThat(got.get("parts")).extracting(JsonNode::asText).isEqualTo(expected.parts());
    }
  }
}
