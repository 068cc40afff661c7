package dev.tenon.agent.internal.prompt;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaDefs;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Helps a small model to route. Such a model can say what a request is about, but favours the first
 * of many branches. So it names a topic, and may then choose only a branch that has that word.
 * Worked examples each stand beside their own branches.
 */
final class RouteGuide {
  private record Example(String branches, String request, String topic, String branch) {}

  private static final int MOST_TOPICS = 50;
  private static final Pattern TOPIC = Pattern.compile("[\\p{L}\\p{M}\\p{N}]{3,}+");

  private static final String DESKS =
      """
      - weather_desk: Gives the forecast for a place and a day.
      - billing_desk: Answers about invoices, payments and refunds.
      - music_desk: Suggests a song or an album by a band.""";

  private static final String HELPERS =
      """
      - car_repair: Helps with engines, tyres and brakes.
      - pet_care: Gives advice on dogs, cats and other animals.
      - sports_news: Reports the scores of teams and players.""";

  /** Each place in a list is right equally often. */
  private static final List<Example> EXAMPLES =
      List.of(
          new Example(DESKS, "I was charged twice", "payments", "billing_desk"),
          new Example(HELPERS, "What should I feed a puppy?", "dogs", "pet_care"),
          new Example(DESKS, "Play something by the Beatles", "song", "music_desk"),
          new Example(HELPERS, "My Toyota will not start", "engines", "car_repair"),
          new Example(DESKS, "Will it rain tomorrow?", "weather", "weather_desk"),
          new Example(HELPERS, "Did Arsenal win?", "sports", "sports_news"));

  private RouteGuide() {}

  static ChatRequest edit(ChatRequest request, List<ToolSpec> branches, String listed) {
    ChatRequest asked = Edits.rewordLast(request, input -> question(listed, input));
    ChatRequest shown = Edits.addExamples(asked, EXAMPLES.stream().flatMap(RouteGuide::turns));
    return Edits.tighten(shown, unused -> schema(branches));
  }

  private static Stream<Message> turns(Example example) {
    ObjectNode reply = Json.object().put("topic", example.topic()).put("branch", example.branch());
    return Stream.of(
        Message.user(question(example.branches(), example.request())),
        Message.assistant(Json.write(reply)));
  }

  private static ObjectNode schema(List<ToolSpec> branches) {
    List<ObjectNode> choices = new ArrayList<>();
    for (ToolSpec branch : branches) {
      ObjectNode properties = Json.object().set("topic", SchemaDefs.oneOf(topics(branch)));
      properties.set("branch", SchemaDefs.oneOf(List.of(branch.name())));
      choices.add(SchemaDefs.object(properties));
    }
    return SchemaDefs.anyOf(choices);
  }

  private static List<String> topics(ToolSpec branch) {
    List<String> words =
        TOPIC
            .matcher((branch.name() + " " + branch.description()).toLowerCase(Locale.ROOT))
            .results()
            .map(MatchResult::group)
            .distinct()
            .limit(MOST_TOPICS)
            .toList();
    return words.isEmpty() ? List.of(branch.name()) : words;
  }

  private static String question(String branches, String request) {
    return "Branches:\n" + branches + "\n\nRequest: " + request;
  }
}
