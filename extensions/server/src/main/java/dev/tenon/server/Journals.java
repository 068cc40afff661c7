package dev.tenon.server;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.Cancellation;
import dev.tenon.tool.ToolContext;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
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
  private final Set<String> working = ConcurrentHashMap.newKeySet();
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

  Outcome start(String id, Task task, Requester requester) {
    Task journalled =
        task.withJournal(ServedJournal.toStart(store.journal(id), id))
            .withApprovalTimeout(approvals.timeout())
            .withLabel(REQUESTER, requester.name());
    return alone(id, () -> agent.run(journalled));
  }

  void forget(String id) {
    try {
      store.delete(id);
    } catch (RuntimeException e) {
      Log.error("The run " + Log.nameOf(id) + " is left for a later sweep", e);
    }
  }

  /** Ends a run that a crash cut off. That holds its calls in doubt, and makes none. */
  void endAfterCrash(String id) {
    Cancellation cancelled = new Cancellation();
    cancelled.cancel();
    takeUp(id, () -> {}, task -> task.withCancellation(cancelled));
  }

  /** Takes a run up for its requester, having first written a decision, if there is one. */
  Outcome resume(StoredRun run, Runnable decide, Runs.Slot slot) {
    // Made first, so that a requester who is no longer known leaves the call undecided.
    ToolContext context = contextOf(run);
    return takeUp(
        run.id(), decide, task -> task.withContext(context).withCancellation(slot.cancellation()));
  }

  /** The run, with changed arguments checked as its requester's calls are. */
  SavedRun withTools(StoredRun run) {
    return run.saved().checkedBy(agent, contextOf(run));
  }

  /** Empty if there is no such run of this agent. */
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
    return saved
        .label(REQUESTER)
        .filter(requester -> saved.agent().equals(agent.name()))
        .map(requester -> new StoredRun(id, requester, saved));
  }

  /** As {@link #find}, for a list, which one damaged journal must not spoil. */
  Optional<StoredRun> findIfReadable(String id) {
    try {
      return find(id);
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

  private Outcome takeUp(String id, Runnable decide, UnaryOperator<Task> again) {
    Outcome outcome =
        alone(
            id,
            () -> {
              decide.run();
              return agent.resume(ServedJournal.toResume(store.journal(id), id), again);
            });
    Failure.log(id, outcome);
    return outcome;
  }

  private Outcome alone(String id, Supplier<Outcome> work) {
    if (!working.add(id)) {
      throw new HttpError(
          409,
          "conflict",
          "Another request has taken the run up, so this request did nothing. Look at the run again.",
          JournalException.Kind.IN_USE.name());
    }
    try {
      return work.get();
    } finally {
      working.remove(id);
    }
  }
}
