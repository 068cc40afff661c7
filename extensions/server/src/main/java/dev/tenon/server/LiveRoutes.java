package dev.tenon.server;

import dev.tenon.agent.Event;
import dev.tenon.agent.SavedRun;
import dev.tenon.tool.Media;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The routes that follow a run, stop it and give its texts and files. */
final class LiveRoutes {
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(10);

  private final Settings settings;
  private final Journals journals;
  private final Runs runs;
  private final RunAccess access;

  LiveRoutes(Settings settings, Journals journals, Runs runs, RunAccess access) {
    this.settings = settings;
    this.journals = journals;
    this.runs = runs;
    this.access = access;
  }

  void events(String id, Exchange exchange) {
    Runs.Slot place = runs.admitListener();
    try {
      new RunStream(access.find(id, exchange), exchange, journals, runs, access).send();
      exchange.endStream();
    } finally {
      place.close();
    }
  }

  /** A run that has ended meanwhile is left as it is. */
  void stop(String id, Exchange exchange) {
    exchange.body(settings.bodyLimits().withoutMedia());
    StoredRun run = access.find(id, exchange);
    Optional<LiveRun> live = journals.live(id);
    if (live.isPresent()) {
      live.get().stop();
      live.get().awaitEnd(TIME_TO_STOP);
    }
    Optional<StoredRun> now = journals.current(id);
    if (live.isEmpty() && now.filter(StoredRun::running).isPresent()) {
      throw new HttpError(
          409, "conflict", "Another server works on the run, and only that one can stop it.");
    }
    exchange.send(access.jsonAfter(run.toJson(), now, live.flatMap(LiveRun::outcome), exchange));
  }

  void text(String id, Exchange exchange) {
    StoredRun run = access.find(id, exchange);
    StepTexts texts =
        new StepTexts(access.seesHistory(run, exchange), access.seesPrompts(exchange));
    texts.send(run.saved().events(), exchange);
  }

  void media(String id, Exchange exchange) {
    String reference =
        exchange
            .query("reference")
            .orElseThrow(() -> HttpError.invalid("Give the file's reference as ?reference=."));
    Media file =
        filesOf(access.find(id, exchange).saved()).stream()
            .filter(one -> one.reference().equals(reference))
            .findFirst()
            .orElseThrow(() -> new HttpError(404, "not_found", "The run has no such file."));
    exchange.header("Content-Disposition", "attachment");
    exchange.send(file.mediaType(), file.bytes());
  }

  /** Without the files of earlier turns, and of steps whose texts a guardrail withholds. */
  private static List<Media> filesOf(SavedRun run) {
    List<Media> files = new ArrayList<>(run.media());
    run.outcome().ifPresent(outcome -> files.addAll(outcome.media()));
    Steps steps = new Steps();
    for (Event event : run.events()) {
      if (steps.forAsker(event).filter(step -> step.metadata().has("media")).isPresent()
          && event instanceof Event.ToolEnded end) {
        files.addAll(end.result().media());
      }
    }
    return files;
  }
}
