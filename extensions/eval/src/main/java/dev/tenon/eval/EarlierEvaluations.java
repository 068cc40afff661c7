package dev.tenon.eval;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The evaluations that an output folder has held. The one last worked on is in the folder itself,
 * and the others are in {@code earlier/1}, {@code earlier/2} and so on, each a folder like it.
 */
final class EarlierEvaluations {
  private final OutputFolder top;
  private final Path shelf;
  private final Setup setup;
  private final Consumer<String> warn;

  /** How well a journal fits the command that wants to resume it. The best is first. */
  private enum Fit {
    SAME_SETUP,
    SAME_FILES_AND_AGENT,
    SAME_FILES,
    SAME_DATASET,
    SOME_QUESTIONS,
    NONE
  }

  EarlierEvaluations(OutputFolder top, Setup setup, Consumer<String> warn) {
    this.top = top;
    this.shelf = top.path().resolve("earlier");
    this.setup = setup;
    this.warn = warn;
  }

  /** Empties the folder for another evaluation. */
  void setAside() throws IOException {
    keep(top.ownFiles(), "evaluation");
  }

  /** Keeps the answers and scores that are about to be replaced. The journal stays. */
  void setAsideResults() throws IOException {
    keep(top.results(), "output");
  }

  /** Leaves in the folder the evaluation that was found, or none. */
  void bringBack(Optional<Path> found) throws IOException {
    if (found.equals(Optional.of(top.path()))) {
      return;
    }
    if (found.isEmpty()) {
      setAside();
      return;
    }
    try (OutputFolder earlier = new OutputFolder(found.get(), setup.dataset(), warn)) {
      setAside();
      top.takeOver(earlier);
    }
    warn.accept("The evaluation in " + found.get() + " is resumed, in " + top.path() + ".");
    // It stays if the user has put something there.
    boolean unused = found.get().toFile().delete();
  }

  /** The folder of the evaluation that these rows go on with. */
  Optional<Path> find(List<Row> rows) throws IOException {
    List<Path> newestFirst = new ArrayList<>(List.of(top.path()));
    numbers().forEach(number -> newestFirst.add(shelf.resolve(number.toString())));
    for (Path folder : newestFirst) {
      if (OutputFolder.hasAnswersIn(folder, setup.dataset())) {
        return Optional.of(folder);
      }
    }
    Set<String> questions = rows.stream().map(Row::question).collect(toSet());
    Path found = null;
    Fit best = Fit.NONE;
    for (int i = 0; i < newestFirst.size() && best != Fit.SAME_SETUP; i++) {
      Fit fit = fitOf(Journal.read(newestFirst.get(i)), questions);
      if (fit.compareTo(best) < 0) {
        best = fit;
        found = newestFirst.get(i);
      }
    }
    return Optional.ofNullable(found);
  }

  private Fit fitOf(Journal.Contents journal, Set<String> questions) {
    if (journal.setups().contains(setup.digest())) {
      return Fit.SAME_SETUP;
    } else if (journal.setups().contains(setup.files())) {
      return journal.setups().contains(setup.agent()) ? Fit.SAME_FILES_AND_AGENT : Fit.SAME_FILES;
    } else if (journal.datasets().contains(setup.dataset().toString())) {
      return Fit.SAME_DATASET;
    }
    // Format 1 may have been stopped during its first rows, and then does not say what they were.
    return (journal.format() == 1 && journal.attempts().isEmpty())
            || journal.attempts().keySet().stream()
                .map(Journal.Key::question)
                .anyMatch(questions::contains)
        ? Fit.SOME_QUESTIONS
        : Fit.NONE;
  }

  private void keep(List<Path> files, String what) throws IOException {
    if (!files.isEmpty()) {
      int next = numbers().stream().findFirst().orElse(0) + 1;
      Path kept = OwnerOnly.createFolder(shelf.resolve(Integer.toString(next)));
      top.moveOut(files, kept);
      warn.accept("The earlier " + what + " in " + top.path() + " is kept in " + kept + ".");
    }
  }

  /** The highest first. */
  private List<Integer> numbers() throws IOException {
    if (!Files.isDirectory(shelf)) {
      return List.of();
    }
    try (Stream<Path> folders = Files.list(shelf)) {
      return folders
          .map(folder -> String.valueOf(folder.getFileName()))
          .filter(name -> name.matches("[1-9]\\d{0,8}"))
          .map(Integer::valueOf)
          .sorted(Comparator.reverseOrder())
          .toList();
    }
  }
}
