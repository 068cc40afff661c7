package dev.tenon.agent.router;

import dev.tenon.agent.Prompts;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import java.util.ArrayList;
import java.util.List;

/** Helps a small model to route, with worked examples that each stand beside their own branches. */
final class RouteGuide {
  private record Example(String branches, String request, String branch) {}

  private static final String SYSTEM = "Choose the branch that best fits the request.";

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
          new Example(DESKS, "I was charged twice", "billing_desk"),
          new Example(HELPERS, "What should I feed a puppy?", "pet_care"),
          new Example(DESKS, "Play something by the Beatles", "music_desk"),
          new Example(HELPERS, "My Toyota will not start", "car_repair"),
          new Example(DESKS, "Will it rain tomorrow?", "weather_desk"),
          new Example(HELPERS, "Did Arsenal win?", "sports_news"));

  private RouteGuide() {}

  static List<Message> messages(
      String instructions, List<Message> history, String branches, String request) {
    List<Message> earlier = new ArrayList<>();
    for (Example example : EXAMPLES) {
      earlier.add(Message.user(question(example.branches(), example.request())));
      earlier.add(Message.assistant(Json.write(Json.object().put("branch", example.branch()))));
    }
    earlier.addAll(history);
    return Prompts.opening(
        Prompts.paragraphs(SYSTEM, instructions), earlier, question(branches, request));
  }

  private static String question(String branches, String request) {
    return "Branches:\n" + branches + "\n\nRequest: " + request;
  }
}
