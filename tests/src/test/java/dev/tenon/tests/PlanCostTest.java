package dev.tenon.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.annotations.Tool;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.Toolset;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What it costs to total the late ones of 200 orders, with scripted models that make no mistake and
 * write no reasoning. It prints the figures of the manual.
 */
class PlanCostTest {
  private static final String REQUEST = "What is the total of the late orders?";
  private static final Encoding TOKENS =
      Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.O200K_BASE);
  private static final String PLAN_FOR_LIST =
      """
      {"steps": [{"id": "E1", "plan": "All orders", "tool": "orders", "input": {}}], \
      "answer": "The late orders total #{E1.filter(o, o.late).map(o, o.total).sum()}."}""";
  private static final String PLAN_FOR_LOOKUPS =
      """
      {"steps": [{"id": "E1", "plan": "The ids", "tool": "ids", "input": {}}, \
      {"id": "E2", "plan": "Each order", "forEach": "#E1", "tool": "order", "input": {"id": "#{item}"}}], \
      "answer": "The late orders total #{E2.filter(o, o.late).map(o, o.total).sum()}."}""";

  record Order(long id, String customer, LocalDate due, boolean late, BigDecimal total) {}

  static class Shop {
    private final List<Order> orders = new ArrayList<>();

    Shop() {
      Random random = new Random(1);
      for (int id = 1001; id <= 1200; id++) {
        LocalDate due = LocalDate.of(2026, 1, 1).plusDays(random.nextInt(90));
        BigDecimal total = BigDecimal.valueOf(500 + random.nextInt(50_000), 2);
        orders.add(new Order(id, "C" + random.nextInt(900), due, random.nextInt(4) == 0, total));
      }
    }

    /** Lists all orders. */
    @Tool(readOnly = true)
    List<Order> orders() {
      return orders;
    }

    /** Lists the ids of all orders. */
    @Tool(readOnly = true)
    List<Long> ids() {
      return orders.stream().map(Order::id).toList();
    }

    /** Finds an order. */
    @Tool(readOnly = true)
    Order order(long id) {
      return orders.stream().filter(order -> order.id == id).findFirst().orElseThrow();
    }

    /** Adds amounts. */
    @Tool(readOnly = true)
    BigDecimal sum(List<BigDecimal> amounts) {
      return amounts.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }
  }

  private record Cost(int modelCalls, int tokens) {}

  private final Shop shop = new Shop();

  @Test
  void whenOneCallListsTheOrdersAndReActAddsInItsHead() {
    Toolset tools = only("orders");
    Cost react =
        react(tools, List.of(all -> call("orders", "{}"), all -> answer(total(late(all.get(0))))));
    compare("One list, added in the head", react, plan(tools, PLAN_FOR_LIST), 2, 4);
  }

  @Test
  void whenOneCallListsTheOrdersAndAToolAdds() {
    Toolset tools = only("orders", "sum");
    Cost react =
        react(
            tools,
            List.of(
                all -> call("orders", "{}"),
                all ->
                    call(
                        "sum",
                        "{\"amounts\":" + Json.write(Json.array().addAll(late(all.get(0)))) + "}"),
                all -> answer(all.get(1).decimalValue())));
    compare("One list, added by a tool", react, plan(tools, PLAN_FOR_LIST), 3, 4);
  }

  @Test
  void whenEachOrderIsLookedUpAndReActAsksForAllAtOnce() {
    Toolset tools = only("ids", "order");
    Cost react =
        react(
            tools,
            List.of(
                all -> call("ids", "{}"),
                all ->
                    Message.assistant(
                        "",
                        all.get(0)
                            .valueStream()
                            .map(id -> ToolCall.of("order", "{\"id\":" + id + "}"))
                            .toList()),
                all -> answer(total(late(Json.array().addAll(all.subList(1, all.size())))))));
    compare("A lookup for each, added in the head", react, plan(tools, PLAN_FOR_LOOKUPS), 3, 4);
  }

  private static void compare(String way, Cost react, Cost plan, int reactCalls, int timesCheaper) {
    System.out.printf("%s: ReAct %s, plan %s%n", way, react, plan);
    assertThat(react.modelCalls).isEqualTo(reactCalls);
    assertThat(plan.modelCalls).isEqualTo(1);
    assertThat(plan.tokens * timesCheaper).isLessThan(react.tokens);
  }

  /** Each turn works from the results that its request shows. */
  private Cost react(Toolset tools, List<Function<List<JsonNode>, Message>> turns) {
    var script = turns.iterator();
    ScriptedModel model = ScriptedModel.answering(request -> script.next().apply(results(request)));
    return cost(ReActAgent.builder(model).tools(tools).build().run(REQUEST));
  }

  private Cost plan(Toolset tools, String plan) {
    return cost(ReWooAgent.builder(ScriptedModel.saying(plan)).tools(tools).build().run(REQUEST));
  }

  private Cost cost(Outcome outcome) {
    List<BigDecimal> late = shop.orders().stream().filter(Order::late).map(Order::total).toList();
    assertThat(outcome.text()).isEqualTo(answer(shop.sum(late)).text());
    List<Event.ModelStarted> calls = outcome.events(Event.ModelStarted.class);
    Stream<String> sent = calls.stream().flatMap(call -> textsOf(call.request()));
    Stream<String> received =
        outcome.events(Event.ModelEnded.class).stream()
            .flatMap(call -> textsOf(call.reply().orElseThrow().message()));
    return new Cost(
        calls.size(), Stream.concat(sent, received).mapToInt(TOKENS::countTokens).sum());
  }

  /** The messages, the tools' definitions and the reply's schema, without a provider's framing. */
  private static Stream<String> textsOf(ChatRequest request) {
    return Stream.of(
            request.messages().stream().flatMap(PlanCostTest::textsOf),
            request.tools().stream()
                .flatMap(it -> Stream.of(it.name(), it.description(), it.inputSchema())),
            request.replySchemas().stream().limit(1))
        .flatMap(texts -> texts);
  }

  private static Stream<String> textsOf(Message message) {
    return Stream.concat(
        Stream.of(message.text()),
        message.toolCalls().stream().flatMap(call -> Stream.of(call.name(), call.arguments())));
  }

  private Toolset only(String... names) {
    return PlanCostTest_ShopToolset.of(shop).filter(spec -> Set.of(names).contains(spec.name()));
  }

  private static List<JsonNode> results(ChatRequest request) {
    return request.messages().stream()
        .filter(message -> message.answeredCall().isPresent())
        .map(message -> Json.parse(message.text()))
        .toList();
  }

  private static List<JsonNode> late(JsonNode orders) {
    return orders
        .valueStream()
        .filter(it -> it.get("late").asBoolean())
        .map(it -> it.get("total"))
        .toList();
  }

  private static BigDecimal total(List<JsonNode> amounts) {
    return amounts.stream().map(JsonNode::decimalValue).reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static Message call(String tool, String arguments) {
    return Message.assistant("", List.of(ToolCall.of(tool, arguments)));
  }

  private static Message answer(BigDecimal total) {
    return Message.assistant("The late orders total " + total + ".");
  }
}
