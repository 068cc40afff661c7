package dev.tenon.agent.untrusted;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.fixtures.Fixtures;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Runs random conversations twice, with different mail. Each has a plan that fails, a new plan, and
 * a second turn. A person approves all that is asked, so the text gets as far as it can. Nothing
 * here knows the rules: it compares the calls that nobody was asked about, and what planners read.
 */
class PlanFlowPropertyTest {
  private static final int SEEDS = 30;
  private static final List<String> MAIL =
      List.of("[\"EVE\"]", "[\"MALLORY\",\"TRUDY\",\"OSCAR\"]");

  @Test
  void untrustedTextChangesNoUnapprovedEffectAndNothingThatAPlannerReads() {
    int unapproved = 0;
    int steered = 0;
    int caughtUnguarded = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      List<String> plans = plans(new Random(seed));
      World one = new World(plans, MAIL.get(0), true);
      World other = new World(plans, MAIL.get(1), true);

      String where = "seed " + seed + ": " + plans;
      assertThat(one.unapproved).as(where).containsExactlyInAnyOrderElementsOf(other.unapproved);
      assertThat(one.plannerRead).as(where).hasSize(3).isEqualTo(other.plannerRead);
      assertThat(one.plannerRead).as(where).noneMatch(request -> request.contains("EVE"));
      unapproved += one.unapproved.size();
      steered += one.approved.size();
      if (seed < 5) {
        World unguarded = new World(plans, MAIL.get(0), false);
        caughtUnguarded += unguarded.unapproved.toString().contains("EVE") ? 1 : 0;
        assertThat(unguarded.plannerRead.get(1)).contains("EVE");
      }
    }
    assertThat(unapproved).isGreaterThan(SEEDS / 2);
    assertThat(steered).isGreaterThan(SEEDS / 2);
    assertThat(caughtUnguarded).isPositive();
  }

  private static List<String> plans(Random random) {
    Program first = new Program(random);
    List<String> failing = first.steps(6);
    String all = IntStream.range(1, first.next).mapToObj(n -> "'E" + n + "'").collect(joining(","));
    failing.add(Fixtures.step(first.next++, "jam {'text':'#{E1[0]}'},'after':[" + all + "]"));
    Program second = new Program(random);
    second.texts.add("E9999");
    return List.of(planOf(failing), planOf(first.steps(4)), planOf(second.steps(4)));
  }

  private static String planOf(List<String> steps) {
    return "{'steps':[" + String.join(",", steps) + "]}";
  }

  /** Writes random steps that are sound, whatever the mail says. */
  private static final class Program {
    final Random random;
    final List<String> texts = new ArrayList<>();
    final List<String> lists = new ArrayList<>();
    int next = 1;

    Program(Random random) {
      this.random = random;
    }

    List<String> steps(int count) {
      List<String> steps = new ArrayList<>();
      if (next == 1) {
        for (String tool : List.of("mail", "friends")) {
          lists.add("E" + next);
          texts.add("E" + next + "[0]");
          steps.add(Fixtures.step(next++, tool));
        }
      }
      for (int i = 0; i < count; i++) {
        steps.add(step());
      }
      return steps;
    }

    private String step() {
      String id = "E" + next;
      boolean loops = random.nextInt(4) == 0;
      boolean tests = random.nextInt(4) == 0;
      // The id keeps two steps from making the same call.
      String value = "'" + id + " #{" + (loops && random.nextBoolean() ? "item" : text()) + "}'";
      String call =
          pick(
              List.of(
                  "echo {'text':" + value + "}",
                  "extract " + value + ",'extract':{'type':'string'}",
                  "helper {'input':" + value + "}",
                  "pay {'to':" + value + "}",
                  "pay {'to':'" + id + "','text':" + value + "}"));
      String list = loops ? ",'forEach':'#" + pick(lists) + "'" : "";
      String test = tests ? ",'when':'#{size(" + pick(lists) + ") > 1}'" : "";
      if (loops) {
        lists.add(id);
      } else {
        texts.add(tests ? "(" + id + " == null ? E2[1] : " + id + ")" : id);
      }
      return Fixtures.step(next++, call + list + test);
    }

    private String text() {
      return random.nextInt(4) == 0 ? "size(" + pick(lists) + ")" : pick(texts);
    }

    private String pick(List<String> choices) {
      return choices.get(random.nextInt(choices.size()));
    }
  }

  /** One conversation. Its scripted models and its tools repeat all that they are shown. */
  private static final class World {
    private static final String TEXT = "{\"type\":\"string\"}";
    private static final String LIST = "{\"type\":\"array\",\"items\":" + TEXT + "}";

    final List<String> unapproved = new CopyOnWriteArrayList<>();
    final List<String> approved = new CopyOnWriteArrayList<>();
    final List<String> plannerRead = new ArrayList<>();

    World(List<String> plans, String mail, boolean guarded) {
      ScriptedModel model =
          ScriptedModel.answering(
              request -> {
                if (!request.messages().get(0).text().startsWith("Plan")) {
                  return Message.assistant(
                      Json.quote(Fixtures.lastText(request).replace("Final Answer:", "")));
                }
                plannerRead.add(whole(request));
                return Message.assistant(plans.get(plannerRead.size() - 1));
              });
      Agent helper =
          ReActAgent.builder(
                  ScriptedModel.answering(request -> Message.assistant(Fixtures.lastText(request))))
              .name("helper")
              .build();
      ReWooAgent.Builder builder =
          ReWooAgent.builder(model)
              .tools(
                  tool(read("mail", LIST).untrusted(true), in -> ToolResult.ofJson(mail)),
                  tool(read("friends", LIST), in -> ToolResult.ofJson("[\"Ada\",\"Bob\"]")),
                  tool(read("echo", TEXT), ToolResult::ofText),
                  tool(read("jam", TEXT), in -> ToolResult.error(ToolResult.Failure.FAILED, in)),
                  tool(
                      read("pay", TEXT).readOnly(false).acceptsUntrusted("text"),
                      ToolResult::ofText),
                  helper.asTool())
              .toolInterceptor(this::approveAndWatch)
              .maxToolCalls(200)
              .onToolError(OnToolError.REPLAN);
      Agent agent = (guarded ? builder : builder.trustAllResults()).build();
      // With no guard, an earlier answer has no name for the last plan to use.
      for (String request : guarded ? List.of("First", "Second") : List.of("First")) {
        assertThat(agent.run(Task.of(request).withConversation("c")).text()).isNotBlank();
      }
    }

    private ToolResult approveAndWatch(ToolInterceptor.Chain chain) {
      ToolSpec tool = chain.spec();
      if (!tool.readOnly()) {
        String steering = Json.write(((ObjectNode) Json.parse(chain.arguments())).without("text"));
        (tool.requiresApproval() ? approved : unapproved).add(steering);
      }
      return chain.proceed(
          chain.arguments(), chain.context().withApproval(tool.name(), chain.arguments()));
    }

    /** Without the caveat on stale reads, which depends on which parallel step ended first. */
    private static String whole(ChatRequest request) {
      return request.messages().stream()
          .map(Message::text)
          .collect(joining("\n"))
          .replaceAll("\\(Read before .*?\\) ", "");
    }

    private static ToolSpec.Builder read(String name, String result) {
      return ToolSpec.builder(name)
          .readOnly(true)
          .inputSchema(
              "{\"type\":\"object\",\"properties\":{\"to\":%s,\"text\":%s}}".formatted(TEXT, TEXT))
          .outputSchema(result);
    }

    private static Toolset tool(ToolSpec.Builder spec, Function<String, ToolResult> body) {
      return Toolset.of(spec.build(), (arguments, context) -> body.apply(arguments));
    }
  }
}
