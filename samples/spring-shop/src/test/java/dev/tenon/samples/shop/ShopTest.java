package dev.tenon.samples.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.provisioning.UserDetailsManager;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@SpringBootTest(
    webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
    properties = {"logging.level.root=OFF", "spring.main.banner-mode=off"})
class ShopTest {
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final JsonMapper JSON = JsonMapper.shared();
  private static final CompletableFuture<Boolean> FIRST_PIECE_ARRIVED = new CompletableFuture<>();
  private static final AtomicBoolean FAILS_ONCE_AFTER_A_CALL = new AtomicBoolean();

  @Value("${local.server.port}")
  int port;

  @Autowired JdbcTemplate database;
  @Autowired UserDetailsManager users;
  @Autowired JournalStore journals;

  @Test
  void anAnswerStreamsWhileItIsWritten() throws Exception {
    HttpResponse<Stream<String>> response =
        HTTP.send(request("customer1", "/chat", message("slowly")), BodyHandlers.ofLines());
    Iterator<String> data = response.body().filter(line -> line.startsWith("data: ")).iterator();

    assertThat(response.headers().firstValue("Content-Type")).contains("text/event-stream");
    assertThat(data.next()).isEqualTo("data: {\"text\":\"One\"}");
    FIRST_PIECE_ARRIVED.complete(true);
    assertThat(data.next()).isEqualTo("data: {\"text\":\"\\n\\ntw\u00f6\"}");
    assertThat(data.next()).contains("ANSWERED");
  }

  @Test
  void eachCustomerHasAConversationAndOrdersOfTheirOwn() throws Exception {
    assertThat(ask("customer1", "myOrders {}")).contains("39.80").doesNotContain("customer2");
    assertThat(ask("customer2", "product {\"name\":\"Desk\"}")).contains("249.00");

    assertThat(ask("customer1", "recall")).contains("myOrders {}").doesNotContain("Desk");
    assertThat(ask("customer2", "recall")).contains("Desk").doesNotContain("myOrders");
  }

  @Test
  void anOrderWithAShortLineIsRolledBack() throws Exception {
    String lamps = "placeOrder {\"lines\":[{\"product\":\"lamp\",\"count\":5}";

    assertThat(ask("customer1", lamps + ",{\"product\":\"chair\",\"count\":1}]}"))
        .contains("The stock of chair is 0");
    assertThat(stockOf("lamp")).isEqualTo(12);
    assertThat(ask("customer1", lamps + "]}")).contains("\"total\":99.50");
    assertThat(stockOf("lamp")).isEqualTo(7);
  }

  @Test
  void aFailedCommitTellsTheModelNothingOfTheDatabase() throws Exception {
    database.execute(
        "alter table product add constraint keep_a_desk check (name <> 'desk' or stock > 0)");

    assertThat(ask("customer1", "placeOrder {\"lines\":[{\"product\":\"desk\",\"count\":2}]}"))
        .startsWith("placeOrder failed: ")
        .contains("see the log")
        .doesNotContainIgnoringCase("keep_a_desk");
    assertThat(stockOf("desk")).isEqualTo(2);
  }

  @Test
  void anApprovedRefundRunsOnceAndAsTheCustomer() throws Exception {
    String run = chat("customer1", "refund {\"order\":1}").path("run").asString();
    String approval = decision(run, true);
    assertThat(send("manager", "/approvals", null).body())
        .contains("customer1", "refund {\\\"order\\\":1}");
    assertThat(send("customer1", "/approvals", approval).statusCode()).isEqualTo(403);
    assertThat(send("customer1", "/approvals", null).statusCode()).isEqualTo(403);
    assertThat(send("customer1", "/chat/" + run, "{}").body()).contains("WAITING");
    assertThat(isRefunded(1)).isFalse();

    assertThat(send("manager", "/approvals", approval).body()).contains("ANSWERED");

    assertThat(isRefunded(1)).isTrue();
    assertThat(send("customer1", "/chat/" + run, null).body()).contains("refunded\\\":true");
    assertThat(send("customer2", "/chat/" + run, null).statusCode()).isEqualTo(404);
    assertThat(send("manager", "/approvals", approval).statusCode()).isEqualTo(409);
  }

  @Test
  void anApprovalGivesNoRightsThatTheCustomerLacks() throws Exception {
    String run = chat("customer1", "refund {\"order\":2}").path("run").asString();

    send("manager", "/approvals", decision(run, true));

    assertThat(send("customer1", "/chat/" + run, null).body()).contains("You have no order 2.");
    assertThat(isRefunded(2)).isFalse();
  }

  @Test
  void aDenialReachesTheModel() throws Exception {
    String run = chat("customer2", "refund {\"order\":2}").path("run").asString();

    send("manager", "/approvals", decision(run, false));

    assertThat(send("customer2", "/chat/" + run, null).body()).contains("The manager said no.");
    assertThat(isRefunded(2)).isFalse();
  }

  @Test
  void aClosedAccountsRunIsNotResumed() throws Exception {
    User.UserBuilder leaver = User.withUsername("leaver").password("{noop}demo").roles("CUSTOMER");
    users.createUser(leaver.build());
    String run = chat("leaver", "refund {\"order\":9}").path("run").asString();
    users.updateUser(leaver.disabled(true).build());

    assertThat(send("manager", "/approvals", decision(run, true)).body())
        .contains("account is closed");
  }

  @Test
  void aCallThatMayHaveRunCannotBeApproved() throws Exception {
    Cancellation leaving = new Cancellation();
    Toolset cutShort =
        Toolset.of(
            ToolSpec.builder("placeOrder").build(),
            (arguments, context) -> {
              leaving.cancel();
              new CountDownLatch(1).await();
              return ToolResult.done();
            });
    ReActAgent.builder(ScriptedModel.calling("placeOrder", "{}"))
        .name("assistant")
        .tools(cutShort)
        .build()
        .run(
            Task.of("Order")
                .withCancellation(leaving)
                .withLabel(ChatController.CUSTOMER, "customer1")
                .withJournal(journals.journal("cut-short")));

    assertThat(send("manager", "/approvals", decision("cut-short", true)).body())
        .contains("may have had its effect");
    assertThat(send("manager", "/approvals", null).body()).contains("EFFECT_UNKNOWN");
  }

  @Test
  void aRunThatFailsAfterAnOrderNamesItAndIsResumedByItsCustomerAlone() throws Exception {
    database.update("insert into product (name, price, stock) values ('pen', 1, 9)");
    users.createUser(User.withUsername("writer").password("{noop}demo").roles("CUSTOMER").build());
    FAILS_ONCE_AFTER_A_CALL.set(true);
    JsonNode failed = chat("writer", "placeOrder {\"lines\":[{\"product\":\"pen\",\"count\":1}]}");
    String path = "/chat/" + failed.path("run").asString();
    assertThat(failed.toString()).contains("MODEL_FAILED", "\"effects\":[\"placeOrder\"]");

    assertThat(send("customer2", path, "{}").statusCode()).isEqualTo(404);
    assertThat(send("writer", path, "{}").body()).contains("ANSWERED");
    assertThat(stockOf("pen")).isEqualTo(8);
  }

  @Test
  void aRunThatNeverWaitedLeavesNoJournal() throws Exception {
    String run = chat("customer1", "myOrders {}").path("run").asString();

    assertThat(journals.journal(run).read()).isEmpty();
  }

  @Test
  void badRequestsAreRefused() throws Exception {
    assertThat(send("stranger", "/chat", message("Hi")).statusCode()).isEqualTo(401);
    assertThat(send("customer1", "/chat", "{}").body()).contains("A message is required.");
    assertThat(send("customer1", "/chat", message("x".repeat(100_000))).statusCode())
        .isEqualTo(400);
    assertThat(send("customer1", "/chat/none", null).statusCode()).isEqualTo(404);
    assertThat(send("manager", "/approvals", "{\"approve\":true}").statusCode()).isEqualTo(400);
    assertThat(
            send("manager", "/approvals", "{\"run\":\"../x\",\"hold\":\"1\",\"approve\":true}")
                .statusCode())
        .isEqualTo(404);
  }

  private String decision(String run, boolean approve) throws Exception {
    JsonNode waiting =
        JSON.readTree(send("manager", "/approvals", null).body())
            .valueStream()
            .filter(request -> request.path("run").asString().equals(run))
            .findFirst()
            .orElseThrow();
    return JSON.writeValueAsString(
        Map.of("run", run, "hold", waiting.path("hold").asString(), "approve", approve));
  }

  private String ask(String user, String text) throws Exception {
    return chat(user, text).path("answer").asString();
  }

  private JsonNode chat(String user, String text) throws Exception {
    return JSON.readTree(
        send(user, "/chat", message(text)).body().split("event: end\ndata: ", -1)[1]);
  }

  private HttpResponse<String> send(String user, String path, String body) throws Exception {
    return HTTP.send(request(user, path, body), BodyHandlers.ofString());
  }

  private HttpRequest request(String user, String path, String body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .header(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString((user + ":demo").getBytes(UTF_8)))
            .header("Content-Type", "application/json");
    return (body == null ? request : request.POST(HttpRequest.BodyPublishers.ofString(body)))
        .build();
  }

  private static String message(String text) {
    return JSON.writeValueAsString(Map.of("message", text));
  }

  private int stockOf(String product) {
    return database.queryForObject(
        "select stock from product where name = ?", Integer.class, product);
  }

  private boolean isRefunded(int order) {
    return database.queryForObject(
        "select refunded from purchase where id = ?", Boolean.class, order);
  }

  /** No model: it makes the call that a message spells out, and repeats the result. */
  @TestConfiguration
  static class Scripted {
    @Bean
    ChatModel scriptedModel() {
      ScriptedModel rules = ScriptedModel.answering(Scripted::reply);
      return (request, call) -> {
        if (!last(request).text().equals("slowly")) {
          return rules.chat(request, call);
        }
        call.emit("Final Answer: One");
        FIRST_PIECE_ARRIVED.orTimeout(60, SECONDS).join();
        call.emit("\n\ntw\u00f6");
        return ChatReply.of(Message.assistant("Final Answer: One\n\ntw\u00f6"), Usage.NONE);
      };
    }

    private static Message reply(ChatRequest request) {
      Message last = last(request);
      if (last.role() == Message.Role.TOOL) {
        if (FAILS_ONCE_AFTER_A_CALL.getAndSet(false)) {
          throw new ModelException(ModelException.Kind.UNAVAILABLE, "The provider is down.");
        }
        return Message.assistant(last.text());
      }
      if (last.text().equals("recall")) {
        return Message.assistant(
            request.messages().stream()
                .filter(message -> message.role() == Message.Role.USER)
                .toList()
                .toString());
      }
      String[] call = last.text().split(" ", 2);
      return Message.assistant("", List.of(ToolCall.of(call[0], call[1])));
    }

    private static Message last(ChatRequest request) {
      return request.messages().get(request.messages().size() - 1);
    }
  }
}
