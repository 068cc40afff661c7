package dev.tenon.agent.internal.run;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AgentSpec.Limits;
import dev.tenon.agent.Hooks;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelInterceptor;
import dev.tenon.tool.ErrorWording;
import dev.tenon.tool.Toolset;
import java.time.Duration;
import java.util.List;

/** Puts tools and models inside a run's hooks. */
final class Interceptors {
  private Interceptors() {}

  static Toolset around(Toolset tools, Hooks hooks) {
    ErrorWording wording = hooks.errorWording();
    Toolset wrapped = wording == null ? tools : tools.withErrorWording(wording);
    Duration timeout = hooks.toolTimeout();
    if (timeout != null && !timeout.equals(Limits.FOREVER)) {
      wrapped =
          wrapped.mapSpecs(
              spec ->
                  spec.timeout().isPresent() || Effects.isAgent(spec)
                      ? spec
                      : spec.toBuilder().timeout(timeout).build());
    }
    for (int i = hooks.toolInterceptors().size() - 1; i >= 0; i--) {
      wrapped = wrapped.withInterceptor(hooks.toolInterceptors().get(i));
    }
    return wrapped;
  }

  static ChatModel around(ChatModel model, Agent agent, Hooks hooks) {
    List<ModelInterceptor> all = hooks.modelInterceptors();
    return (request, call) ->
        Meter.around(
            model,
            metered -> new ModelChain(metered, all, request, call).proceed(),
            thrown -> Failures.ofModel(thrown, agent, hooks));
  }

  /** A request with the interceptors that it has yet to pass, the outermost first. */
  private record ModelChain(
      ChatModel model, List<ModelInterceptor> ahead, ChatRequest request, ChatCall call)
      implements ModelInterceptor.Chain {
    @Override
    public ChatReply proceed(ChatRequest request, ChatCall call) {
      if (!ahead.isEmpty()) {
        return ahead
            .get(0)
            .intercept(new ModelChain(model, ahead.subList(1, ahead.size()), request, call));
      }
      // Inside the interceptors, one of which may put words in a file's place.
      String refusal = request.mediaRefusedBy(model).orElse(null);
      if (refusal != null) {
        throw new ModelException(ModelException.Kind.BAD_REQUEST, refusal);
      }
      return model.chat(request, call);
    }
  }
}
