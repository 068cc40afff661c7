package dev.tenon.samples.calculator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.model.ModelException.Kind;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Toolset;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CalculatorTest {
  private final Toolset tools = CalculatorToolset.of(new Calculator());

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          add | {"a":0.1,"b":0.2} | 0.3
          subtract | {"a":5,"b":5} | 0
          multiply | {"a":2.5,"b":40} | 100
          divide | {"a":1,"b":8} | 0.125
          power | {"base":2,"exponent":64} | 18446744073709551616
          power | {"base":9,"exponent":0.5} | 3
          """)
  void calculatesExactly(String tool, String arguments, String result) {
    assertThat(tools.call(tool, arguments).text()).isEqualTo(result);
  }

  @Test
  void saysWhenThereIsNoResult() {
    assertThat(tools.call("divide", "{\"a\":1,\"b\":0}").text()).contains("by zero");
    assertThat(tools.call("power", "{\"base\":9,\"exponent\":1e9}").text()).contains("too large");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void answersEachRequestOfAFileAndGoesOnAfterOneFails(String encoding) throws IOException {
    String json = "\uFEFF{\"user_requests\": [\"First\",\r\n\"Second\"]}";
    Path file = Files.write(folder.resolve("user_prompts.json"), json.getBytes(encoding));
    ScriptedModel model =
        ScriptedModel.saying()
            .thenFails(Kind.UNAVAILABLE, "down")
            .thenCalls("add", "{\"a\":1,\"b\":2}")
            .thenSays("Final Answer: 3");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream log = new ByteArrayOutputStream();

    boolean all =
        Main.answerAll(
            Options.parse(List.of(file.toString())),
            model,
            new PrintStream(out, true, UTF_8),
            new PrintStream(log, true, UTF_8));

    assertThat(all).isFalse();
    assertThat(out.toString(UTF_8))
        .containsSubsequence("First", "No answer", "down", "Second", "Final answer : 3");
    assertThat(log.toString(UTF_8)).contains("result: 3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "{", "[]", "{\"user_requests\":[1]}", "{\"user_requests\":[\"a\"]} x"})
  void namesAFileOfAnotherForm(String content) throws IOException {
    Path file = Files.writeString(folder.resolve("mine.json"), content);
    assertThatThrownBy(() -> Options.parse(List.of(file.toString())).requests())
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("mine.json");
  }

  @Test
  void readsTheOptions() {
    assertThat(Options.parse(List.of("--model", "gpt-4o", "--temperature=0.3", "--num_steps", "4")))
        .isEqualTo(
            new Options(Path.of("user_prompts.json"), Optional.of("gpt-4o"), Optional.of(0.3), 4));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--steps", "--model", "--num_steps=0", "--temperature=0,3"})
  void namesAnOptionThatIsWrong(String option) {
    assertThatThrownBy(() -> Options.parse(List.of(option)))
        .hasMessageContaining(option.replaceFirst("=.*", ""));
  }
}
