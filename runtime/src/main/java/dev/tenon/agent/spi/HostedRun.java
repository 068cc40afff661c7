package dev.tenon.agent.spi;

import dev.tenon.agent.Agent;
import dev.tenon.model.Cancellation;
import dev.tenon.tool.Media;
import java.util.List;

/** One agent's run, nested or not, as its {@link Host} sees it. */
public interface HostedRun {
  /** The same for the whole run, and for every attempt at it. */
  String runId();

  String path();

  /** The agents from the outermost to this run's own. */
  List<Agent> agents();

  /** Given when this run stops or ends, for whatever reason. */
  Cancellation cancellation();

  /** The files that the run holds. */
  List<Media> media();

  void throwIfStopped();

  /** Stops the outermost run with all that is nested in it, and gives back the reason to throw. */
  Stop stopAll(Stop reason);
}
