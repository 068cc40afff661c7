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
  private static final Object TURN = new Object();

  /** Empty if they leave it for later. */
  Optional<Verdict> ask(Hold hold) throws IOException {
    synchronized (TURN) {
      terminal.err().println("\n" + describe(hold));
      Optional<Kind> kind =
          hold.reason() == Hold.Reason.APPROVAL
              ? choose(
                  "Run it? [y]es, [n]o, [l]ater: ", Map.of("yes", Kind.APPROVE, "no", Kind.DENY))
              : choose(
                  "Check first. [c]onfirm that it happened, [r]un it again, [d]eny it, [l]ater: ",
                  Map.of("confirm", Kind.CONFIRM, "run", Kind.RUN_AGAIN, "deny", Kind.DENY));
      return kind.isEmpty() ? Optional.empty() : complete(kind.get());
    }
  }

  static String describe(Hold hold) {
    String state =
        hold.reason() == Hold.Reason.APPROVAL
            ? " needs approval"
            : " began and has no result, so it may or may not have had its effect";
    String until =
        hold.expires().map(time -> ", by " + time.truncatedTo(ChronoUnit.SECONDS)).orElse("");
    String why = hold.influences().isEmpty() ? "" : "\n" + hold.why();
    return "Hold " + hold.id() + ": this call" + state + until + ":\n  " + hold.display() + why;
  }

  private Optional<Verdict> complete(Kind kind) throws IOException {
    Optional<String> text =
        switch (kind) {
          case APPROVE, RUN_AGAIN -> Optional.of("");
          case DENY -> Optional.of(line("Why not? (optional) ").orElse(""));
          case CONFIRM -> line("Its result, as the tool would have given it: ");
        };
    return text.map(said -> new Verdict(kind, said));
  }

  /** There is no default: Enter alone asks again. */
  private Optional<Kind> choose(String question, Map<String, Kind> choices) throws IOException {
    // What was typed or pasted before the call was shown is no answer to it.
    terminal.in().readNBytes(terminal.in().available());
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

  private Optional<String> line(String question) throws IOException {
    terminal.err().print(question);
    String line = terminal.readLine();
    if (line == null) {
      terminal.err().println();
    }
    return Optional.ofNullable(line);
  }
}
