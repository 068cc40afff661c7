package dev.tenon.workflow;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidationTest extends WorkflowFixture {
  @Test
  void everyErrorComesAtOnceWithItsLineAndTheNearestName() throws IOException {
    List<String> errors =
        errorsOf(
            from(
                """
        llms:
          main: {_type: nim, model_name: m, temperature: warm}
          other: {_type: opnai, model_name: m}
        function_groups:
          math: {_type: calculator, include: [add, devide]}
        functions:
          clock: {_type: current_datetme}
        workflow:
          _type: react_agent
          llm_name: mian
          tool_names:
            - clok
            - math__multiply
          verbose: maybe
          max_tool_calls: 2.5
          system_prompt: Use {tools} and {tool_name}.
        eval:
          evaluators:
            judge: {_type: ragas, llm_name: man}
        """));
    assertThat(errors)
        .satisfiesExactly(
            error ->
                assertThat(error)
                    .startsWith("config.yml:2: llms.main.temperature: must be a number"),
            error -> assertThat(error).startsWith("config.yml:3:").contains("Did you mean openai?"),
            error -> assertThat(error).startsWith("config.yml:5:").contains("Did you mean divide?"),
            error ->
                assertThat(error)
                    .startsWith("config.yml:7:")
                    .contains("Did you mean current_datetime?"),
            error -> assertThat(error).startsWith("config.yml:10:").contains("Did you mean main?"),
            error -> assertThat(error).startsWith("config.yml:12:").contains("Did you mean clock?"),
            error ->
                assertThat(error).startsWith("config.yml:13:").contains("Valid names: math__add."),
            error -> assertThat(error).startsWith("config.yml:14:").contains("true or false"),
            error -> assertThat(error).startsWith("config.yml:15:").contains("a whole number"),
            error -> assertThat(error).startsWith("config.yml:16:").contains("lacks {tool_names}"),
            error -> assertThat(error).startsWith("config.yml:19:").contains("Did you mean main?"));
  }

  @Test
  void aCycleIsSpeltOutEvenIfTheWorkflowDoesNotReachIt() throws IOException {
    assertThat(
            errorsOf(
                from(
                    """
        functions:
          a: {_type: sequential_executor, tool_list: [b]}
          b: {_type: reasoning_agent, augmented_fn: a}
        workflow: {_type: shout}
        """)))
        .containsExactly(
            "config.yml:3: functions.b.augmented_fn: These functions form a cycle: a -> b -> a.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      functions: {}                                                                 | workflow is missing.
      worklow: {_type: shout}                                                       | Is worklow meant to be that?
      workflow: {tool_names: [shout]}                                               | _type is missing.
      workflow: [a]                                                                 | must be a map of options
      workflow: {_type: react_agent}                                                | tool_names is missing.
      workflow: {_type: react_agent, tool_names: []}                                | at least one function
      workflow: {_type: react_agent, tool_names: shout}                             | must be a list
      workflow: {_type: react_agent, tool_names: [{a: b}]}                          | each item must be a name
      workflow: {_type: shout, description: [a]}                                    | must be text, but is a list
      workflow: {_type: router_agent, branches: [pay]}                              | exactly one required parameter
      workflow: {_type: router_agent, branches: [shout], system_prompt: '{branches}'}  | lacks {branch_names}
      workflow: {_type: router_agent, branches: [shout], user_prompt: '{request}'}     | lacks {chat_history}
      workflow: {_type: rewoo_agent, tool_names: [shout], planner_prompt: Plan}        | lacks {tools}
      workflow: {_type: rewoo_agent, tool_names: [shout], solver_prompt: '{plan}'}     | lacks {task}
      workflow: {_type: reasoning_agent, augmented_fn: shout, instruction_prompt_template: Go} | lacks {input_text}
      workflow: {_type: tool_calling_agent, tool_names: [shout], return_direct: [pay]} | pay is not among
      workflow: {_type: sequential_executor, tool_list: [shout, pay], raise_type_incompatibility: yes} | JSON arguments that pay needs
      workflow: {_type: wiki_search, max_results: 99}                               | workflow.max_results:
      workflow: {_type: shout, log_response_max_chars: 1, description: !env X}      | The tag !env
      {workflow: {_type: shout}, functions: {a.b: {_type: shout}}}                  | cannot be a tool's name
      {workflow: {_type: shout}, function_groups: {g: {_type: Shop, include: [pay], exclude: [shout]}}} | beside include
      {workflow: {_type: shout}, function_groups: {g: {_type: Shop}}, functions: {g: {_type: shout}}}   | has this name too
      {workflow: {_type: shout}, llms: {a: {_type: nim}}}                           | model_name is missing
      {workflow: {_type: shout}, llms: {a: {_type: nim, model: m, top_p: 3}}}       | llms.a.top_p:
      {workflow: {_type: shout}, llms: {a: {_type: nim, model: m, base_url: 'no url'}}} | URL
      {workflow: {_type: shout}, llms: {a: {_type: nim, model: m, api_type: responses}}} | api_type
      {workflow: {_type: shout}, llms: {a: {_type: local, path: gone.gguf}}}        | There is no model at
      {workflow: {_type: chat_completion}, llms: {a: {_type: local}, b: {_type: local}}} | Choose one of a, b
      {workflow: {_type: shout}, general: {front_end: {port: 70000}}}               | 0 to 65535
      """)
  void aMistakeIsAnErrorWithItsPlace(String yaml, String expected) throws IOException {
    assertThat(errorsOf(from(yaml)))
        .anySatisfy(error -> assertThat(error).startsWith("config.yml:1: ").contains(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      workflow: {_type: react_agent, tool_names: [shout], verbos: yes}              | workflow.verbos: unknown option, ignored. Did you mean verbose?
      workflow: {_type: react_agent, tool_names: [shout], raise_on_parsing_failure: no} | raise_on_parsing_failure: false is not supported
      workflow: {_type: react_agent, tool_names: [shout], max_retries: 1, parse_agent_response_max_retries: 2} | max_retries: ignored
      workflow: {_type: react_agent, tool_names: [pay], tool_call_max_retries: 3}   | applies to no tool
      workflow: {_type: react_agent, tool_names: [shout], middleware: [cache]}      | workflow.middleware: not supported
      workflow: {_type: sequential_executor, tool_list: [shout], return_error_on_exception: on} | A failure is never an answer
      workflow: {_type: sequential_executor, tool_list: [shout, pay]}               | JSON arguments that pay needs
      workflow: {_type: rewoo_agent, tool_names: [shout], solver_prompt: Be brief}  | neither {plan} nor {task}
      workflow: {_type: shout, _type: shout}                                        | _type is given twice
      {workflow: {_type: shout}, memory: {m: {_type: mem0}}}                        | memory: not supported
      {workflow: {_type: shout}, lms: {}}                                           | Did you mean llms?
      {workflow: {_type: shout}, general: {front_end: {prot: 1}}}                   | Did you mean port?
      {workflow: {_type: shout}, eval: {general: {datset: 1}}}                      | Did you mean dataset?
      {workflow: {_type: shout}, llms: {a: {_type: nim, model: m, temprature: 0}}}  | Did you mean temperature?
      {workflow: {_type: shout}, llms: {a: {_type: nim, model: m, verify_ssl: no}}} | verify_ssl: false is not supported
      {workflow: {_type: shout}, llms: {a: {_type: nim, model: m, thinking: yes}}}  | only to Nemotron
      {workflow: {_type: react_agent, tool_names: [g.add]}, function_groups: {g: {_type: calculator}}} | older spelling of g__add
      """)
  void anOptionWithNoEffectIsOneWarningThatNamesIt(String yaml, String expected)
      throws IOException {
    assertThat(warningsOf(from(yaml)))
        .singleElement()
        .asString()
        .startsWith("config.yml:1: ")
        .contains(expected);
  }

  @Test
  void aDefaultThatAppliesToNoToolDrawsNoWarning() throws IOException {
    assertThat(
            warningsOf(from("workflow: {_type: rewoo_agent, tool_names: [pay], middleware: []}")))
        .isEmpty();
  }

  @Test
  void onlyLoadingNeedsKeysAndOnlyThoseOfModelsInUse() throws IOException {
    WorkflowBuilder builder =
        from(
            """
        llms:
          main: {_type: nim, model_name: m}
          judge: {_type: azure_openai, azure_deployment: d}
        workflow: {_type: chat_completion, llm_name: main}
        """);
    assertThat(builder.validate().agent().run("hi").reason()).contains("NVIDIA_API_KEY");
    assertThatThrownBy(builder::load)
        .hasMessageEndingWith("config.yml:2: nim:m needs a key. Set NVIDIA_API_KEY.");
    environment.put("NVIDIA_API_KEY", "k");
    Workflow workflow = builder.load();
    assertThat(workflow.model("main").name()).isEqualTo("nim:m");
    assertThatThrownBy(() -> workflow.model("judge")).hasMessageContaining("AZURE_OPENAI_ENDPOINT");
    assertThatThrownBy(() -> workflow.model("mian")).hasMessageContaining("Did you mean main?");
  }

  @Test
  void aChainOfFunctionsHasALimit() throws IOException {
    String chain =
        IntStream.range(0, 3000)
            .mapToObj(
                i -> "  f%d: {_type: sequential_executor, tool_list: [f%d]}\n".formatted(i, i + 1))
            .collect(joining());
    assertThat(errorsOf(from("workflow: {_type: shout}\nfunctions:\n" + chain)).get(0))
        .contains("more than 50 deep");
  }
}
