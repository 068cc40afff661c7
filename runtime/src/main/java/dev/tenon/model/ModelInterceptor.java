package dev.tenon.model;

/** Stands around model calls, and may change the request, change the reply or give its own. */
@FunctionalInterface
public interface ModelInterceptor {
  /** Gives the reply, usually by way of {@link Chain#proceed}. */
  ChatReply intercept(Chain chain);

  /** One request on its way to a model. Tenon implements this, and may add methods. */
  interface Chain {
    /** The agent's model. Asking it directly leaves out the interceptors further in. */
    ChatModel model();

    /** The request as it stands. */
    ChatRequest request();

    /** Where the reply's text goes, and what cancels it. */
    ChatCall call();

    /** Goes on with the request unchanged. */
    default ChatReply proceed() {
      return proceed(request(), call());
    }

    /** Goes on with another request, or with another place for its text. */
    ChatReply proceed(ChatRequest request, ChatCall call);
  }
}
