package dev.tenon.samples.desk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Route;
import dev.tenon.local.LocalEmbedder;
import dev.tenon.local.LocalModel;
import dev.tenon.testing.ScriptedModel;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("wide")
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class RealModelTest {
  @Test
  void theSmallModelPlansARefundThatIsPaidOnlyOnceItIsApproved(@TempDir Path folder)
      throws SQLException {
    LocalModel model = LocalModel.builder().name("HuggingFaceTB/SmolLM2-135M-Instruct").build();
    Desk desk =
        Desk.open(folder, model, LocalEmbedder.create(), new Bank(Duration.ZERO), event -> {});
    OrderService orders = new OrderService(Shop.open(folder.resolve("shop.db")));
    Customer ada = new Customer("ada");

    assertThat(desk.ask("r", "ada", "Refund A1002").status()).isEqualTo(Outcome.Status.WAITING);
    Hold hold = desk.read("r").waiting().get(0);
    assertThat(hold.display()).startsWith("refund ").contains("A1002");
    assertThat(orders.findOrder("A1002", ada).refunded()).isZero();

    desk.read("r").approve(hold.id(), "eve");
    desk.resume("r");
    assertThat(orders.findOrder("A1002", ada).refunded()).isEqualTo("39.50");
  }

  @Test
  void theLocalEmbedderRoutesRequestsThatAreNoExamplesByItself(@TempDir Path folder)
      throws SQLException {
    Desk desk =
        Desk.open(
            folder,
            ScriptedModel.saying(),
            LocalEmbedder.create(),
            new Bank(Duration.ZERO),
            event -> {});
    Map.of(
            "Refund A1002",
            "billing",
            "My screenshot shows an error at checkout",
            "trouble",
            "What time does the shop open on Saturday?",
            "opening_hours",
            "Who won the World Cup in 1998?",
            "general_help")
        .forEach(
            (request, branch) ->
                assertThat(
                        desk.ask(branch, "ada", request).events(Event.Note.class).stream()
                            .flatMap(note -> note.route().stream()))
                    .extracting(Route::branch, Route::decider)
                    .containsExactly(tuple(branch, Route.Decider.EXAMPLES)));
  }
}
