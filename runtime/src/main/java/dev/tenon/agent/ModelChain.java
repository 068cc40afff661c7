package dev.tenon.agent;

import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelInterceptor;
import java.util.List;

/** A request with the interceptors that it has yet to pass, the outermost first. */
record ModelChain(ChatModel model, List<ModelInterceptor> ahead, ChatRequest request, ChatCall call)
    implements ModelInterceptor.Chain {
  @Override
  public ChatReply proceed(ChatRequest request, ChatCall call) {
    return ahead.isEmpty()
        ? model.chat(request, call)
        : ahead
            .get(0)
            .intercept(new ModelChain(model, ahead.subList(1, ahead.size()), request, call));
  }
}
