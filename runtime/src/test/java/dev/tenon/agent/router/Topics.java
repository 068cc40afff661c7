package dev.tenon.agent.router;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Route;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatRequest;
import dev.tenon.testing.ScriptedModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Eight branches that answer with their names, and requests for an embedder that goes by words. */
final class Topics {
  static final List<String> NAMES =
      List.of("art", "bees", "cars", "dogs", "eggs", "fish", "golf", "hats");
  static final String FAR = "zebra xylophone";

  private Topics() {}

  static Agent named(String name) {
    return Agent.builder(ScriptedModel.saying(), run -> name)
        .name(name)
        .description("On " + name)
        .build();
  }

  static RouterAgent.Builder addTo(RouterAgent.Builder router, Path cache) {
    for (String name : NAMES) {
      router
          .branch(named(name))
          .examples(name, example(name, 1), example(name, 2), example(name, 3));
    }
    return router.cacheFolder(cache);
  }

  static String clear(String branch) {
    return example(branch, 1);
  }

  static String between(String one, String other) {
    return clear(one) + " " + clear(other);
  }

  static String example(String branch, int number) {
    return (branch + " ").repeat(3) + branch + number;
  }

  static Route routeOf(Outcome outcome) {
    return outcome.events(Event.Note.class).stream()
        .flatMap(note -> note.route().stream())
        .findFirst()
        .orElseThrow();
  }

  static List<String> offeredIn(ChatRequest request) {
    List<String> schemas = request.replySchemas();
    List<String> names = new ArrayList<>();
    Json.parse(schemas.get(schemas.size() - 1))
        .at("/properties/branch/enum")
        .forEach(name -> names.add(name.asText()));
    return names;
  }
}
