package dev.tenon.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.GrowingList;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelInterceptor;
import dev.tenon.model.Usage;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** A provider notes a whole conversation's bytes on a request, and a run keeps every request. */
class KeptRequestsTest {
  private static final int STEPS = 5;
  private static final List<Message> MORE = List.of(Message.user("more"));

  private final List<WeakReference<byte[]>> notes = new CopyOnWriteArrayList<>();

  /** As a provider does, it makes a note anew only if the request brings none. */
  private final ChatModel scripted =
      (request, call) -> {
        byte[] note = GrowingList.takeNote(request.messages(), byte[].class).orElse(null);
        if (note == null) {
          note = new byte[1];
          notes.add(new WeakReference<>(note));
        }
        GrowingList.leaveNote(request.messages(), note);
        return ChatReply.of(Message.assistant("ok"), Usage.NONE);
      };

  private static String askAgainAndAgain(Run run) {
    ChatRequest request = ChatRequest.of();
    for (int i = 0; i < STEPS; i++) {
      request = request.followedBy(MORE);
      run.ask(request);
    }
    return "done";
  }

  @Test
  void aNotePassesFromStepToStepAndNotToTheOutcome() {
    Outcome outcome = Agent.builder(scripted, KeptRequestsTest::askAgainAndAgain).build().run("q");

    assertThat(notes).hasSize(1);
    assertKeepsRequestsButNoNote(outcome);
  }

  @Test
  void anInterceptorThatAddsAMessageLeavesNoNoteBehindForEachStep() {
    ModelInterceptor adding =
        chain -> chain.proceed(chain.request().followedBy(MORE), chain.call());

    Outcome outcome =
        Agent.builder(scripted, KeptRequestsTest::askAgainAndAgain)
            .modelInterceptor(adding)
            .build()
            .run("q");

    assertThat(notes).hasSize(STEPS);
    assertKeepsRequestsButNoNote(outcome);
  }

  private void assertKeepsRequestsButNoNote(Outcome outcome) {
    for (int i = 0; i < 20 && notes.stream().anyMatch(note -> note.get() != null); i++) {
      System.gc();
    }
    assertThat(notes).allMatch(note -> note.get() == null);
    assertThat(outcome.events(Event.ModelStarted.class))
        .extracting(started -> started.request().messages().size())
        .containsExactly(1, 2, 3, 4, 5);
  }
}
