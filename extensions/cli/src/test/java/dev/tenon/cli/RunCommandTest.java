package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RunCommandTest extends CommandFixture {
  @AutoClose final ScriptedServer server = new ScriptedServer();

  @BeforeEach
  void writeAConfig() throws IOException {
    environment.put("OPENAI_BASE_URL", server.url() + "/v1");
    write(
        "chat.yml",
        "llms: {m: {_type: openai, model: m}}\nworkflow: {_type: chat_completion, llm_name: m}");
  }

  private Result chat(String... more) {
    return tenon(
        Stream.concat(Stream.of("run", "--config_file", "chat.yml"), Stream.of(more))
            .toArray(String[]::new));
  }

  @Test
  void theAnswerAloneIsOnStandardOutput() {
    Result result = chat("--input", "@hi -- there");
    assertThat(result.out()).isEqualTo("heard @hi -- there\n");
    assertThat(result.err())
        .contains(
            "Configuration Summary:",
            "Workflow Type: chat_completion",
            "Number of LLMs: 1",
            "Model: openai:m")
        .doesNotContain("replied");
    assertThat(result.status()).isZero();
    assertThat(chat("--input", "hi", "--quiet").err()).isEmpty();
  }

  @Test
  void verboseStepsHaveTimesAndTokensAndAreCut() {
    Result result =
        chat(
            "--input",
            "a long question",
            "--override",
            "workflow.verbose",
            "true",
            "--override",
            "workflow.log_response_max_chars",
            "6");
    assertThat(result.err())
        .contains("input: a long...")
        .containsPattern("replied \\([\\d.]+ m?s, 10 tokens in, 2 out\\)");
    assertThat(result.out()).isEqualTo("heard a long question\n");
  }

  @Test
  void withNoFileEachKindOfAgentShowsItsStepsOnTheModelThatHasAKey() throws IOException {
    write("Greeter.java", GREETER);
    write(".env", "OPENAI_API_KEY=key");
    Result react = tenon("run", "--tools", "Greeter.java", "--input", "hi");
    assertThat(react.out()).isEqualTo("heard \u00a1Hola, Zo\u00eb!\n");
    assertThat(react.err())
        .contains("since OPENAI_API_KEY is set", "call: greet", "result: \u00a1Hola");
    assertThat(tenon("run", "--tools", "Greeter.java", "--agent", "rewoo", "--input", "hi").out())
        .contains("\u00a1Hola, Plan!");
    assertThat(tenon("run", "--tools", "Greeter.java", "--agent", "router", "--input", "Al").out())
        .isEqualTo("\u00a1Hola, Al!\n");
  }

  @Test
  void theModelOptionReplacesTheFilesModel() {
    assertThat(chat("--model", "compatible:other", "--input", "hi").status()).isZero();
    assertThat(server.requests.get(0).path("model").asText()).isEqualTo("other");
  }

  @Test
  void repeatedInputsAreAnsweredInOrderAndOneFailureIsStatusOne() {
    Result result = chat("--input", "a", "--input", "please refuse", "--input", "c");
    assertThat(result.out()).isEqualTo("heard a\nheard c\n");
    assertThat(result.err())
        .contains("error: input 2: ", "refused as asked")
        .doesNotContain("\tat ");
    assertThat(result.status()).isEqualTo(1);
    assertThat(chat("--input", "please refuse", "--log-level", "debug").err()).contains("\tat ");
  }

  @Test
  void theStepsOfRepeatedInputsSayWhoseTheyAre() {
    assertThat(chat("--input", "a", "--input", "b", "--verbose").err())
        .containsPattern("\\[input 1: \\w+] input: a")
        .containsPattern("\\[input 2: \\w+] input: b")
        .containsPattern("\\[input 2: \\w+/\\S+] replied");
    assertThat(chat("--input", "a", "--verbose").err()).containsPattern("\\[\\w+] input: a");
  }

  @Test
  void anInputFileIsOneInputHoweverItWasSaved() throws IOException {
    Files.write(folder.resolve("q.txt"), "caf\u00e9\r\nbar\r\n".getBytes(UTF_16));
    assertThat(chat("--input_file", "q.txt").out()).isEqualTo("heard caf\u00e9\nbar\n");
    input = "one\ntwo";
    assertThat(chat("--input_file", "-").out()).isEqualTo("heard one\ntwo\n");
  }

  @Test
  void withNoInputLinesAreTurnsOfAConversation() {
    input = "I am Ada\r\n\nWho am I?\nexit\nunread\n";
    assertThat(chat().out()).isEqualTo("heard I am Ada\nheard Who am I?\n");
    assertThat(Json.write(server.requests.get(1))).contains("heard I am Ada");
  }

  @Test
  void anAgentThatWasHandedTheConversationKeepsItAndIsNamed() throws IOException {
    write(
        "chat.yml",
        """
        llms: {m: {_type: openai, model: m}}
        functions: {billing: {_type: chat_completion, llm_name: m}}
        workflow: {_type: tool_calling_agent, llm_name: m, handoffs: [billing]}
        """);
    input = "One\nTwo\n";

    Result result = chat("--verbose");

    assertThat(result.out()).endsWith("\nOne\nheard Two\n");
    assertThat(result.err()).containsOnlyOnce("handoff: billing");
    assertThat(result.err().lines().filter("answered by billing"::equals)).hasSize(2);
    assertThat(server.requests).hasSize(3);
  }

  @Test
  void aConversationIdJoinsRepeatedInputs() {
    chat("--conversation_id", "c", "--input", "I am Ada", "--input", "Who am I?");
    assertThat(Json.write(server.requests.get(1))).contains("heard I am Ada");
  }

  @Test
  void aMistakeIsStatusTwoAndAsksNoModel() throws IOException {
    write("blank.txt", " \n");
    assertRefused(tenon(), "subcommand", "validate");
    assertRefused(tenon("rnu"), "run");
    assertRefused(chat("--inptu", "a"), "--input");
    assertRefused(chat("Who am I?"), "No option takes \"Who am I?\"", "after --input");
    assertRefused(chat("--input", "Who", "am", "I?"), "No option takes \"am\"", "Quote");
    assertRefused(tenon("tools", "--tools", "A.java", "B.java"), "\"B.java\"", "repeat an option");
    assertRefused(chat("--input", " "), "blank");
    assertRefused(chat(), "There is no input");
    assertRefused(chat("--input_file", "blank.txt"), "blank.txt is blank");
    assertRefused(chat("--input_file", "gone.txt"), "There is no file", "gone.txt");
    assertRefused(chat("--input_file", "blank.txt", "--input", "a"), "not both");
    assertRefused(chat("--input", "a", "--agent", "rewoo"), "--agent");
    assertRefused(chat("--input", "a", "--override", "workflow.verbose"), "--override");
    assertRefused(chat("--input", "a", "--model", "gpt-4o"), "provider:name");
    assertRefused(chat("--input", "a", "--model", "anthropic:x"), "ANTHROPIC_API_KEY");
    assertRefused(tenon("run", "--agent", "rewo", "--input", "a"), "Did you mean rewoo?");
    assertRefused(tenon("run", "--config_file", "gone.yml", "--input", "a"), "There is no file");
    assertRefused(tenon("validate"), "--config_file");
    assertThat(server.requests).isEmpty();
  }

  @Test
  void validateShowsErrorsWithTheWarningsThatExplainThem() throws IOException {
    write("bad.yml", "workflow:\n  _type: react_agent\n  tool_name: [a]");
    assertRefused(
        tenon("validate", "--config_file", "bad.yml"),
        "bad.yml:1: workflow: tool_names is missing",
        "warning: ",
        "bad.yml:3: workflow.tool_name");
  }

  @Test
  void validateChecksTheEvalSectionToo() throws IOException {
    String workflow = "workflow: {_type: chat_completion}\n";
    write("bad.yml", workflow + "eval: {general: {max_concurrency: many}}");
    write("odd.yml", workflow + "eval: {evaluators: {mine: {_type: langsmith}}}");

    assertRefused(tenon("validate", "--config_file", "bad.yml"), "max_concurrency", "many");
    assertThat(tenon("validate", "--config_file", "odd.yml").err())
        .contains("warning: ", "langsmith");
  }

  @Test
  void eachWarningIsShownOnce() throws IOException {
    write(
        "warns.yml",
        """
        functions:
          chat: {_type: chat_completion}
        workflow: {_type: react_agent, tool_names: [chat], tool_call_max_retries: 2, colour: red}
        """);
    Result result = tenon("validate", "--config_file", "warns.yml");
    assertThat(result.err())
        .containsOnlyOnce("applies to no tool")
        .containsOnlyOnce("workflow.colour")
        .hasLineCount(2);
    assertThat(result.status()).isZero();
    assertThat(tenon("--log-level", "ERROR", "validate", "--config_file", "warns.yml").err())
        .isEmpty();
  }
}
