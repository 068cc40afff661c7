package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What the caller hands to tools past the model: values by type, such as a tenant, and approvals. A
 * tool gets it by declaring a parameter of this type. It is immutable.
 */
public final class ToolContext {
  private static final ToolContext EMPTY =
      new ToolContext(Map.of(), Set.of(), "", "", CallSupervisor.NONE);

  private record Files(List<Media> all) {}

  private record Receivers(Consumer<Progress> all) {}

  private final Map<Class<?>, Object> values;

  private final Set<ToolCall> approvals;
  private final String callId;
  private final String key;
  private final CallSupervisor supervisor;

  private ToolContext(
      Map<Class<?>, Object> values,
      Set<ToolCall> approvals,
      String callId,
      String key,
      CallSupervisor supervisor) {
    this.values = values;
    this.approvals = approvals;

    this.callId = callId;
    this.key = key;
    this.supervisor = supervisor;
  }

  /** A context that holds nothing. */
  public static ToolContext empty() {
    return EMPTY;
  }

  /** A context that holds one value. */
  public static <T> ToolContext of(Class<T> type, T value) {
    return EMPTY.with(type, value);
  }

  /** This context with a value under exactly this type, in place of any earlier one. */
  public <T> ToolContext with(Class<T> type, T value) {
    Map<Class<?>, Object> more = new HashMap<>(values);
    more.put(type, requireNonNull(value));
    return new ToolContext(more, approvals, callId, key, supervisor);
  }

  /**
   * This context with an approval of one tool for these arguments, character for character. A run
   * spends it on one call. Outside a run nothing counts its uses, so it lets every such call with
   * this context through.
   */
  public ToolContext withApproval(String tool, String arguments) {
    Set<ToolCall> more = new HashSet<>(approvals);
    more.add(ToolCall.of(tool, arguments));
    return new ToolContext(values, Set.copyOf(more), callId, key, supervisor);
  }

  /** This context with the files that arguments may refer to. A run puts its own in their place. */
  public ToolContext withMedia(List<Media> files) {
    return with(Files.class, new Files(List.copyOf(files)));
  }

  /** The files that arguments may refer to. */
  public List<Media> media() {
    return supervisor.media().or(() -> find(Files.class).map(Files::all)).orElse(List.of());
  }

  /** The file that an argument stands for. If there is none, it throws words for a model. */
  Media file(String argument) {
    if (argument.startsWith("data:") && supervisor.media().isEmpty()) {
      return Media.ofDataUrl(argument);
    }
    List<Media> held = media();
    for (Media file : held) {
      if (file.reference().equals(argument.strip())) {
        return file;
      }
    }
    // The others are not listed: a loop may be keeping some of them from its model.
    throw new IllegalArgumentException(
        "expected the whole reference of a file that was attached or that a tool gave"
            + (supervisor.media().isEmpty() ? ", or a data: URL" : "")
            + ", but got "
            + Json.quote(Texts.shorten(argument, 140))
            + ". No path or address is opened.");
  }

  /** This context with no approval. */
  public ToolContext withoutApprovals() {
    return new ToolContext(values, Set.of(), callId, key, supervisor);
  }

  /** This context for the call with the given id. */
  public ToolContext withCallId(String callId) {
    return new ToolContext(values, approvals, requireNonNull(callId), key, supervisor);
  }

  /** This context for a call with the given {@link #idempotencyKey}. */
  public ToolContext withIdempotencyKey(String key) {
    return new ToolContext(values, approvals, callId, requireNonNull(key), supervisor);
  }

  /** This context for a call that a run makes. Programs do not call this. */
  public ToolContext withSupervisor(CallSupervisor other) {
    return new ToolContext(values, approvals, callId, key, requireNonNull(other));
  }

  /**
   * This context with one more receiver of {@link #progress}. It gets every report, however many,
   * on the thread that makes it.
   */
  public ToolContext withProgress(Consumer<Progress> receiver) {
    requireNonNull(receiver);
    return with(
        Receivers.class,
        new Receivers(find(Receivers.class).map(r -> r.all.andThen(receiver)).orElse(receiver)));
  }

  /**
   * Tells the run's listeners what the call is doing. Any thread may report, as often as it likes,
   * until the call ends. Outside a run only a {@linkplain #withProgress receiver} hears of it.
   */
  public void progress(String message) {
    report(new Progress(OptionalDouble.empty(), OptionalDouble.empty(), message));
  }

  /** As {@link #progress(String)}, with how much is done. The total is 0 if it is not known. */
  public void progress(double done, double total, String message) {
    report(Progress.of(done, total, message));
  }

  private void report(Progress report) {
    supervisor.progress(report);
    find(Receivers.class).ifPresent(receivers -> receivers.all.accept(report));
  }

  /** The value held under exactly this type. */
  public <T> Optional<T> find(Class<T> type) {
    return Optional.ofNullable(type.cast(values.get(type)));
  }

  /** The id of the call that is running, or the empty string where the caller gave none. */
  public String callId() {
    return callId;
  }

  /**
   * A key that is the same for every attempt at this call, also after a resume, and for no other
   * call. Pass it to a service that drops repeats. It is empty outside a run, unless the caller
   * gave one.
   */
  public String idempotencyKey() {
    return key;
  }

  /** Asks the user for free text. See {@link #ask(Question)}. */
  public Answer ask(String question) {
    return ask(Question.of(question));
  }

  /**
   * Asks the user, through this context's {@link Asker} if it has one. Otherwise the call ends
   * here. A run with a journal then waits for the answer, and makes the call again from its start,
   * in which this returns. So it pauses only for a tool that is read-only or idempotent, or for a
   * question that comes {@link Question#beforeAnyEffect}.
   *
   * @throws Question.Unanswered to end the call. Let it pass.
   */
  public Answer ask(Question question) {
    return supervisor.ask(
        question,
        () ->
            question.check(
                find(Asker.class)
                    .orElseThrow(() -> new Question.Unanswered(question))
                    .ask(question)));
  }

  /** The questions that this call of a run has had answered so far, the oldest first. */
  public List<Question.Answered> answers() {
    return supervisor.answers();
  }

  /** The approved calls: each a tool and its exact arguments, with no id. */
  public Set<ToolCall> approvals() {
    return approvals;
  }

  /** How the run that makes this call follows it. Programs do not call this. */
  public CallSupervisor supervisor() {
    return supervisor;
  }

  /** Whether the call may run. In a run, asking uses up an approval that its caller gave. */
  boolean approves(String tool, String arguments) {
    ToolCall call = ToolCall.of(tool, arguments);
    return approvals.contains(call) && supervisor.spendApproval(call);
  }
}
