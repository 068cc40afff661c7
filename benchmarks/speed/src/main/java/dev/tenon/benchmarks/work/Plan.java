package dev.tenon.benchmarks.work;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A ReWOO plan of pauses. A step needs only earlier ones. */
public record Plan(List<Step> steps) {
  public record Step(int millis, List<Integer> needs) {}

  /** Twenty steps that each need up to two others. Most are quick, and a few take up to 400 ms. */
  public static Plan random(long seed) {
    Random random = new Random(seed);
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      List<Integer> needs =
          i == 0 ? List.of() : random.ints(random.nextInt(3), 0, i).distinct().boxed().toList();
      steps.add(new Step((int) (10 * Math.pow(40, random.nextDouble())), needs));
    }
    return new Plan(steps);
  }

  /** Independent steps that take no time. */
  public static Plan wide(int width) {
    return new Plan(Collections.nCopies(width, new Step(0, List.of())));
  }

  /** The least time in which the plan can run. */
  public int criticalMillis() {
    int[] ends = new int[steps.size()];
    for (int i = 0; i < ends.length; i++) {
      Step step = steps.get(i);
      ends[i] = step.millis() + step.needs().stream().mapToInt(need -> ends[need]).max().orElse(0);
    }
    return Arrays.stream(ends).max().orElse(0);
  }

  /** The plan as the NeMo Agent Toolkit wants it, which Tenon reads too. */
  public String text() {
    ArrayNode plan = Json.array();
    for (Step step : steps) {
      int number = plan.size() + 1;
      plan.addObject()
          .put("plan", "Wait")
          .putObject("evidence")
          .put("placeholder", "#E" + number)
          .put("tool", "pause")
          .putObject("tool_input")
          .put("step", number)
          .put("millis", step.millis())
          .put(
              "needs",
              step.needs().stream()
                  .map(need -> "#E" + (need + 1))
                  .collect(joining(" ", "after ", "")));
    }
    return Json.write(plan);
  }

  /** The answer of a solver that has been shown every step's result. */
  public String answer() {
    return steps.size() + " steps";
  }

  /** A model in this process that replies by {@link #replyTo}. */
  public ChatModel scriptedModel() {
    return (request, unused) -> {
      String last = request.messages().get(request.messages().size() - 1).text();
      return ChatReply.of(Message.assistant(replyTo(last)), Usage.NONE);
    };
  }

  /** A scripted model's reply: the plan, or else how many results the solver is shown. */
  public String replyTo(String request) {
    long results =
        Pattern.compile(Pauses.FINISHED + "\\d+")
            .matcher(request)
            .results()
            .map(MatchResult::group)
            .distinct()
            .count();
    return results == 0 ? text() : results + " steps";
  }
}
