package dev.tenon.agent.internal.run;

import dev.tenon.agent.Lookup;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.spi.Stop;
import dev.tenon.agent.spi.Workers;
import dev.tenon.internal.Texts;
import dev.tenon.model.ModelException;
import java.util.Optional;
import java.util.function.Supplier;

/** Makes a run's lookup. What the run did before counts, whatever its agent has become since. */
record LookupCaller(Scope scope, Mailbox mailbox) {
  Optional<String> lookUp(Supplier<String> question) {
    Replay.Steps journal = scope.replay().steps();
    if (journal.found().isPresent() || !journal.hasRetraced()) {
      return journal.found();
    }
    String path = scope.path() + "@lookup";
    boolean hasLookup = lookup().isPresent();
    if (!workers().map(workers -> workers.looksUp(path, hasLookup)).orElse(hasLookup)) {
      return Optional.empty();
    }
    String asked = question.get();
    StartedStep<Optional<String>> step = new StartedStep<>(path);
    mailbox.launch(step, () -> scope.spans().within(scope.path(), () -> find(path, asked)));
    mailbox.awaitBeforeLoop(step);
    step.result().ifPresent(journal::keepFound);
    return step.result();
  }

  private Optional<String> find(String path, String question) {
    try {
      return workers()
          .map(workers -> workers.lookUp(path, question))
          .orElseGet(
              () ->
                  lookup()
                      .map(own -> own.find(question, scope.cancellation(), scope.hooks()::carry)));
    } catch (ModelException e) {
      throw new Stop(Status.MODEL_FAILED, Texts.messageOf(e), e);
    }
  }

  private Optional<Lookup> lookup() {
    return scope.agent().spec().loop().lookup();
  }

  private Optional<Workers> workers() {
    return scope.host().workers(scope);
  }
}
