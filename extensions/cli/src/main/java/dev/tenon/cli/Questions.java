package dev.tenon.cli;

import dev.tenon.agent.Hold;
import dev.tenon.cli.Verdict.Kind;
import dev.tenon.internal.Texts;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Asks the person at the terminal about a waiting call. */
record Questions(Terminal terminal) {
  // Runs that work side by side share one person.
  static final Object TURN = new Object();

  /** Empty if they leave it for later. */
  Optional<Verdict> ask(Hold hold) throws IOException {
    synchronized (TURN) {
      terminal.err().println("\n" + describe(hold));
      Optional<Kind> kind =
          hold.reason() == Hold.Reason.APPROVAL
              ? choose(
                  "Run it? [y]es, [n]o, [e]dit, [l]ater: ",
                  Map.of("yes", Kind.APPROVE, "no", Kind.DENY, "edit", Kind.EDIT))
              : choose(
                  "Check first. [c]onfirm that it happened, [r]un it again, [d]eny it, [l]ater: ",
                  Map.of("confirm", Kind.CONFIRM, "run", Kind.RUN_AGAIN, "deny", Kind.DENY));
      return kind.isEmpty() ? Optional.empty() : complete(kind.get());
    }
  }

  static String describe(Hold hold) {
    String state =
        switch (hold.reason()) {
          case APPROVAL -> "this call needs approval";
          case EFFECT_UNKNOWN ->
              "this call began and has no result, so it may or may not have had its effect";
          case QUESTION -> Texts.speltOut(hold.call().name()) + " needs an answer";
        };
    String until =
        hold.expires().map(time -> ", by " + time.truncatedTo(ChronoUnit.SECONDS)).orElse("");
    String why = hold.why().isEmpty() ? "" : "\n" + hold.why();
    String what = hold.question().map(Interview::describe).orElse("  " + hold.display());
    return "Hold " + hold.id() + ": " + state + until + ":\n" + what + why;
  }

  private Optional<Verdict> complete(Kind kind) throws IOException {
    Optional<String> text =
        switch (kind) {
          case APPROVE, RUN_AGAIN -> Optional.of("");
          case DENY -> Optional.of(line("Why not? (optional) ").orElse(""));
          case EDIT -> line("All its arguments, as one JSON object: ");
          case ANSWER -> throw new IllegalArgumentException("An interview takes answers");
          case CONFIRM -> line("Its result, as the tool would have given it: ");
        };
    return text.map(said -> new Verdict(kind, said));
  }

  /** There is no default: Enter alone asks again. */
  private Optional<Kind> choose(String question, Map<String, Kind> choices) throws IOException {
    dropTypedAhead();
    while (true) {
      String said = line(question).orElse("later").toLowerCase(Locale.ROOT);
      Optional<String> word =
          Stream.concat(choices.keySet().stream(), Stream.of("later"))
              .filter(choice -> choice.equals(said) || Texts.head(choice, 1).equals(said))
              .findFirst();
      if (word.isPresent()) {
        return Optional.ofNullable(choices.get(word.get()));
      }
    }
  }

  /** What was typed or pasted before the call was shown is no answer to it. */
  void dropTypedAhead() throws IOException {
    terminal.in().readNBytes(terminal.in().available());
  }

  Optional<String> line(String question) throws IOException {
    terminal.err().print(question);
    String line = terminal.readLine();
    if (line == null) {
      terminal.err().println();
    }
    return Optional.ofNullable(line);
  }
}
