package dev.tenon.agent.router;

import dev.tenon.agent.Lookup;
import dev.tenon.agent.Route.Decider;
import dev.tenon.agent.Route.Score;
import dev.tenon.agent.router.classify.Ranking;
import dev.tenon.agent.router.classify.Ranking.Verdict;
import dev.tenon.internal.Cache;
import dev.tenon.internal.Credentials;
import dev.tenon.internal.Texts;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ModelException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Settles a request by the examples, or says which branches the model should choose among. */
final class Triage implements Lookup {
  private static final int SHORTLIST = 5;

  private record Asked(String request, List<String> hidden) {}

  private final ExampleIndex index;
  private final Set<String> onlyDescribed;
  private final boolean usesModel;
  private final Cache<Asked, Match> recent = new Cache<>();

  /** Takes the branches whose descriptions stand in for examples. */
  Triage(ExampleIndex index, Set<String> onlyDescribed, boolean usesModel) {
    this.index = index;
    this.onlyDescribed = onlyDescribed;
    this.usesModel = usesModel;
  }

  @Override
  public String find(String text, Cancellation cancellation, UnaryOperator<Runnable> carry) {
    Question question = Question.read(text);
    try {
      Finding finding =
          usesModel
              ? index.unlessSilent(signal -> decide(question, signal), cancellation, carry)
              : decide(question, cancellation);
      return finding.write();
    } catch (ModelException e) {
      // Journals keep this, and a server's clients see it.
      String why = Credentials.masked(Texts.messageOf(e));
      if (ExampleIndex.isCancellation(e)) {
        throw e;
      } else if (!usesModel) {
        String reason = "The embedder failed, and the router uses no model. " + why;
        throw new ModelException(e.kind(), reason, e.usage(), e);
      }
      return Finding.failed(Texts.shorten(why, 1000)).write();
    }
  }

  /** Loads the embedder, and learns the examples. */
  void prepare() {
    index.rank("Hello.", List.of(), new Cancellation());
  }

  private Finding decide(Question question, Cancellation cancellation) {
    Match match = match(new Asked(question.request(), question.hidden()), cancellation);
    boolean mayFollowUp = usesModel && question.inConversation();
    if (match.verdict() == Verdict.NOTHING_NEAR && !mayFollowUp) {
      return new Finding(Decider.EXAMPLES, List.of(), match.scores(), "");
    } else if (match.verdict() == Verdict.CLEAR || !usesModel) {
      Decider decider = match.verdict() == Verdict.CLEAR ? Decider.EXAMPLES : Decider.GUESS;
      return new Finding(decider, match.best(1), match.scores(), "");
    }
    List<String> before = answerersOf(question.earlier(), question.hidden(), cancellation);
    return new Finding(Decider.MODEL, match.shortlistAfter(before), match.scores(), "");
  }

  /**
   * The branches that could have answered the last of these requests, since a history does not say
   * which did. Nothing before a clear request counts.
   */
  private List<String> answerersOf(
      List<String> requests, List<String> hidden, Cancellation cancellation) {
    if (requests.isEmpty()) {
      return List.of();
    }
    int last = requests.size() - 1;
    Asked asked = new Asked(requests.get(last), hidden);
    Match match = recent.find(asked).orElseGet(() -> match(asked, cancellation));
    return match.verdict() == Verdict.CLEAR
        ? match.best(1)
        : match.shortlistAfter(answerersOf(requests.subList(0, last), hidden, cancellation));
  }

  private Match match(Asked asked, Cancellation cancellation) {
    Ranking ranking = index.rank(asked.request(), asked.hidden(), cancellation);
    List<Score> scores =
        ranking.best().stream().map(score -> new Score(score.branch(), score.value())).toList();
    // One description does not show how far a branch reaches.
    boolean mayBeNear =
        usesModel
            && ranking.verdict() == Verdict.NOTHING_NEAR
            && scores.stream().limit(1).anyMatch(first -> onlyDescribed.contains(first.branch()));
    Match match = new Match(mayBeNear ? Verdict.UNCLEAR : ranking.verdict(), scores);
    recent.put(asked, match);
    return match;
  }

  private record Match(Verdict verdict, List<Score> scores) {
    List<String> best(int count) {
      return scores.stream().limit(count).map(Score::branch).toList();
    }

    /**
     * The branches that may take a turn that is not clear, given those that may have taken the one
     * before.
     */
    List<String> shortlistAfter(List<String> before) {
      Set<String> names = new LinkedHashSet<>(best(verdict == Verdict.UNCLEAR ? SHORTLIST - 1 : 0));
      names.addAll(before);
      for (String name : best(SHORTLIST)) {
        if (names.size() < SHORTLIST) {
          names.add(name);
        }
      }
      return List.copyOf(names);
    }
  }
}
