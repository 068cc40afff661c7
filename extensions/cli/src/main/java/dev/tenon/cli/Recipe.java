package dev.tenon.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.internal.Json;
import dev.tenon.provider.Models;
import dev.tenon.workflow.Workflow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The options that made a run's agent, which its journal keeps so that it can be made again. A
 * config is named and not copied, so nothing that it takes from the environment is here.
 */
final class Recipe {
  private static final String LABEL = "tenon.command";
  private static final Pattern SECRET_PATH =
      Pattern.compile(
          "(?i)key(?!word)|secret|pass(w|phrase|$)|pw(d|$)|token(?!s)|auth|credential|header|cookie|(^|\\.)(env|args)(\\.|$)");
  // A password or a query in an address, or a long word such as keys are made of.
  private static final Pattern SECRET_VALUE =
      Pattern.compile("://[^/@\\s]*+@|\\?\\w++=|(?i:password=|\\bbearer )|\\bsk-|[A-Za-z0-9]{20}");
  private static final Pattern CHOSEN_BY_KEYS =
      Pattern.compile("(?m)^Model: .*since .* is set\\)$");

  private final JsonNode json;

  private Recipe(JsonNode json) {
    this.json = json;
  }

  static Recipe of(WorkflowOptions options, Workflow workflow) {
    Terminal terminal = options.terminal();
    ObjectNode json = Json.object().put("folder", terminal.folder().toString());
    Optional.ofNullable(options.configFile).ifPresent(file -> json.put("config", file.toString()));
    Optional.ofNullable(options.agent).ifPresent(agent -> json.put("agent", agent));
    if (options.model != null) {
      json.put("model", options.model);
    } else if (CHOSEN_BY_KEYS.matcher(workflow.summary()).find()) {
      // Another shell may have other keys, and must not hand the run to another model unasked.
      json.put("model", Models.nameFromEnvironment(terminal::variable).orElse("local"));
    }
    ArrayNode tools = json.putArray("tools");
    options.tools.forEach(path -> tools.add(path.toString()));
    ArrayNode overrides = json.putArray("overrides");
    for (int i = 0; i < options.overrides.size(); i += 2) {
      String path = options.overrides.get(i);
      String value = options.overrides.get(i + 1);
      ObjectNode override = overrides.addObject().put("path", path);
      if (!SECRET_PATH.matcher(path).find() && !SECRET_VALUE.matcher(value).find()) {
        override.put("value", value);
      }
    }
    return new Recipe(json);
  }

  static Recipe in(SavedRun run) {
    return run.label(LABEL)
        .flatMap(Json::tryParse)
        .map(Recipe::new)
        .orElseThrow(
            () ->
                new UsageException(
                    "This journal was not written by \"tenon run\", so it does not say how to make its agent. Resume it in the program or server that wrote it."));
  }

  Task addTo(Task task) {
    return task.withLabel(LABEL, Json.write(json));
  }

  /** Where the run began. Its paths start from there. */
  Path folder() {
    return Path.of(json.path("folder").asText());
  }

  /** The paths of the overrides whose values were left out, since they may be secrets. */
  List<String> withheld() {
    List<String> paths = new ArrayList<>();
    for (JsonNode override : json.path("overrides")) {
      if (!override.has("value")) {
        paths.add(override.path("path").asText());
      }
    }
    return paths.stream().distinct().toList();
  }

  /** Fills the options in. A model or override that they have already wins. */
  void fillIn(WorkflowOptions options) {
    options.configFile = json.has("config") ? Path.of(json.path("config").asText()) : null;
    options.agent = json.path("agent").textValue();
    options.model = options.model == null ? json.path("model").textValue() : options.model;
    json.path("tools").forEach(path -> options.tools.add(Path.of(path.asText())));
    List<String> kept = new ArrayList<>();
    for (JsonNode override : json.path("overrides")) {
      if (override.has("value")) {
        kept.addAll(List.of(override.path("path").asText(), override.path("value").asText()));
      }
    }
    options.overrides.addAll(0, kept);
  }
}
