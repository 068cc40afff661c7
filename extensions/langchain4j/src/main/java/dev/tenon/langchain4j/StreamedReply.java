package dev.tenon.langchain4j;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.PartialToolCallContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.chat.response.StreamingHandle;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatCall;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;

/** Waits for a streamed reply, and closes the stream if the wait is given up. */
final class StreamedReply implements StreamingChatResponseHandler {
  private final ChatCall call;
  private final Semaphore signsOfLife = new Semaphore(0);
  private final CompletableFuture<ChatResponse> response = new CompletableFuture<>();

  /** LangChain4j hands it over only with the first piece. */
  private final CompletableFuture<StreamingHandle> handle = new CompletableFuture<>();

  private StreamedReply(ChatCall call) {
    this.call = call;
  }

  /**
   * The limit is needed because the client for Anthropic says nothing when a stream stops early.
   */
  static ChatResponse await(
      StreamingChatModel model, ChatRequest request, ChatCall call, Duration stallTimeout)
      throws ExecutionException, InterruptedException, TimeoutException {
    StreamedReply reply = new StreamedReply(call);
    model.chat(request, reply);
    try {
      while (!reply.response.isDone()) {
        if (!reply.signsOfLife.tryAcquire(NANOSECONDS.convert(stallTimeout), NANOSECONDS)) {
          throw new TimeoutException("the stream was silent for " + Texts.of(stallTimeout) + ".");
        }
      }
      return reply.response.get();
    } finally {
      if (!reply.response.isDone()) {
        CompletableFuture<Void> unused = reply.handle.thenAccept(StreamingHandle::cancel);
      }
    }
  }

  @Override
  public void onPartialResponse(String text) {
    signsOfLife.release();
    call.emit(text);
  }

  @Override
  public void onPartialResponse(PartialResponse piece, PartialResponseContext context) {
    heard(context.streamingHandle());
    call.emit(piece.text());
  }

  @Override
  public void onPartialThinking(PartialThinking piece, PartialThinkingContext context) {
    heard(context.streamingHandle());
  }

  @Override
  public void onPartialToolCall(PartialToolCall piece, PartialToolCallContext context) {
    heard(context.streamingHandle());
  }

  @Override
  public void onCompleteResponse(ChatResponse complete) {
    response.complete(complete);
    signsOfLife.release();
  }

  @Override
  public void onError(Throwable error) {
    response.completeExceptionally(error);
    signsOfLife.release();
  }

  @Override
  public void onUnmappedRawEvent(Object event) {
    signsOfLife.release();
  }

  private void heard(StreamingHandle stream) {
    handle.complete(stream);
    signsOfLife.release();
  }
}
