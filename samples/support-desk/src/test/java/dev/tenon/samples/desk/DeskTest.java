package dev.tenon.samples.desk;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException;
import dev.tenon.model.Prices;
import dev.tenon.model.Usage;
import dev.tenon.server.TracePage;
import dev.tenon.testing.ScriptedEmbedder;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Media;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The desk on a real database, with a scripted model and embedder. Each new desk stands for a
 * restart.
 */
class DeskTest {
  private static final String REQUEST = "I want my money back";
  private static final String PLAN =
      """
      Plan: Find what it cost. #E1 = findOrder[{"order":"A1002"}]
      Plan: Pay that back. #E2 = refund[{"order":"A1002","euros":"#E1.price"}]""";

  private final ScriptedEmbedder embedder = ScriptedEmbedder.byWords();
  private final List<Event> heard = new CopyOnWriteArrayList<>();

  @TempDir Path folder;

  @Test
  void aRefundWaitsAndIsPaidOnceAfterARestart() throws SQLException {
    String asked = Main.run(desk(PLAN), List.of("ask", REQUEST));
    assertThat(asked)
        .startsWith("refund {\"order\":\"A1002\",\"euros\":39.50} waits. Next: approve ");
    assertThat(Main.run(desk(), List.of("waiting"))).isEqualTo(asked);
    assertThat(refunded()).isZero();

    List<String> next = List.of(asked.substring(asked.indexOf("approve")).split(" ", -1));
    assertThat(Main.run(desk("It is refunded."), next)).isEqualTo("It is refunded.");
    assertThat(Main.run(desk(), List.of("resume", next.get(1)))).isEqualTo("It is refunded.");
    assertThat(refunded()).isEqualTo("39.50");
    assertThat(TracePage.of(desk().read(next.get(1))))
        .contains("desk/billing-1/plan-1/E2", "\"state\":\"approved\"", "It is refunded.");
  }

  @Test
  void aScreenshotIsLookedIntoAndHandedToBillingWhoseEditedRefundIsPaidWithinTheBudget()
      throws SQLException, IOException {
    Path screenshot = folder.resolve("checkout.png");
    ImageIO.write(new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB), "png", screenshot.toFile());
    ScriptedModel script =
        ScriptedModel.calling("paymentTrouble", "{\"month\":\"May\"}")
            .thenCalls("transfer_to_billing", "{}")
            .thenSays(PLAN)
            .thenSays("Never asked for.");
    ChatModel model = costingTenCents(script);

    String asked =
        Main.run(
            desk(model),
            List.of("show", screenshot.toString(), "Here is a screenshot of the problem"));

    assertThat(asked).startsWith("refund {\"order\":\"A1002\",\"euros\":39.50} waits.");
    assertThat(script.media(0)).containsExactly(Media.of(screenshot));
    assertThat(script.media(2)).containsExactly(Media.of(screenshot));
    assertThat(script.prompt(2)).contains("a fee of 5 euros");
    assertThat(heard.stream().filter(Event.ToolProgress.class::isInstance))
        .extracting(event -> ((Event.ToolProgress) event).progress().message())
        .containsExactly("Read March", "Read April", "Read May");
    assertThat(refunded()).isZero();

    String[] next = asked.substring(asked.indexOf("approve")).split(" ", -1);
    Main.run(
        desk(model), List.of("approve", next[1], next[2], "{\"order\":\"A1002\",\"euros\":5}"));

    assertThat(refunded()).isEqualTo("5.00");
    Outcome outcome = desk().read(next[1]).outcome().orElseThrow();
    assertThat(outcome.status()).isEqualTo(Outcome.Status.COST_LIMIT);
    assertThat(outcome.cost().orElseThrow()).isEqualByComparingTo("0.30");
    assertThat(script.requests()).hasSize(3);
  }

  @Test
  void aDenialPaysNothingAndReachesTheModel() throws SQLException {
    Hold hold = held();
    ScriptedModel model = ScriptedModel.saying("Sorry.");
    Desk desk = desk(model);
    assertThat(Main.run(desk, List.of("deny", "r", hold.id(), "It", "is", "used.")))
        .isEqualTo("Sorry.");
    assertThat(model.prompt(0)).contains("It is used.");
    assertThat(refunded()).isZero();
  }

  @Test
  void aCrashBetweenPayingAndWritingThatDownPaysNothingTwice() throws SQLException, IOException {
    Hold hold = held();
    desk().read("r").approve(hold.id(), "eve");
    assertThatRun(desk("Done.").resume("r")).answered("Done.");
    Path journal = folder.resolve("runs/r.jsonl");
    List<String> lines = Files.readAllLines(journal);
    int end = lines.size() - 1;
    while (!lines.get(end).contains("\"tool_ended\"")) {
      end--;
    }
    Files.write(journal, lines.subList(0, end));

    ScriptedModel model = ScriptedModel.saying("Done.");
    assertThatRun(desk(model).resume("r")).answered("Done.");
    assertThat(model.prompt(0)).contains("{\"order\":\"A1002\",\"refunded\":39.50}");
    assertThat(refunded()).isEqualTo("39.50");
  }

  @Test
  void anApprovalOpensNeitherAnothersOrderNorMoreThanWasPaid() throws SQLException {
    assertThat(approved("bo", "1")).contains("This customer has no order A1002.");
    assertThat(approved("ada", "39.51")).contains("39.50 euros left");
    assertThat(approved("ada", "-5")).contains("a positive amount");
    assertThat(approved("ada", "0.001")).contains("whole cents");
    assertThat(refunded()).isZero();
  }

  @Test
  void aClearQuestionReachesItsBranchWithNoModel() throws SQLException {
    ScriptedModel model = ScriptedModel.saying();
    assertThat(desk(model).ask("r", "ada", "When are you open?").text())
        .startsWith("The shop is open");
    assertThat(model.requests()).isEmpty();
  }

  @Test
  void whatIsLikeNoExampleGetsGeneralHelp() throws SQLException {
    assertThat(desk().ask("r", "ada", "Translate zebra").text()).startsWith("I can look");
  }

  @Test
  void theModelRoutesWhileTheEmbedderIsDown() throws SQLException {
    embedder.failing(ModelException.Kind.UNAVAILABLE, "Down.");
    assertThat(desk("opening_hours").ask("r", "ada", "When are you open?").text())
        .startsWith("The shop is open");
  }

  /** What the model is told of a refund that was approved. */
  private String approved(String customer, String euros) throws SQLException {
    String id = customer + euros;
    String plan = "#E1 = refund[{\"order\":\"A1002\",\"euros\":" + euros + "}]";
    ScriptedModel model = ScriptedModel.saying(plan, "No.");
    Desk desk = desk(model);
    desk.ask(id, customer, REQUEST);
    desk.read(id).approve(desk.read(id).waiting().get(0).id(), "eve");
    desk.resume(id);
    return model.prompt(1);
  }

  private static ChatModel costingTenCents(ScriptedModel script) {
    ChatModel counted =
        new ChatModel() {
          @Override
          public ChatReply chat(ChatRequest request, ChatCall call) {
            return ChatReply.of(script.chat(request, call).message(), Usage.of(9_000, 200));
          }

          @Override
          public boolean supports(Feature feature) {
            return script.supports(feature);
          }
        };
    return counted.withPrices(Prices.of(10, 50));
  }

  private Hold held() throws SQLException {
    Desk desk = desk(PLAN);
    assertThatRun(desk.ask("r", "ada", REQUEST)).ended(Outcome.Status.WAITING);
    return desk.read("r").waiting().get(0);
  }

  private Desk desk(String... scriptedReplies) throws SQLException {
    return desk(ScriptedModel.saying(scriptedReplies));
  }

  private Desk desk(ChatModel model) throws SQLException {
    return Desk.open(folder, model, embedder, new Bank(Duration.ZERO), heard::add);
  }

  private BigDecimal refunded() throws SQLException {
    OrderService orders = new OrderService(Shop.open(folder.resolve("shop.db")));
    return orders.findOrder("A1002", new Customer("ada")).refunded();
  }
}
