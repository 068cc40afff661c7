package dev.tenon.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedEmbedder;
import dev.tenon.testing.ScriptedModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoutingTest extends Fixture {
  private final ScriptedEmbedder embedder = ScriptedEmbedder.byWords();

  /** Names the branch that is the request's first word, and fails on "fail". */
  private final ScriptedModel firstWord =
      ScriptedModel.answering(
          request -> {
            String word =
                request.messages().get(request.messages().size() - 1).text().split(" ", 2)[0];
            asked.add(word);
            if (word.equals("fail")) {
              throw new ModelException(ModelException.Kind.BAD_REQUEST, "Refused.");
            }
            return Message.assistant(word);
          });

  @Test
  void theAnswersAreTheExpectedBranches() throws Exception {
    Report report =
        score(
            plain(),
            "billing a,Billing",
            "shipping b,billing",
            "shipping c,billing",
            "fail,shipping",
            "broken d,broken");
    Routing routing = report.routing().orElseThrow();
    assertThat(routing.accuracy()).hasValue(0.4);
    assertThat(routing.shareWithoutModel()).isZero();
    assertThat(confusionsIn(report)).containsExactly("billing shipping 2", "shipping (failed) 1");
    assertThat(report.summary())
        .contains("Accuracy:          40.0% (2 of 5)", "| billing  | shipping | 2    |");
    assertThat(output("routing_report.json").at("/confusions/0/ids")).hasToString("[2,3]");
    assertThat(output("workflow_output.json").at("/0/generated_route/branches/0").asText())
        .isEqualTo("billing");
  }

  @Test
  void aRowMayExpectADeclineOrTheFallback() throws Exception {
    String[] rows = {"zebra,none", "quasar,DECLINED", "tundra,billing", "My parcel is late,oos"};
    Report declining = score(taught().build(), rows);
    assertThat(confusionsIn(declining))
        .containsExactly("billing (declined) 1", "(declined) shipping 1");
    assertThat(declining.routing().orElseThrow().shareWithoutModel()).isOne();
    assertThat(declining.summary())
        .contains("1 answered, 3 declined, 0 failed")
        .doesNotContain("First failure");
    assertThat(confusionsIn(score(taught().fallback(branch("help")).build(), rows)))
        .containsExactly("billing help 1", "help shipping 1");
  }

  @Test
  void guessesAreToldFromClearRequests() throws Exception {
    Report report =
        score(
            taught().build(),
            "My parcel is late,shipping",
            "I was charged twice My parcel is late,none");
    assertThat(report.summary())
        .contains("Needed no guess:   50.0% (1 of 2)", "Right among those: 100.0% (1 of 1)");
    assertThat(output("workflow_output.json").at("/1/generated_route/guessed").asBoolean())
        .isTrue();
    assertThat(output("workflow_output.json").at("/0/generated_route/scores/shipping").asDouble())
        .isPositive();
  }

  @Test
  void rowsThatAreExamplesAreOwnedUpTo() throws Exception {
    assertThat(score(taught().build(), "my parcel is LATE!,shipping", "zebra,billing").summary())
        .contains(
            "own examples, which flatters it: 1 of 2. Accuracy on the others: 0.0% (0 of 1).");
  }

  @Test
  void aNestedRoutersBranchIsNamedAloneOrByItsPath() throws Exception {
    Agent desk =
        RouterAgent.builder(firstWord)
            .branch(taught().name("orders").build())
            .branch(branch("help"))
            .build();
    String request = "orders My parcel is late,";
    Report report =
        score(
            desk,
            request + "orders",
            request + "shipping",
            request + "orders/shipping",
            request + "billing",
            request + "help");
    assertThat(confusionsIn(report)).containsExactly("billing orders/shipping 1", "help orders 1");
    assertThat(report.routing().orElseThrow().shareWithoutModel()).isZero();
  }

  @Test
  void answersThatAreNoBranchesGiveNoAccuracy() throws Exception {
    Report report = score(plain(), "billing a,12 euros", "billing b,Monday", "billing c,billing");
    assertThat(report.routing().orElseThrow().accuracy()).isEmpty();
    assertThat(report.summary())
        .contains("Needed no model:", "1 of 3 rows name a branch")
        .doesNotContain("Accuracy:");

    Path both = write("both.csv", "question,answer,Expected Branch\nbilling a,12 euros,billing");
    assertThat(evaluation(plain(), both).run().routing().orElseThrow().accuracy()).hasValue(1);
  }

  @Test
  void rowsThatCannotBeJudgedAreCountedAloud() throws Exception {
    assertThat(
            score(
                    plain(),
                    "billing a,billing",
                    "billing b,billing",
                    "billing c,biling",
                    "billing d,",
                    ",billing")
                .summary())
        .contains(
            "100.0% (2 of 2)",
            "not there: 1. The first is \"biling\". Did you mean billing?", "name no branch: 1.");
  }

  @Test
  void routesSurviveResumingAndScoringAgain() throws Exception {
    score(plain(), "billing a,billing", "shipping b,billing");
    asked.clear();
    Report resumed = evaluation(plain(), folder.resolve("d.csv")).resume().run();
    assertThat(resumed.routing().orElseThrow().accuracy()).hasValue(0.5);
    Report again =
        evaluation(plain(), folder.resolve("out/workflow_output.json")).scoreOnly().run();
    assertThat(again.routing().orElseThrow().accuracy()).hasValue(0.5);
    assertThat(asked).isEmpty();
  }

  @Test
  void anAnswerWithNoRecordedRouteIsNotCountedAsWrong() throws Exception {
    Path old =
        write(
            "old.csv", "question,answer,generated_answer\nbilling a,billing,x\nbilling b,billing,");
    assertThat(evaluation(plain(), old).scoreOnly().run().routing()).isEmpty();
    assertThat(warnings).anyMatch(warning -> warning.startsWith("The routing is not scored"));
    assertThat(evaluation(plain(), old).resume().run().summary())
        .contains("100.0% (1 of 1)", "route was not recorded: 1.");
  }

  @Test
  void anEmbedderThatIsDownIsToldOf() throws Exception {
    embedder.failing(ModelException.Kind.UNAVAILABLE, "No server.");
    assertThat(confusionsIn(score(taught().build(), "a,billing")))
        .containsExactly("billing (failed) 1");
    assertThat(warnings).singleElement().asString().contains("No server.");
  }

  @Test
  void thePageStaysShortAndItsTextsStayText() throws Exception {
    RouterAgent.Builder router = RouterAgent.builder(firstWord);
    IntStream.range(0, 150).forEach(i -> router.branch(branch("b" + i)));
    score(
        router.build(),
        IntStream.range(0, 150).mapToObj(i -> "b0 <img src=x> & co,b" + i).toArray(String[]::new));
    String page = Files.readString(folder.resolve("out/routing_report.html"));
    assertThat(page)
        .contains("b25 → b0", "&lt;img src=x&gt; &amp; co", "All 149 pairs", "<th>b149</th>")
        .doesNotContain("b26 → b0", "<img");
  }

  @Test
  void anotherAgentHasNoRouting() throws Exception {
    assertThat(score(shouting, "a,A").routing()).isEmpty();
    assertThat(files()).noneMatch(name -> name.startsWith("routing"));
  }

  private Agent plain() {
    return RouterAgent.builder(firstWord)
        .branch(branch("billing"))
        .branch(branch("shipping"))
        .branch(branch("broken"))
        .build();
  }

  private RouterAgent.Builder taught() {
    return RouterAgent.builder(embedder)
        .description("Takes orders.")
        .cacheFolder(folder.resolve("cache"))
        .branch(branch("billing"))
        .branch(branch("shipping"))
        .examples("billing", "I was charged twice")
        .examples("shipping", "My parcel is late");
  }

  private static Agent branch(String name) {
    return Agent.builder(
            ScriptedModel.saying(),
            run -> {
              if (name.equals("broken")) {
                throw run.fail(Outcome.Status.TOOL_FAILED, "It broke.");
              }
              return "Done.";
            })
        .name(name)
        .description("Does " + name + ".")
        .build();
  }

  private Report score(Agent agent, String... rows) throws Exception {
    return evaluation(agent, write("d.csv", "question,answer\n" + String.join("\n", rows))).run();
  }

  private static List<String> confusionsIn(Report report) {
    return report.routing().orElseThrow().confusions().stream()
        .map(pair -> pair.expected() + " " + pair.chosen() + " " + pair.items().size())
        .toList();
  }
}
