package dev.tenon.agent.internal.prompt;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.SchemaTree;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Helps a small model to plan. It sees worked examples, and each step must first quote the few
 * words of the request that it is about, which keeps the model from making up the step's input.
 */
final class PlanGuide {
  private record Call(String subject, String tool, String input) {}

  private record Example(String request, List<Call> calls) {}

  private static final int MOST_STEPS = 8;
  private static final int MOST_WORDS_QUOTED = 3;
  private static final int LONGEST_QUOTED = 600;
  private static final int LONGEST_FREE_SUBJECT = 60;
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]++");

  private static final List<Example> EXAMPLES =
      List.of(
          example("When did the Corvo bridge open?", lookUp("archive", "subject", "Corvo bridge")),
          example("What is the weather in Oslo?", lookUp("weather", "city", "Oslo")),
          example(
              "Is Lima warmer than Quito?",
              lookUp("weather", "city", "Lima"),
              lookUp("weather", "city", "Quito")),
          example(
              "Which is cheaper, the lamp or the kettle?",
              lookUp("price", "product", "lamp"),
              lookUp("price", "product", "kettle")),
          example(
              "Translate the latest mail into French.",
              lookUp("inbox", "folder", "latest"),
              new Call("French", "translate", "{\"language\": \"French\", \"text\": \"#E1\"}")),
          example(
              "Who scored more this year, Okafor or Lindqvist?",
              lookUp("player", "name", "Okafor"),
              lookUp("player", "name", "Lindqvist")),
          example("How old is the Arden tower?", lookUp("archive", "name", "Arden tower")));

  private PlanGuide() {}

  static ChatRequest edit(ChatRequest request, String input, boolean isFirst) {
    ChatRequest shown = Edits.addExamples(request, EXAMPLES.stream().flatMap(PlanGuide::turns));
    return Edits.tighten(shown, plan -> shortPlan(plan, subject(input), isFirst));
  }

  private static ObjectNode shortPlan(ObjectNode plan, ObjectNode subject, boolean isFirst) {
    plan.withObjectProperty("$defs").set("subject", subject);
    for (ObjectNode step : PlanOrder.stepsOf(plan)) {
      step.putObject("plan").put("$ref", SchemaTree.referenceTo("subject"));
    }
    PlanOrder.numberSteps(plan, isFirst ? MOST_STEPS : 0);
    plan.withObject("/properties/steps").put("maxItems", MOST_STEPS);
    return plan;
  }

  private static ObjectNode subject(String input) {
    List<MatchResult> words =
        input.length() > LONGEST_QUOTED ? List.of() : WORD.matcher(input).results().toList();
    Set<String> quotations = new LinkedHashSet<>();
    for (int first = 0; first < words.size(); first++) {
      for (MatchResult last :
          words.subList(first, Math.min(first + MOST_WORDS_QUOTED, words.size()))) {
        quotations.add(input.substring(words.get(first).start(), last.end()));
      }
    }
    return Edits.quoting(quotations, LONGEST_FREE_SUBJECT);
  }

  private static Example example(String request, Call... calls) {
    return new Example(request, List.of(calls));
  }

  private static Call lookUp(String tool, String parameter, String subject) {
    return new Call(subject, tool, "{\"%s\": \"%s\"}".formatted(parameter, subject));
  }

  private static Stream<Message> turns(Example example) {
    List<String> steps = new ArrayList<>();
    for (Call call : example.calls()) {
      steps.add(
          "{\"id\": \"E%d\", \"plan\": \"%s\", \"tool\": \"%s\", \"input\": %s}"
              .formatted(steps.size() + 1, call.subject(), call.tool(), call.input()));
    }
    String plan = "{\"steps\": [" + String.join(", ", steps) + "]}";
    return Stream.of(Message.user(example.request()), Message.assistant(plan));
  }
}
