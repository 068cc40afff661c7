package dev.tenon.agent.internal.run;

import dev.tenon.agent.AnswerFilter;
import dev.tenon.agent.AnswerType;
import dev.tenon.agent.Observation;
import dev.tenon.agent.Run;
import dev.tenon.agent.Task;
import dev.tenon.internal.Sources;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one loop gives its user: the answer, fitted to its type, guarded and streamed, and the
 * messages that its turn is to remember. Only the loop's thread uses it.
 */
final class Answering {
  private final Run run;
  private final Task task;
  private final Scope scope;
  private final Mailbox mailbox;

  /** That of the run which handed over to this one, and whose answer this one's is. */
  private final @Nullable Answering above;

  private final @Nullable AnswerStream stream;
  private final AnswerGuard guard;
  private List<Message> remembered = List.of();
  private List<Message> rememberedByEarlierAgents = List.of();
  private @Nullable List<String> sources;

  Answering(Run run, Task task, Placement place, Scope scope, Mailbox mailbox) {
    ActiveRun speaker = place.speaker();
    this.run = run;
    this.task = task;
    this.scope = scope;
    this.mailbox = mailbox;
    this.above = speaker == null ? null : speaker.answering();
    this.stream = above != null ? above.stream : AnswerStream.of(task, scope, mailbox);
    this.guard = new AnswerGuard(run, new Guard(scope, task.context()), place, this::fit);
  }

  /** Asks for a reply that may be the answer, and streams that if nothing is to check it first. */
  ChatReply ask(AnswerFilter filter, Function<@Nullable TextWatcher, ChatReply> ask) {
    if (stream == null || task.answerType().isPresent() || scope.guardsAnswer()) {
      return ask.apply(null);
    }
    ChatReply reply = stream.through(filter, ask);
    if (above == null) {
      stream.deliver();
    }
    return reply;
  }

  Optional<String> objection(String answer) {
    return guard.objection(answer);
  }

  /** The answer holds no untrusted text but the task's and that of these sources. */
  void mark(Collection<String> ofAnswer) {
    sources = Sources.union(task.untrustedSources(), ofAnswer);
  }

  void remember(List<Message> own) {
    List<Message> messages =
        Stream.concat(rememberedByEarlierAgents.stream(), own.stream()).toList();
    remembered = messages;
    Answering speaker = above;
    if (speaker != null) {
      if (speaker.hasConversation()) {
        scope.replay().turn().remember(messages);
      }
      speaker.mailbox.execute(() -> speaker.remember(messages));
    }
  }

  List<Message> remembered() {
    return remembered;
  }

  /** The next agent adds to what the turn remembers, and its answer may owe anything to it. */
  void beforeNextAgent() {
    rememberedByEarlierAgents = remembered;
    sources = null;
  }

  /** The answer as the user gets it. A model that must write another is shown these results. */
  String deliver(String given, List<Observation> results) {
    scope.throwIfStopped();
    String answer = guard.pass(given, results);
    mailbox.steps().requireRetraced();
    forgetUnchecked();
    if (stream != null && above == null) {
      stream.finish(answer);
    }
    if (sources != null) {
      scope.setUntrustedSources(sources);
    }
    return answer;
  }

  /** What stands for the answer of a run that leaves its turn to one above it. */
  String leave() {
    forgetUnchecked();
    return "Handed off to " + scope.holder() + ".";
  }

  private void forgetUnchecked() {
    if (scope.guardsAnswer()) {
      rememberedByEarlierAgents = List.of();
      remember(guard.toStore(remembered));
      sources = guard.hasIntervened() ? null : sources;
    }
  }

  private String fit(String answer) {
    AnswerType<?> type = task.answerType().orElse(null);
    boolean canAsk = scope.agent().spec().model() != null;
    return type != null && (canAsk || above == null)
        ? TypedAnswer.fit(run, answer, type, canAsk)
        : answer;
  }

  private boolean hasConversation() {
    return task.conversation().isPresent() || (above != null && above.hasConversation());
  }
}
