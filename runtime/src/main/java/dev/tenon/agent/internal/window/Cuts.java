package dev.tenon.agent.internal.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import dev.tenon.model.spi.ValueJson;
import java.util.ArrayList;
import java.util.List;

/**
 * What is left out of a request, and of those that go on from it. Positions count messages from the
 * task, which is 0; the history is at -1. This is part of the journal's format.
 */
final class Cuts {
  static final int ALL = Integer.MAX_VALUE;

  /** A call of the reader or its page, which the model sees and the loop does not. */
  record Aside(int at, Message message) {}

  /** How often the history has lost its oldest part. */
  int turnsOut;

  /** The messages between the task and this position have given way to the summary. */
  int folded = 1;

  int foldedAsides;
  String summary = "";
  String effects = "";

  /** Results before this position are stubs. */
  int stubbed = -1;

  /** Messages before this position were there at the last cut, and keep to the next two limits. */
  int seen;

  int resultChars = ALL;
  int messageChars = ALL;

  /** Limits the results that a loop has written into the task's own message, taken together. */
  int taskChars = ALL;

  boolean offersReader;
  final List<Aside> asides = new ArrayList<>();

  /** The size of the smallest request that the model has refused. */
  int refused = ALL;

  Cuts copy() {
    return of(toJson());
  }

  ObjectNode toJson() {
    return Json.object()
        .put("turnsOut", turnsOut)
        .put("folded", folded)
        .put("foldedAsides", foldedAsides)
        .put("summary", summary)
        .put("effects", effects)
        .put("stubbed", stubbed)
        .put("seen", seen)
        .put("resultChars", resultChars)
        .put("messageChars", messageChars)
        .put("taskChars", taskChars)
        .put("offersReader", offersReader)
        .put("refused", refused)
        .set(
            "asides", ValueJson.list(asides, it -> ValueJson.message(it.message).put("at", it.at)));
  }

  static Cuts of(JsonNode json) {
    Cuts cuts = new Cuts();
    cuts.turnsOut = json.path("turnsOut").asInt();
    cuts.folded = json.path("folded").asInt();
    cuts.foldedAsides = json.path("foldedAsides").asInt();
    cuts.summary = json.path("summary").asText();
    cuts.effects = json.path("effects").asText();
    cuts.stubbed = json.path("stubbed").asInt();
    cuts.seen = json.path("seen").asInt();
    cuts.resultChars = json.path("resultChars").asInt();
    cuts.messageChars = json.path("messageChars").asInt();
    cuts.taskChars = json.path("taskChars").asInt();
    cuts.offersReader = json.path("offersReader").asBoolean();
    cuts.refused = json.path("refused").asInt();
    for (JsonNode aside : json.path("asides")) {
      cuts.asides.add(new Aside(aside.path("at").asInt(), ValueJson.readMessage(aside)));
    }
    return cuts;
  }
}
