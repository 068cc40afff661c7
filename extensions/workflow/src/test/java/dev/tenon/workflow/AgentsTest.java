package dev.tenon.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentsTest extends WorkflowFixture {
  private static final String TEXT_REACT =
      """
      llms: {m: {_type: nim, model: m}}
      workflow:
        _type: react_agent
        llm_name: m
        tool_names: [shout, broken]
      """;
  private static final String FAILING_PLAN =
      """
      [{"plan":"p","evidence":{"placeholder":"#E1","tool":"broken","tool_input":{"text":"tea"}}}]""";

  @Test
  void reactSpeaksTextUnlessToldOtherwise() throws IOException {
    ScriptedModel text =
        ScriptedModel.saying("Action: shout\nAction Input: hi", "Final Answer: done");
    assertThat(run(TEXT_REACT + "  additional_instructions: 'Use {\"a\": 1}'", text, "go").text())
        .isEqualTo("done");
    assertThat(text.requests().get(0).tools()).isEmpty();
    assertThat(text.prompt(1)).contains("HI", "Use {\"a\": 1}", "what to shout");

    ScriptedModel calls = ScriptedModel.saying("done");
    run(TEXT_REACT + "  use_native_tool_calling: true", calls, "go");
    assertThat(calls.requests().get(0).tools()).hasSize(2);
  }

  @Test
  void reactTakesItsOwnPromptWithoutSchemas() throws IOException {
    ScriptedModel model = ScriptedModel.saying("Final Answer: x");
    run(
        TEXT_REACT
            + "  system_prompt: 'Mine {{x}} {tool_names} {tools}'\n  include_tool_input_schema_in_tool_description: no",
        model,
        "go");
    assertThat(model.prompt(0))
        .contains("Mine {x} shout, broken - shout: Shouts.")
        .doesNotContain("what to shout");
  }

  @ParameterizedTest
  @CsvSource({
    "parse_agent_response_max_retries: 2, 2",
    "max_retries: 4, 4",
    "retry_parsing_errors: false, 1",
    "retry_agent_response_parsing_errors: false, 1",
    "verbose: false, 3"
  })
  void reactCountsItsAttemptsAtAReply(String option, int attempts) throws IOException {
    ScriptedModel model = ScriptedModel.answering(request -> Message.assistant(""));
    assertThat(run(TEXT_REACT + "  " + option, model, "go").status())
        .isEqualTo(Status.UNUSABLE_REPLY);
    assertThat(model.requests()).hasSize(attempts);
  }

  @ParameterizedTest
  @CsvSource({"max_tool_calls: 2, 2", "max_iterations: 70, 70", "verbose: false, 15"})
  void reactLimitsItsCalls(String option, int calls) throws IOException {
    ScriptedModel model =
        ScriptedModel.answering(
            request ->
                Message.assistant("Action: shout\nAction Input: n" + request.messages().size()));
    Outcome outcome = run(TEXT_REACT + "  " + option, model, "go");
    assertThat(outcome.status()).isEqualTo(Status.TOOL_CALL_LIMIT);
    assertThat(outcome.events(Event.ToolEnded.class)).hasSize(calls);
  }

  @Test
  void reactRetriesAToolAndThenFailsIfToldTo() throws IOException {
    Outcome outcome =
        run(
            TEXT_REACT + "  tool_call_max_retries: 2\n  pass_tool_call_errors_to_agent: false",
            ScriptedModel.saying("Action: broken\nAction Input: tea"),
            "go");
    assertThat(outcome.status()).isEqualTo(Status.TOOL_FAILED);
    assertThat(shop.failures).hasValue(2);
  }

  @Test
  void aNestedAgentDoesNotUseUpItsParentsLimit() throws IOException {
    ScriptedModel model =
        ScriptedModel.calling("inner", "{\"input\":\"x\"}")
            .thenCalls("shout", "{\"text\":\"a\"}")
            .thenCalls("shout", "{\"text\":\"b\"}")
            .thenSays("inner done")
            .thenSays("done");
    Outcome outcome =
        run(
            """
        functions:
          inner: {_type: tool_calling_agent, tool_names: [shout], verbose: true}
        workflow: {_type: react_agent, tool_names: [inner], max_tool_calls: 1, verbose: true, log_response_max_chars: 12}
        """,
            model,
            "go");
    assertThat(outcome.text()).isEqualTo("done");
    assertThat(log.toString(UTF_8)).containsOnlyOnce("result: A").contains("{\"input\":\"x\"...");
  }

  @Test
  void historyIsCutToMaxHistoryAndNothingIsShownByDefault() throws IOException {
    ScriptedModel model = ScriptedModel.saying("ok");
    List<Message> history =
        List.of(
            Message.user("oldest"),
            Message.assistant("a"),
            Message.user("newest"),
            Message.assistant("b"));
    from("workflow: {_type: tool_calling_agent, tool_names: [shout], max_history: 3}")
        .model(model)
        .load()
        .agent()
        .run(Task.of("go").withHistory(history));
    assertThat(model.prompt(0)).contains("newest").doesNotContain("oldest");
    assertThat(log.size()).isZero();
  }

  @Test
  void toolCallingReturnsDirectlyAndKeepsItsPromptAsWritten() throws IOException {
    ScriptedModel model = ScriptedModel.calling("shout", "{\"text\":\"hi\"}");
    String yaml =
        "workflow: {_type: tool_calling_agent, tool_names: [shout], return_direct: [shout], system_prompt: 'A {b} {{c}}'}";
    assertThat(run(yaml, model, "go").text()).isEqualTo("HI");
    assertThat(model.requests().get(0).messages().get(0).text()).isEqualTo("A {b} {{c}}");
  }

  @Test
  void toolCallingLimitsItsTurnsAndMayFailWithItsTool() throws IOException {
    ScriptedModel model =
        ScriptedModel.answering(
            request ->
                Message.assistant(
                    "",
                    List.of(
                        ToolCall.of(
                            "broken", "{\"text\":\"" + request.messages().size() + "\"}"))));
    String yaml = "workflow: {_type: tool_calling_agent, tool_names: [broken], %s}";
    assertThat(run(yaml.formatted("max_iterations: 2"), model, "go").status())
        .isEqualTo(Status.STEP_LIMIT);
    assertThat(model.requests()).hasSize(3);
    assertThat(run(yaml.formatted("handle_tool_errors: no"), model, "go").status())
        .isEqualTo(Status.TOOL_FAILED);
  }

  @Test
  void rewooTriesAToolThreeTimesAndFails() throws IOException {
    Outcome outcome =
        run(
            "workflow: {_type: rewoo_agent, tool_names: [broken]}",
            ScriptedModel.saying(FAILING_PLAN),
            "go");
    assertThat(outcome.status()).isEqualTo(Status.TOOL_FAILED);
    assertThat(shop.failures).hasValue(3);
  }

  @Test
  void rewooExtractsFromEachItemOfALongList() throws IOException {
    String plan =
        """
        {"steps": [{"id": "E1", "forEach": "#{range(60)}", "extract": {"type": "integer"}, "input": "#{item}"}],
         "answer": "#{E1.sum()}"}""";
    ChatModel model =
        ScriptedModel.answering(
            request -> {
              String asked = request.messages().get(request.messages().size() - 1).text();
              return Message.assistant(asked.equals("go") ? plan : asked);
            });

    assertThat(run("workflow: {_type: rewoo_agent, tool_names: [hours]}", model, "go").text())
        .isEqualTo("1770");
  }

  @Test
  void rewooWithStartEarlyRunsAStepWhileThePlanIsBeingWritten() throws IOException {
    String head = "{\"steps\":[{\"id\":\"E1\",\"tool\":\"shout\",\"input\":{\"text\":\"hi\"}},";
    String tail = "{\"id\":\"E2\",\"tool\":\"hours\",\"input\":{}}]}";
    ChatModel planner =
        (request, call) -> {
          call.emit(head);
          assertThat(shop.shouted).succeedsWithin(Duration.ofSeconds(30));
          call.emit(tail);
          return ChatReply.of(Message.assistant(head + tail), Usage.NONE);
        };
    Outcome outcome =
        run(
            "workflow: {_type: rewoo_agent, tool_names: [shout, hours], start_early: true}",
            ScriptedModel.saying().then(planner).thenSays("done"),
            "go");
    assertThat(outcome.text()).isEqualTo("done");
  }

  @Test
  void rewooPassesAnErrorOnAndTakesItsPrompts() throws IOException {
    ScriptedModel model = ScriptedModel.saying(FAILING_PLAN, "no tea");
    Outcome outcome =
        run(
            """
        workflow:
          _type: rewoo_agent
          tool_names: [broken]
          tool_call_max_retries: 1
          raise_tool_call_error: false
          planner_prompt: Plan with {tools} {tool_names}
          solver_prompt: Solve {task} by {plan}
          additional_instructions: Metric units
          additional_solver_instructions: One word
        """,
            model,
            "go");
    assertThat(outcome.text()).isEqualTo("no tea");
    assertThat(model.requests().get(0).replySchemas()).isEmpty();
    assertThat(model.prompt(0)).contains("Plan with", "Metric units").doesNotContain("One word");
    assertThat(model.prompt(1))
        .contains("Solve go by", "out of tea", "One word")
        .doesNotContain("Metric");
  }

  @Test
  void aRouterSeesAPipelinesDescriptionAndTakesItsPrompts() throws IOException {
    ScriptedModel model = ScriptedModel.saying("unsure", "refunds", "hours", "unsure", "unsure");
    String yaml =
        """
        functions:
          refunds: {_type: nat_sequential/sequential_executor, tool_list: [shout], description: Handles refunds}
        workflow:
          type: router_agent
          branches: [hours, refunds]
          max_router_retries: 2
          detailed_logs: true
          system_prompt: Pick {branch_names} of {branches}
          user_prompt: "{chat_history} Now: {request}"
        """;
    assertThat(run(yaml, model, "my money").text()).isEqualTo("MY MONEY");
    assertThat(model.prompt(0)).contains("Pick hours, refunds", "Handles refunds", "Now: my money");
    assertThat(log.toString(UTF_8)).contains("route: refunds");
    assertThat(run(yaml, model, "when").text()).isEqualTo("nine");
    assertThat(run(yaml, model, "eh").status()).isEqualTo(Status.UNUSABLE_REPLY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pay   | {"cents":5,"account":"a"} | {"cents":5,"account":"a"} | paid 5 to a
          hours | when                      | {}                        | nine
          shout | tea                       | {"text":"tea"}            | TEA
          """)
  void aStageIsApprovedOnceWithItsOwnArguments(
      String tool, String input, String arguments, String answer) throws IOException {
    Toolset guarded =
        ShopToolset.of(shop).mapSpecs(spec -> spec.toBuilder().requiresApproval(true).build());
    Path file =
        write("config.yml", "workflow: {_type: sequential_executor, tool_list: [" + tool + "]}");
    Agent agent = Workflow.fromFile(file).tools(guarded).load().agent();
    Journal journal = Journal.inMemory();
    agent.run(Task.of(input).withJournal(journal));

    Hold hold = SavedRun.read(journal).waiting().get(0);
    assertThat(hold.call().arguments()).isEqualTo(arguments);
    SavedRun.read(journal).approve(hold.id(), "ada");
    assertThat(agent.resume(journal).text()).isEqualTo(answer);
  }

  @Test
  void executorsNeedNoModel() throws IOException {
    String parallel =
        "workflow: {_type: parallel_executor, tool_list: [shout, broken], return_error_on_exception: %s}";
    assertThat(from(parallel.formatted("true")).load().agent().run("tea").text())
        .startsWith("shout:\nTEA\n\nbroken:\nERROR: ")
        .contains("out of tea");
    assertThat(from(parallel.formatted("false")).load().agent().run("tea").status())
        .isEqualTo(Status.TOOL_FAILED);
    Workflow sequence =
        from("workflow: {_type: sequential_executor, tool_list: [pay, shout], workflow_alias: till}")
            .load();
    assertThat(sequence.agent().run("{\"cents\":5,\"account\":\"a\"}").text())
        .isEqualTo("PAID 5 TO A");
    assertThat(sequence.agent().name()).isEqualTo("till");
    assertThat(sequence.summary())
        .contains("Workflow Type: sequential_executor")
        .doesNotContain("Model");
  }

  @Test
  void reasoningPlansWithTheToolsInViewAndHandsOver() throws IOException {
    ScriptedModel model = ScriptedModel.saying("<think>hmm</think>1. Shout it.", "done");
    Outcome outcome =
        run(
            """
        functions:
          worker: {_type: tool_calling_agent, tool_names: [shout], description: Works}
        workflow: {_type: reasoning_agent, augmented_fn: worker}
        """,
            model,
            "say hi");
    assertThat(outcome.text()).isEqualTo("done");
    assertThat(model.prompt(0)).contains("Works", "shout: Shouts.", "say hi");
    assertThat(model.prompt(1)).contains("say hi", "1. Shout it.").doesNotContain("hmm");
  }

  @Test
  void chatCompletionYieldsToTheCallersSystemMessageAndNeverApologises() throws IOException {
    ScriptedModel model =
        ScriptedModel.saying("a", "b").thenFails(ModelException.Kind.QUOTA, "broke");
    Agent agent =
        from("workflow: {_type: chat_completion, system_prompt: 'Mine {x}'}")
            .model(model)
            .load()
            .agent();
    agent.run("go");
    agent.run(Task.of("go").withHistory(List.of(Message.system("Theirs"))));
    assertThat(model.prompt(0)).contains("Mine {x}");
    assertThat(model.prompt(1)).contains("Theirs").doesNotContain("Mine");
    assertThat(agent.run("go").status()).isEqualTo(Status.MODEL_FAILED);
  }

  @Test
  void codeGenerationIsAToolThatTakesAQuery() throws IOException {
    ScriptedModel model = ScriptedModel.saying("fn main() {}");
    Toolset tools =
        from("{functions: {coder: {_type: code_generation, programming_language: Rust}}, workflow: {_type: shout}}")
            .model(model)
            .load()
            .tools();
    assertThat(tools.call("coder", "{\"query\":\"a stub\"}").text()).isEqualTo("fn main() {}");
    assertThat(model.prompt(0)).contains("Rust", "a stub");
  }

  @Test
  void groupsArePrefixedAndTheCallersToolsWin() throws IOException {
    Toolset clock =
        Toolset.of(
            ToolSpec.builder("current_datetime").build(),
            (arguments, context) -> ToolResult.ofText("mine"));
    Toolset tools =
        from("""
        function_groups:
          a: {_type: Shop, include: [pay]}
          b: {_type: test.Shop, exclude: [pay, broken, shout]}
        functions:
          now: {_type: current_datetime, description: Tells the time}
        workflow: {_type: react_agent, tool_names: [a, a__pay, b, now]}
        """)
            .tools(clock)
            .fallbackTools(
                () -> {
                  throw new AssertionError("not needed");
                })
            .validate()
            .tools();
    assertThat(tools.specs())
        .extracting(ToolSpec::name)
        .containsExactly("a__pay", "b__hours", "now");
    assertThat(tools.call("now", "{}").text()).isEqualTo("mine");
    assertThat(tools.spec("now").orElseThrow().description()).isEqualTo("Tells the time");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      add      | 0.1, 0.2, 99.7  | 100
      subtract | 5, 5            | 0
      multiply | 9007199254740993, 1 | 9007199254740993
      divide   | 1, 8            | 0.125
      divide   | 1, 3            | 0.3333333333333333333333333333333333
      compare  | 2, 10           | 2 is less than 10
      divide   | 1, 0            | A number cannot be divided by zero.
      subtract | 1, 2, 3         | Give exactly two numbers, not 3.
      """)
  void theCalculatorGroupIsExact(String tool, String numbers, String expected) throws IOException {
    Toolset tools =
        from("{function_groups: {c: {_type: calculator}}, workflow: {_type: shout}}")
            .load()
            .tools();
    ToolResult result = tools.call("c__" + tool, "{\"numbers\":[" + numbers + "]}");
    assertThat(result.isError()).isEqualTo(expected.endsWith("."));
    assertThat(
            result.isError()
                ? result.text().substring(result.text().length() - expected.length())
                : result.text())
        .isEqualTo(expected);
  }

  @Test
  void withNoFileARouterGivesToolsThatNeedArgumentsAnAgent() {
    ScriptedModel model =
        ScriptedModel.saying("Shop_agent")
            .thenCalls("pay", "{\"cents\":1,\"account\":\"a\"}")
            .thenSays("paid");
    Workflow workflow =
        Workflow.ofAgent("router")
            .tools(new ToolLibrary().add("test.Shop", ShopToolset.of(shop)))
            .model(model)
            .load();
    assertThat(workflow.agent().run("pay a").text()).isEqualTo("paid");
    assertThat(model.prompt(0)).contains("shout", "Shop_agent", "Pays.");
    assertThat(model.prompt(2)).contains("paid 1 to a");
    // A resumed evaluation compares this with what another JVM made.
    assertThat(workflow.fingerprint())
        .containsSubsequence(
            "Shop_agent:",
            "_type:",
            "description:",
            "tool_names:",
            "workflow:",
            "_type:",
            "branches:",
            "name:");
  }
}
