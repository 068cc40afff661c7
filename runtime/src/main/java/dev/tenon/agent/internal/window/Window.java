package dev.tenon.agent.internal.window;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Observation;
import dev.tenon.internal.GrowingList;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one run has learnt of its model's context, and the cuts that later requests go on from. Only
 * the loop's thread uses it, and a resumed loop builds it again as it retraces its steps.
 */
public final class Window {
  /** A loop may hold several dialogues with its model, each with cuts of its own. */
  private static final int MOST_DIALOGUES = 8;

  /**
   * What is fixed for a run.
   *
   * @param tokens the model's context, or 0 if that is not known
   * @param effects picks the calls that had side effects, and names each by its real tool
   * @param asFirstMeasured gives a request's size as it was when the run first came to this point
   */
  public record Setting(
      int tokens,
      int maxResultChars,
      Predicate<String> isToolName,
      UnaryOperator<List<Observation>> effects,
      IntUnaryOperator asFirstMeasured) {}

  /** A request and the model's count of it. It is measured only if an estimate is needed. */
  record Count(Fitting request, long tokens) {}

  private final Setting setting;
  private final Deque<Fitting> dialogues = new ArrayDeque<>();
  private @Nullable Count count;
  private int refused = Cuts.ALL;
  private int resultsSeen;
  private boolean hasLongResult;

  public Window(Setting setting) {
    this.setting = setting;
  }

  /** Begins a step, from what an earlier attempt at it saved, or else from the step before. */
  public Fitting open(Material material, Optional<JsonNode> saved) {
    for (; resultsSeen < material.results().size(); resultsSeen++) {
      String result = material.results().get(resultsSeen).result().text();
      hasLongResult |= result.length() > setting.maxResultChars();
    }
    Fitting before = dialogues.isEmpty() ? null : earlier(material);
    Cuts cuts = before == null ? new Cuts() : before.cuts().copy();
    cuts.refused = refused;
    return new Fitting(
            setting,
            material,
            saved.isPresent() ? Cuts.of(saved.get()) : cuts,
            count,
            hasLongResult)
        .after(before);
  }

  /** Ends a step, and passes its reply on. */
  public ChatReply close(Fitting step, ChatReply reply) {
    Usage usage = reply.usage();
    step.forgetCount();
    refused = step.cuts().refused;
    if (usage.inputTokens() > 0) {
      count = new Count(step, usage.inputTokens());
    }
    if (step.isCut()) {
      dialogues.remove(earlier(step.material()));
      dialogues.addFirst(step);
      if (dialogues.size() > MOST_DIALOGUES) {
        dialogues.removeLast();
      }
    }
    return reply;
  }

  /** A loop may end each request with a reminder that it does not keep. */
  private @Nullable Fitting earlier(Material material) {
    List<Message> now = fromTask(material);
    for (Fitting step : dialogues) {
      List<Message> then = fromTask(step.material());
      int folded = step.cuts().folded - step.cuts().foldedAsides;
      if (GrowingList.sharedStart(now, then) >= Math.max(folded, then.size() - 1)) {
        return step;
      }
    }
    return null;
  }

  private static List<Message> fromTask(Material material) {
    List<Message> messages = material.whole().messages();
    return messages.subList(material.taskIndex(), messages.size());
  }
}
