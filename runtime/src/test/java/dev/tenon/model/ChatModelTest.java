package dev.tenon.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ChatModelTest {
  private static final ChatRequest HELLO = ChatRequest.of(Message.user("Hello"));
  private static final ChatModel SPARE =
      (request, call) -> ChatReply.of(Message.assistant("spare"), Usage.of(1, 1));

  private static ChatModel failing(ModelException.Kind kind, String said) {
    return (request, call) -> {
      call.emit(said);
      throw new ModelException(kind, kind + ".", Usage.of(5, 0), null);
    };
  }

  @ParameterizedTest
  @EnumSource(names = {"UNAVAILABLE", "RATE", "QUOTA", "TIMEOUT", "CONTEXT_LENGTH", "BAD_REPLY"})
  void theFallbackAnswersWhenThePrimaryCannot(ModelException.Kind kind) {
    ChatReply reply = failing(kind, "unseen").withFallback(SPARE).chat(HELLO);

    assertThat(reply.text()).isEqualTo("spare");
    assertThat(reply.usage()).isEqualTo(Usage.of(6, 1));
  }

  @ParameterizedTest
  @EnumSource(names = {"KEY", "BAD_REQUEST", "REFUSAL", "CUT_OFF", "MALFORMED_CALL", "CANCELLED"})
  void otherFailuresAreNotHidden(ModelException.Kind kind) {
    assertThatThrownBy(() -> failing(kind, "").withFallback(SPARE).chat(HELLO))
        .hasMessage(kind + ".");
  }

  @Test
  void thereIsNoFallbackAfterText() {
    ChatModel model = failing(ModelException.Kind.TIMEOUT, "Hal").withFallback(SPARE);

    assertThatThrownBy(() -> model.chat(HELLO, ChatCall.streaming(new Cancellation(), piece -> {})))
        .hasMessage("TIMEOUT.");
  }

  @Test
  void whenBothFailBothAreNamed() {
    ChatModel model =
        failing(ModelException.Kind.RATE, "").withFallback(failing(ModelException.Kind.KEY, ""));

    assertThatThrownBy(() -> model.chat(HELLO)).hasMessage("KEY. It was the fallback after: RATE.");
  }

  @Test
  void aRequestOverTheLimitWaitsAndCanBeCancelledMeanwhile() throws InterruptedException {
    Semaphore entered = new Semaphore(0);
    CompletableFuture<ChatReply> release = new CompletableFuture<>();
    ChatModel held =
        (request, call) -> {
          entered.release();
          return release.join();
        };
    ChatModel model = held.withConcurrencyLimit(2);
    Cancellation cancellation = new Cancellation();

    List<Asker> running =
        List.of(new Asker(model, new Cancellation()), new Asker(model, new Cancellation()));
    entered.acquire(2);
    Asker givesUp = new Asker(model, cancellation).parked();
    Asker waits = new Asker(model, new Cancellation()).parked();
    cancellation.cancel();

    assertThatThrownBy(givesUp.reply::get).hasMessageContaining("cancelled while waiting");
    assertThat(entered.availablePermits()).isZero();
    release.complete(SPARE.chat(HELLO));
    for (Asker asker : List.of(running.get(0), running.get(1), waits)) {
      assertThat(asker.reply).succeedsWithin(Duration.ofMinutes(1));
    }
    assertThat(entered.availablePermits()).isEqualTo(1);
  }

  @Test
  void aFailureGivesItsPlaceBack() {
    ChatModel model = failing(ModelException.Kind.RATE, "").withConcurrencyLimit(1);

    assertThatThrownBy(() -> model.chat(HELLO)).hasMessage("RATE.");
    assertThatThrownBy(() -> model.chat(HELLO)).hasMessage("RATE.");
  }

  private static final class Asker {
    final FutureTask<ChatReply> reply;
    private final Thread thread;

    Asker(ChatModel model, Cancellation cancellation) {
      reply = new FutureTask<>(() -> model.chat(HELLO, ChatCall.whole(cancellation)));
      thread = new Thread(reply);
      thread.start();
    }

    Asker parked() {
      while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
        Thread.onSpinWait();
      }
      return this;
    }
  }
}
