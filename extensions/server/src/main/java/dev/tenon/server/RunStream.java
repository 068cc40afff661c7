package dev.tenon.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Sends one client a run's steps and answer, from the first, until nobody works on the run. */
final class RunStream {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);
  private static final Duration BETWEEN_READS = Duration.ofSeconds(2);

  private final Exchange exchange;
  private final Journals journals;
  private final Runs runs;
  private final RunAccess access;
  private final boolean seesHistory;
  private final String id;
  private ObjectNode json;
  // Empty while the run is live here, since the requests in it hold the files of earlier turns.
  private List<Event> stored;
  private Steps steps;
  private List<Event> sent = List.of();
  private boolean hasText;

  RunStream(StoredRun run, Exchange exchange, Journals journals, Runs runs, RunAccess access) {
    this.id = run.id();
    this.json = access.jsonOf(run, exchange);
    this.stored = run.saved().events();
    this.exchange = exchange;
    this.journals = journals;
    this.runs = runs;
    this.access = access;
    this.seesHistory = access.seesHistory(run, exchange);
    this.steps = Steps.forReader(seesHistory);
  }

  void send() {
    reset();
    for (int reads = 0; json.path("status").asText().equals(RunStatus.RUNNING.word()); ) {
      Optional<LiveRun> live = journals.live(id);
      if (live.isPresent()) {
        stored = List.of();
        follow(live.get());
      } else if (reads++ > 0) {
        // It has not just ended, so another replica has it.
        runs.checkOpen();
        show(stored);
        sendRun();
        LockSupport.parkNanos(BETWEEN_READS.toNanos());
      }
      if (exchange.isAbandoned()) {
        return;
      }
      Optional<StoredRun> now = journals.current(id);
      json = access.jsonAfter(json, now, live.flatMap(LiveRun::outcome), exchange);
      stored = now.map(run -> run.saved().events()).orElse(sent);
    }
    show(stored);
    if (!hasText) {
      write(json.path("value").asText());
    }
    sendRun();
  }

  private void follow(LiveRun live) {
    LiveRun.View before = LiveRun.View.NONE;
    while (!before.ended() && !exchange.isAbandoned()) {
      LiveRun.View view = live.after(before, BETWEEN_LOOKS);
      if (show(view.events()) && before.version() >= 0) {
        before = LiveRun.View.NONE;
        continue;
      }
      List<Event> told = before.progress();
      view.progress().stream().filter(report -> !told.contains(report)).forEach(this::sendStep);
      if (hasText && (view.remarks() != before.remarks() || before.version() < 0)) {
        hasText = false;
        exchange.data(Json.object().put("remark", true));
      }
      write(view.piece());
      if (before.version() < 0) {
        sendRun();
      }
      exchange.keepAlive();
      before = view;
    }
  }

  /** Sends the steps that the client lacks. True if it had to drop those that it had. */
  private boolean show(List<Event> events) {
    boolean differs =
        events.size() < sent.size()
            || !IntStream.range(0, sent.size()).allMatch(i -> isSame(sent.get(i), events.get(i)));
    if (differs) {
      reset();
    }
    events.subList(sent.size(), events.size()).forEach(this::sendStep);
    sent = events;
    return differs;
  }

  /** One may have been read from the journal. */
  private static boolean isSame(Event one, Event other) {
    return one.getClass() == other.getClass()
        && one.path().equals(other.path())
        && one.time().equals(other.time());
  }

  private void reset() {
    steps = Steps.forReader(seesHistory);
    sent = List.of();
    hasText = false;
    exchange.data(Json.object().put("reset", true));
  }

  private void sendStep(Event event) {
    steps
        .forAsker(event)
        .map(
            step ->
                Json.object()
                    .put("parent", step.parent())
                    .<ObjectNode>set("payload", step.payload()))
        .ifPresent(step -> exchange.data(Json.object().set("step", step)));
  }

  private void write(String text) {
    for (int at = 0; at < text.length(); ) {
      int end = Math.min(text.length(), at + Steps.LONGEST_TEXT + 1);
      String piece = Texts.head(text.substring(at, end), Steps.LONGEST_TEXT);
      exchange.data(Json.object().put("piece", piece));
      at += piece.length();
      hasText = true;
    }
  }

  private void sendRun() {
    BigDecimal now = BigDecimal.valueOf(System.currentTimeMillis(), 3);
    exchange.data(Json.object().<ObjectNode>set("run", json).put("now", now));
  }
}
