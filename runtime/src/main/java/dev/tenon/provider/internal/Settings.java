package dev.tenon.provider.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.tool.ToolSpec;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the user chose for the body of every request. Null means that nothing is sent. */
public record Settings(
    String model,
    @Nullable Double temperature,
    @Nullable Double topP,
    @Nullable Integer maxOutputTokens,
    OptionalInt contextSize,
    @Nullable Long seed,
    ObjectNode bodyFields,
    Predicate<ToolSpec> strictTools,
    Set<Feature> lacking) {

  /** The sampling settings that were given, under a format's names for them. */
  public ObjectNode sampling(String topPField, String outputField, String seedField) {
    ObjectNode fields = Json.object();
    if (temperature != null) {
      fields.put("temperature", temperature);
    }
    if (topP != null) {
      fields.put(topPField, topP);
    }
    if (maxOutputTokens != null) {
      fields.put(outputField, maxOutputTokens);
    }
    if (seed != null) {
      fields.put(seedField, seed);
    }
    return fields;
  }

  /** These settings of Chat Completions in the words of Responses, which has no seed. */
  public Settings forResponses() {
    ObjectNode fields = bodyFields.deepCopy();
    if (fields.has("reasoning_effort")) {
      fields.withObjectProperty("reasoning").set("effort", fields.remove("reasoning_effort"));
    }
    if (fields.has("verbosity")) {
      fields.withObjectProperty("text").set("verbosity", fields.remove("verbosity"));
    }
    if (seed != null) {
      System.getLogger("dev.tenon")
          .log(System.Logger.Level.WARNING, model + " is asked through Responses, with no seed.");
    }
    return new Settings(
        model, temperature, topP, maxOutputTokens, contextSize, null, fields, strictTools, lacking);
  }

  /** Refuses a seed, for an API that would. */
  public void requireNoSeed(String api, String advice) {
    if (seed != null) {
      throw new IllegalArgumentException(api + " takes no seed. " + advice);
    }
  }
}
