package dev.tenon.eval;

import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Gets the answers of one evaluation: takes those that it has, and asks the rest. */
final class Asking {
  private final Settings settings;
  private final Setup setup;
  private final List<Row> rows;
  private final OutputFolder folder;
  private final EarlierEvaluations earlier;

  /** All items, and those among them that were not asked again for fear of their effects. */
  record Answers(List<Item> items, List<Item> leftOut) {}

  Asking(Settings settings, Setup setup, List<Row> rows, OutputFolder folder) {
    this.settings = settings;
    this.setup = setup;
    this.rows = rows;
    this.folder = folder;
    this.earlier = new EarlierEvaluations(folder, setup, settings.warn);
  }

  Answers run() throws IOException, InterruptedException {
    Journal.Contents past = prepareFolder();
    // An evaluation that set out to replace a dataset's answers goes on doing so when resumed.
    boolean takesGiven =
        settings.scoreOnly
            || (settings.resume && !past.askedAfresh().equals(setup.dataset().toString()));
    KnownRows known = new KnownRows(rows, past.attempts(), takesGiven);
    List<Row> leftOut = new ArrayList<>();
    if (!settings.scoreOnly) {
      try (Journal journal = new Journal(folder.path())) {
        if (past.format() == 1) {
          recordUnderWay(past, known, journal);
        }
        journal.begin(setup, settings.resume);
        List<Row> open = new ArrayList<>();
        rows.stream()
            .filter(known::isOpen)
            .forEach(row -> (mustBeLeftOut(row, known) ? leftOut : open).add(row));
        leftOut.forEach(row -> warnOfLeavingOut(row, known));
        askAll(open, known, journal);
      }
    }
    if (known.hasSpareAnswers()) {
      earlier.setAsideResults();
    }
    return new Answers(itemsOf(rows, known), itemsOf(leftOut, known));
  }

  /** Leaves in the folder only the evaluation to go on with, and gives its journal. */
  private Journal.Contents prepareFolder() throws IOException {
    if (!settings.resume) {
      boolean rescoresThisOne =
          settings.scoreOnly && OutputFolder.hasAnswersIn(folder.path(), setup.dataset());
      if (!rescoresThisOne) {
        earlier.setAside();
      }
      return Journal.Contents.NONE;
    }
    Optional<Path> found = earlier.find(rows);
    Journal.Contents past = found.isPresent() ? Journal.read(found.get()) : Journal.Contents.NONE;
    if (!settings.scoreOnly && !past.answeredBy().stream().allMatch(setup.agent()::equals)) {
      refuseToMix(found.orElseThrow());
    }
    earlier.bringBack(found);
    return past;
  }

  private void refuseToMix(Path evaluation) {
    String trouble =
        "The evaluation in " + evaluation + " has answers of another config, model or endpoint";
    if (!settings.mixAnswers) {
      throw new IllegalArgumentException(
          trouble
              + ", which would be scored as this one's. To measure this one, leave out --resume."
              + " If the change does not bear on the answers, add --mix_answers.");
    }
    settings.warn.accept(trouble + ". They are kept, and scored with the new ones.");
  }

  private void recordUnderWay(Journal.Contents past, KnownRows known, Journal journal)
      throws IOException {
    List<Row> recordedOrOpen =
        rows.stream()
            .filter(row -> known.isOpen(row) || past.attempts().containsKey(Journal.Key.of(row)))
            .toList();
    for (Row row :
        FirstFormat.underWay(recordedOrOpen, past, folder.path(), settings.concurrency)) {
      known.put(row, Attempt.cutOff(FirstFormat.UNRECORDED));
      journal.addEffects(row, FirstFormat.UNRECORDED);
    }
  }

  private boolean mustBeLeftOut(Row row, KnownRows known) {
    return !settings.repeatEffects
        && !known.effectsOf(row).isEmpty()
        && settings.answerer.mayHaveEffects();
  }

  private void warnOfLeavingOut(Row row, KnownRows known) {
    settings.warn.accept(
        "Row %s is left out, since its last run may have had an effect: %s. To ask it anyway, add --repeat_effects."
            .formatted(row.id().asText(), Names.list(known.effectsOf(row))));
  }

  private void askAll(List<Row> open, KnownRows known, Journal journal)
      throws InterruptedException {
    if (!open.isEmpty()) {
      settings.answerer.prepare(settings.warn);
    }
    try (Progress progress = settings.progress.apply("Running", open.size())) {
      Consumer<Item> keep =
          item -> {
            journal.add(item.row(), item.attempt());
            progress.advance(item.isAnswered() || item.isDeclined());
          };
      Batch.map(open, settings.concurrency, row -> ask(row, journal), keep)
          .forEach(item -> known.put(item.row(), item.attempt()));
    }
  }

  private Item ask(Row row, Journal journal) throws InterruptedException {
    Effects effects = new Effects(begun -> journal.addEffects(row, begun));
    long start = System.nanoTime();
    Attempt attempt;
    try {
      attempt = settings.answerer.ask(row.question(), effects);
    } catch (RuntimeException | AssertionError | StackOverflowError | LinkageError e) {
      attempt = Attempt.failed("The run broke: " + Disclosure.of(e, "A run"), List.of());
    }
    return new Item(row, attempt.ended(System.nanoTime() - start, effects.end()));
  }

  private List<Item> itemsOf(List<Row> some, KnownRows known) {
    return some.stream()
        .map(row -> new Item(row, settings.resultPath.apply(known.of(row).orElseThrow())))
        .toList();
  }
}
