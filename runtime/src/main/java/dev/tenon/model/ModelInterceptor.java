package dev.tenon.model;

/** Stands around model calls, and may change the request, change the reply or give its own. */
@FunctionalInterface
public interface ModelInterceptor {
  /** Gives the reply, usually by calling {@code next.chat(request, call)}. */
  ChatReply intercept(ChatRequest request, ChatCall call, ChatModel next);
}
