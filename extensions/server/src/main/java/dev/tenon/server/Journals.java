package dev.tenon.server;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.internal.Labels;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import dev.tenon.model.Cancellation;
import dev.tenon.tool.ToolContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** This server's runs in a store, which may hold those of other agents and programs too. */
final class Journals {
  private static final String REQUESTER = "tenon.requester";
  private static final Pattern ID = Pattern.compile("[0-9a-f-]{36}");

  private final Agent agent;
  private final Approvals approvals;
  private final JournalStore store;
  private final Map<String, LiveRun> working = new ConcurrentHashMap<>();
  private final TurnIndex index = new TurnIndex();
  // While a journal is being read, it takes several times its size.
  private final Semaphore readers = new Semaphore(2, /* fair= */ true);

  Journals(Agent agent, Approvals approvals) {
    this.agent = agent;
    this.approvals = approvals;
    this.store = approvals.store();
  }

  Approvals approvals() {
    return approvals;
  }

  TurnIndex index() {
    return index;
  }

  /** The id cannot be guessed, since where no users are known, whoever has it may read the run. */
  static String newId() {
    return UUID.randomUUID().toString();
  }

  /** Throws unless a journal can be made. It leaves none behind. */
  void requireWritable() {
    String id = newId();
    try {
      store.journal(id).open().close();
      store.delete(id);
    } catch (JournalException e) {
      throw new JournalException(
          e.kind(),
          "The server cannot start, since it cannot save runs in " + store + ". " + e.getMessage(),
          e);
    }
  }

  /** A run that its client waits for. It streams its answer only if that client asks. */
  Outcome start(String id, Task task, Requester requester, Runs.Slot slot) {
    LiveRun live = tryHold(id, slot).orElseThrow();
    Task journalled =
        labelled(task.answerStream().isPresent() ? live.streaming(task) : task, requester)
            .withJournal(ServedJournal.optional(store.journal(id), id));
    return live.run(() -> agent.run(live.watching(journalled)));
  }

  Outcome startTurn(Turn turn, Task task, Requester requester, LiveRun live) {
    String id = turn.runId();
    Task journalled =
        new EarlierTurns(turn, this)
            .join(turn.label(labelled(task, requester)))
            .withLabel(Labels.LOGGED_AS, Log.nameOf(id))
            .withContext(requester.context())
            // A key that is used again after a deletion gives the same ids to other runs.
            .withLabel(Labels.HOLD_PREFIX, newId().substring(0, 8) + "-")
            .withJournal(ServedJournal.required(store.journal(id), id));
    Outcome outcome = agent.run(live.watching(live.streaming(journalled)));
    Failure.log(id, outcome);
    findIfReadable(id);
    return outcome;
  }

  /** The run, if this server works on it. */
  Optional<LiveRun> live(String id) {
    return Optional.ofNullable(working.get(id));
  }

  /** Takes hold of a run that is about to start, unless another request has. */
  Optional<LiveRun> tryHold(String id, Runs.Slot slot) {
    return tryHold(id, slot.cancellation(), List.of(), slot::vacate);
  }

  /** Keeps a run from starting. */
  Optional<LiveRun> tryHold(String id) {
    return tryHold(id, new Cancellation(), List.of(), () -> {});
  }

  void forget(String id) {
    try {
      store.delete(id);
    } catch (RuntimeException e) {
      Log.error("The run " + Log.nameOf(id) + " is left for a later sweep", e);
    }
  }

  /** Ends a run that a crash cut off. That holds its calls in doubt, and makes none. */
  void endAfterCrash(StoredRun run) {
    Cancellation cancelled = new Cancellation();
    cancelled.cancel();
    LiveRun live = hold(run, cancelled, () -> {});
    live.run(() -> takeUp(run, live::watching));
  }

  /** The work that is left of a run, and the hold on it, which doing the work gives up. */
  record Resumption(LiveRun live, Supplier<Outcome> work) {
    Outcome run() {
      return live.run(work);
    }
  }

  /** Takes hold of a run for its requester, and writes a decision, if there is one. */
  Resumption resume(StoredRun run, Runnable decide, Runs.Slot slot) {
    // Made first, so that a requester who is no longer known leaves the call undecided.
    ToolContext context = contextOf(run);
    LiveRun live = hold(run, slot.cancellation(), slot::vacate);
    try {
      if (isSuperseded(run)) {
        throw new HttpError(
            409,
            "superseded",
            "The conversation has gone on since this turn, and may have done what it left undone. So it cannot be resumed.");
      }
      decide.run();
    } catch (RuntimeException | Error e) {
      live.close();
      throw e;
    }
    return new Resumption(
        live, () -> takeUp(run, task -> live.watching(live.streaming(task)).withContext(context)));
  }

  boolean canResume(StoredRun run) {
    return approvals.pauses()
        && run.saved().outcome().filter(end -> end.status().isFinal()).isEmpty()
        && !isSuperseded(run);
  }

  /** Whether the run is a turn, and another has followed it. */
  boolean isSuperseded(StoredRun run) {
    return run.turn()
        .filter(
            turn ->
                index.lastNumber(turn.conversation()) > turn.number()
                    || working.containsKey(turn.nextRunId())
                    || mayExist(turn.nextRunId()))
        .isPresent();
  }

  private boolean mayExist(String id) {
    try {
      return find(id).isPresent();
    } catch (JournalException unreadable) {
      return true;
    }
  }

  /** As {@link #find}, and tells whether anyone works on the run. */
  Optional<StoredRun> current(String id) {
    boolean wasLive = working.containsKey(id);
    Optional<StoredRun> run = find(id);
    boolean unfinished = run.filter(it -> it.status() == RunStatus.UNFINISHED).isPresent();
    if (working.containsKey(id) || (unfinished && isHeldElsewhere(id))) {
      return run.map(StoredRun::asRunning);
    }
    // Nobody has it now, which may be because it has ended since it was read.
    return wasLive || unfinished
        ? find(id).map(again -> working.containsKey(id) ? again.asRunning() : again)
        : run;
  }

  /** A run that has work to do, and is not abandoned, is in the hands of another replica. */
  private boolean isHeldElsewhere(String id) {
    return !store.abandoned().contains(id) && store.list(RunState.ACTIVE).contains(id);
  }

  /** The run, with changed arguments checked as its requester's calls are. */
  SavedRun withTools(StoredRun run) {
    return run.saved().checkedBy(agent, contextOf(run));
  }

  /** Empty if there is no such run of this agent. Reading a turn brings the index up to date. */
  Optional<StoredRun> find(String id) {
    if (!ID.matcher(id).matches()) {
      return Optional.empty();
    }
    SavedRun saved;
    readers.acquireUninterruptibly();
    try {
      saved = SavedRun.read(store.journal(id));
    } catch (JournalException e) {
      if (e.kind() == JournalException.Kind.NO_SUCH_RUN) {
        return Optional.empty();
      }
      throw e;
    } finally {
      readers.release();
    }
    Optional<StoredRun> found =
        saved
            .label(REQUESTER)
            .filter(requester -> saved.agent().equals(agent.name()))
            .map(requester -> new StoredRun(id, requester, saved, /* running= */ false));
    found.ifPresent(run -> run.turn().ifPresent(turn -> index.note(TurnIndex.Entry.of(turn, run))));
    return found;
  }

  Optional<StoredRun> findIfReadable(String id) {
    return ifReadable(id, this::find);
  }

  Optional<StoredRun> currentIfReadable(String id) {
    return ifReadable(id, this::current);
  }

  /** For a list, which one damaged journal must not spoil. */
  private static Optional<StoredRun> ifReadable(
      String id, Function<String, Optional<StoredRun>> read) {
    try {
      return read.apply(id);
    } catch (JournalException e) {
      Log.warn("The run " + Log.nameOf(id) + " cannot be read. " + Texts.messageOf(e));
      return Optional.empty();
    }
  }

  /** Whether the context of the run's requester can still be made. */
  boolean knowsRequester(StoredRun run) {
    try {
      contextOf(run);
      return true;
    } catch (HttpError refused) {
      return false;
    }
  }

  private ToolContext contextOf(StoredRun run) {
    try {
      return approvals.context().apply(run.requester());
    } catch (IllegalArgumentException e) {
      throw new HttpError(
          409,
          "unknown_requester",
          "The run cannot go on for its requester, so nothing was decided. " + Texts.messageOf(e));
    }
  }

  private Task labelled(Task task, Requester requester) {
    Task named = task.withLabel(REQUESTER, requester.name());
    return approvals.pauses()
        ? named.withApprovalTimeout(approvals.timeout())
        : named.withLabel(Labels.NEVER_RESUMED, "true");
  }

  private Outcome takeUp(StoredRun run, UnaryOperator<Task> again) {
    String id = run.id();
    Turn turn = run.turn().orElse(null);
    Outcome outcome =
        agent.resume(
            ServedJournal.required(store.journal(id), id),
            task -> again.apply(turn == null ? task : new EarlierTurns(turn, this).join(task)));
    Failure.log(id, outcome);
    if (turn != null) {
      findIfReadable(id);
    }
    return outcome;
  }

  private LiveRun hold(StoredRun run, Cancellation signal, Runnable vacate) {
    return tryHold(run.id(), signal, run.saved().events(), vacate)
        .orElseThrow(
            () ->
                new HttpError(
                    409,
                    "conflict",
                    "Another request has taken the run up, so this request did nothing. Look at the run again.",
                    JournalException.Kind.IN_USE.name()));
  }

  private Optional<LiveRun> tryHold(
      String id, Cancellation signal, List<Event> past, Runnable vacate) {
    LiveRun live =
        new LiveRun(
            signal,
            past,
            () -> {
              vacate.run();
              working.remove(id);
            });
    return working.putIfAbsent(id, live) == null ? Optional.of(live) : Optional.empty();
  }
}
