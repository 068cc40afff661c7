package dev.tenon.agent.internal.durable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.internal.run.Replay;
import dev.tenon.agent.internal.run.Scope;
import dev.tenon.internal.GrowingList;
import dev.tenon.model.Usage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One loop's steps in its journal, and how far a resumed loop has retraced them. */
final class JournalSteps implements Replay.Steps {
  private final JournalRecorder recorder;
  private final Scope scope;
  private final RecordedLoop past;
  private final Map<String, List<Event>> finished;
  private final Deque<String> toSee = new ArrayDeque<>();
  private final Set<String> toRetrace;
  private List<JsonNode> asides = List.of();

  JournalSteps(JournalRecorder recorder, Scope scope) {
    this.recorder = recorder;
    this.scope = scope;
    this.past = recorder.past().loop(scope.path());
    this.finished = recorder.past().finishedSteps(scope.path());
    this.toRetrace = new LinkedHashSet<>(past.started);
    past.seen.stream().filter(finished::containsKey).forEach(toSee::add);
  }

  @Override
  public boolean areKept() {
    return true;
  }

  @Override
  public List<Event> retrace(String path) {
    toRetrace.remove(path);
    return finished.getOrDefault(path, List.of());
  }

  @Override
  public List<Usage> paid() {
    return recorder.past().paidUnder(scope.path());
  }

  @Override
  public Optional<String> nextSeen() {
    return Optional.ofNullable(toSee.poll());
  }

  @Override
  public boolean hasRetraced() {
    return toSee.isEmpty() && toRetrace.isEmpty();
  }

  @Override
  public Optional<String> missed() {
    return toRetrace.isEmpty() ? Optional.empty() : Optional.of(toRetrace.iterator().next());
  }

  @Override
  public boolean retraceRule(String path) {
    return toRetrace.remove(path);
  }

  @Override
  public Optional<String> found() {
    return Optional.ofNullable(past.found);
  }

  @Override
  public void keepFound(String answer) {
    scope.record(
        () -> recorder.append(Records.of("found", scope.path()).put("text", answer), false));
  }

  @Override
  public Optional<JsonNode> verdicts(String key) {
    return Optional.ofNullable(past.verdicts.get(key));
  }

  @Override
  public void keepVerdicts(String key, JsonNode verdicts) {
    ObjectNode record = Records.of("verdicts", scope.path()).put("key", key).set("list", verdicts);
    scope.record(() -> recorder.append(record, false));
  }

  @Override
  public Optional<JsonNode> cuts(String path) {
    return Optional.ofNullable(past.cuts.get(path));
  }

  /** Of the pages that the model has read, a record has only those that the one before lacks. */
  @Override
  public void keepCuts(String path, JsonNode cuts) {
    scope.record(
        () -> {
          List<JsonNode> all = cuts.path("asides").valueStream().toList();
          int kept = GrowingList.sharedStart(all, asides);
          asides = all;
          ObjectNode record = Records.of("cuts", path).put("run", scope.path()).put("keeps", kept);
          ObjectNode own = record.putObject("cuts").setAll((ObjectNode) cuts);
          own.putArray("asides").addAll(all.subList(kept, all.size()));
          recorder.append(record, false);
        });
  }

  @Override
  public void started(String path) {
    if (!past.started.contains(path)) {
      write("step", path);
    }
  }

  @Override
  public void seen(String path, boolean live) {
    if (live || (finished.containsKey(path) && !past.seen.contains(path))) {
      write("seen", path);
    }
  }

  private void write(String type, String path) {
    scope.record(() -> recorder.append(Records.of(type, path).put("run", scope.path()), false));
  }
}
