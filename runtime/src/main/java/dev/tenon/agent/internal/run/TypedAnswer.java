package dev.tenon.agent.internal.run;

import dev.tenon.agent.AnswerType;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Run;
import dev.tenon.agent.internal.text.Fences;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.Texts;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import java.util.ArrayList;
import java.util.List;

/** Holds an answer to its {@link AnswerType}, sending one that does not fit back to the model. */
final class TypedAnswer {
  private TypedAnswer() {}

  static String form(AnswerType<?> type) {
    return "The final answer must be JSON, and nothing else, that fits this schema: "
        + type.schema();
  }

  static boolean fits(String answer, AnswerType<?> type) {
    try {
      type.read(jsonIn(answer));
      return true;
    } catch (IllegalArgumentException misfit) {
      return false;
    }
  }

  /** JSON that the type reads. */
  static String fit(Run run, String first, AnswerType<?> type, boolean canAsk) {
    List<Message> messages = new ArrayList<>(List.of(Message.user(run.input())));
    String answer = first;
    for (int attempt = 1; ; attempt++) {
      String json = jsonIn(answer);
      try {
        type.read(json);
        return json;
      } catch (IllegalArgumentException misfit) {
        String fault = "The answer does not fit its type. " + Texts.messageOf(misfit);
        if (!canAsk || attempt >= run.replyAttempts()) {
          throw run.fail(Outcome.Status.UNUSABLE_REPLY, fault, misfit);
        }
        run.note(Event.Note.Kind.CORRECTION, fault);
        messages.addAll(Prompts.correction(answer, Texts.paragraphs(fault, form(type))));
        ChatRequest request = ChatRequest.of(messages).withReplySchemas(List.of(type.schema()));
        answer = ThinkBlocks.strip(run.await(run.startAsk("answer", request)).text());
      }
    }
  }

  private static String jsonIn(String answer) {
    String text = Fences.unwrap(answer.strip());
    return LooseJson.only(text).orElseGet(() -> Json.quote(text));
  }
}
