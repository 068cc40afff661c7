package dev.tenon.temporal.internal;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityMethod;

/** The kinds of work, named apart so that a history is easy to read. */
@ActivityInterface
public interface Activities {
  String MODEL = "TenonModel";
  String TOOL = "TenonTool";
  String LOOKUP = "TenonLookup";
  String CONVERSATION = "TenonConversation";

  @ActivityMethod(name = MODEL)
  JsonNode model(JsonNode work);

  @ActivityMethod(name = TOOL)
  JsonNode tool(JsonNode work);

  @ActivityMethod(name = LOOKUP)
  JsonNode lookup(JsonNode work);

  @ActivityMethod(name = CONVERSATION)
  JsonNode conversation(JsonNode work);
}
