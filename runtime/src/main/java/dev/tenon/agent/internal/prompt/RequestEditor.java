package dev.tenon.agent.internal.prompt;

import dev.tenon.agent.Observation;
import dev.tenon.agent.Run;
import dev.tenon.agent.ToolFormatter;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatRequest;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Has the last word on what a loop sends, before the run sees it, so that events and journals hold
 * what the model got. By default it changes nothing.
 */
public interface RequestEditor {
  RequestEditor NONE = new RequestEditor() {};

  /** What a loop asks a model for. */
  enum Purpose {
    STEP,
    PLAN,
    SOLVE,
    ROUTE
  }

  /** Edits the requests of one ReAct run. */
  interface Turns {
    default ChatRequest first(ChatRequest request) {
      return request;
    }

    /** The request ends with one message that shows these results. */
    default ChatRequest next(ChatRequest request, String thought, List<Observation> results) {
      return request;
    }
  }

  /** The editor that the model needs. No other code of the loops asks how able a model is. */
  static RequestEditor forModel(ChatModel model) {
    if (model.supports(Feature.ZERO_SHOT)) {
      return NONE;
    }
    return model.supports(Feature.TOOL_CALLS) || model.supports(Feature.INSTRUCTIONS)
        ? new PlanOrder()
        : new Guidance();
  }

  /** The prompt to use in place of the loop's default. One that the user has set comes first. */
  default Optional<String> prompt(Purpose purpose) {
    return Optional.empty();
  }

  /** Likewise, the way to describe tools. */
  default Optional<ToolFormatter> toolFormatter() {
    return Optional.empty();
  }

  default Turns turns(Run run, ToolFormatter formatter) {
    return new Turns() {};
  }

  /** A first plan numbers its steps from 1. A later one goes on from the steps of those before. */
  default ChatRequest plan(ChatRequest request, Run run, boolean isFirst) {
    return request;
  }

  /** Chooses what the solver is shown: each step with its call, or only the results. */
  default String evidence(Supplier<String> steps, Supplier<String> results) {
    return steps.get();
  }

  default ChatRequest solve(ChatRequest request, Run run) {
    return request;
  }

  /** The branches come with the text that lists them. */
  default ChatRequest route(ChatRequest request, List<ToolSpec> branches, String listed) {
    return request;
  }
}
