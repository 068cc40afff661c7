package dev.tenon.agent.router;

import dev.tenon.agent.Lookup;
import dev.tenon.agent.Route.Decider;
import dev.tenon.agent.Route.Score;
import dev.tenon.agent.router.classify.Ranking;
import dev.tenon.agent.router.classify.Ranking.Verdict;
import dev.tenon.internal.Texts;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ModelException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Settles a request by the examples, or says which branches the model should choose among.
 *
 * @param onlyDescribed the branches whose descriptions stand in for examples
 */
record Triage(ExampleIndex index, Set<String> onlyDescribed, boolean usesModel) implements Lookup {
  private static final int SHORTLIST = 5;

  @Override
  public String find(String question, Cancellation cancellation) {
    try {
      return decide(Question.read(question), cancellation).write();
    } catch (ModelException e) {
      if (ExampleIndex.isCancellation(e)) {
        throw e;
      } else if (!usesModel) {
        String text = "The embedder failed, and the router uses no model. " + Texts.messageOf(e);
        throw new ModelException(e.kind(), text, e.usage(), e);
      }
      return Finding.failed(Texts.shorten(Texts.messageOf(e), 1000)).write();
    }
  }

  /** Loads the embedder, and learns the examples. */
  void prepare() {
    index.rank(List.of("Hello."), List.of(), new Cancellation());
  }

  private Finding decide(Question question, Cancellation cancellation) {
    Match match =
        match(index.rank(List.of(question.request()), question.hidden(), cancellation).get(0));
    boolean mayFollowUp = usesModel && question.inConversation();
    if (match.verdict() == Verdict.NOTHING_NEAR && !mayFollowUp) {
      return new Finding(Decider.EXAMPLES, List.of(), match.scores(), "");
    } else if (match.verdict() == Verdict.CLEAR || !usesModel) {
      return new Finding(Decider.EXAMPLES, match.best(1), match.scores(), "");
    }
    // A history does not say which branch answered, so this works out which ones could have.
    List<String> before = List.of();
    if (!question.earlier().isEmpty()) {
      for (Ranking earlier : index.rank(question.earlier(), question.hidden(), cancellation)) {
        before = match(earlier).shortlistAfter(before);
      }
    }
    return new Finding(Decider.MODEL, match.shortlistAfter(before), match.scores(), "");
  }

  private Match match(Ranking ranking) {
    List<Score> scores =
        ranking.best().stream().map(score -> new Score(score.branch(), score.value())).toList();
    // One description does not show how far a branch reaches.
    boolean mayBeNear =
        usesModel
            && ranking.verdict() == Verdict.NOTHING_NEAR
            && scores.stream().limit(1).anyMatch(first -> onlyDescribed.contains(first.branch()));
    return new Match(mayBeNear ? Verdict.UNCLEAR : ranking.verdict(), scores);
  }

  private record Match(Verdict verdict, List<Score> scores) {
    List<String> best(int count) {
      return scores.stream().limit(count).map(Score::branch).toList();
    }

    /** The branches that may take this turn, given those that may have taken the one before. */
    List<String> shortlistAfter(List<String> before) {
      if (verdict == Verdict.CLEAR) {
        return best(1);
      }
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
