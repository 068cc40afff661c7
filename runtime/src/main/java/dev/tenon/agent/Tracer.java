package dev.tenon.agent;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows runs and their steps as they happen, on their own threads, which a {@link Listener}
 * cannot do. Its methods must be quick, since the run waits for them. What {@link #start} and a
 * span throw is logged. As a carrier, it takes the current span to other threads.
 */
public interface Tracer extends ThreadCarrier {
  /** A run, model call or tool call begins, on the thread that will do its work. */
  Span start(Start start);

  /** A run or step that is under way. */
  interface Span {
    /** Makes this the current span of this thread, which later runs the result to undo that. */
    Runnable enter();

    /** The loop said something about this run or step. */
    default void note(Event.Note note) {}

    /** The tool of this call said how far it has come. */
    default void progress(Event.ToolProgress report) {}

    /** Called exactly once, on any thread, before the outermost run returns. */
    void end(Event.Ended ended);
  }

  /** What is known as a run or step begins. */
  final class Start {
    private final Event event;
    private final @Nullable Span parent;
    private final String runId;
    private final @Nullable String conversation;
    private final boolean resumed;

    /** A start with all its parts. Runs make these, and so may a test. */
    public Start(
        Event event,
        @Nullable Span parent,
        String runId,
        @Nullable String conversation,
        boolean resumed) {
      this.event = event;
      this.parent = parent;
      this.runId = runId;
      this.conversation = conversation;
      this.resumed = resumed;
    }

    /** An {@link Event.RunStarted}, {@link Event.ModelStarted} or {@link Event.ToolStarted}. */
    public Event event() {
      return event;
    }

    /** This tracer's span of the run or tool call that this is a part of. */
    public Optional<Span> parent() {
      return Optional.ofNullable(parent);
    }

    /** The same for the whole run, and for every attempt at it. */
    public String runId() {
      return runId;
    }

    /** The id of the stored conversation that the run is a turn of. */
    public Optional<String> conversation() {
      return Optional.ofNullable(conversation);
    }

    /** Whether the run was taken up from its journal. Steps that had ended get no new span. */
    public boolean isResumed() {
      return resumed;
    }
  }
}
