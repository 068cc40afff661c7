package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingsTest extends CommandFixture {
  @BeforeEach
  void writeConfigs() throws IOException {
    String config =
        """
        functions: {sum: {_type: calculate}}
        workflow: {_type: sequential_executor, tool_list: [sum], description: "%s"}
        """;
    write("config.yml", config.formatted("${ABOUT:-Sums}"));
    write("linking.yml", config.formatted("file://about.txt"));
    write("derived.yml", "base: bad.yml");
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          bad.yml,   validate --config_file=bad.yml
          bad.yml,   validate --config_file=derived.yml
          about.txt, validate --config_file=linking.yml
          .env,      validate --config_file=config.yml
          Bad.java,  tools --tools=Bad.java
          q.txt,     run --config_file=config.yml --input_file=q.txt
          d.csv,     eval --config_file=config.yml --dataset=d.csv
          """)
  void oneBadByteInAnyFileIsRefusedWithItsLine(String name, String command) throws IOException {
    Files.write(folder.resolve(name), withABadByte().readAllBytes());
    assertRefused(tenon(command.split(" ", -1)), name + ", line 2: this is not valid UTF-8.");
  }

  @ParameterizedTest
  @CsvSource({
    "call sum - --config_file=config.yml",
    "run --config_file=config.yml --input_file=-",
    "run --config_file=config.yml"
  })
  void oneBadByteInStandardInputIsRefusedWithItsLine(String command) {
    assertRefused(tenon(withABadByte(), false, command.split(" ", -1)), "Standard input, line 2");
  }

  @Test
  void aPersonMayTypeABadLineAgain() {
    InputStream typed = new ByteArrayInputStream("é\n6*7\n".getBytes(ISO_8859_1));
    Result result = tenon(typed, true, "run", "--config_file=config.yml");
    assertThat(result.err()).contains("Type it again");
    assertThat(result.out()).isEqualTo("42\n");
  }

  @Test
  void aDatasetsEncodingCanBeNamed() throws IOException {
    Files.writeString(
        folder.resolve("d.csv"), "question,topic\n6*7,Счёт\n", Charset.forName("windows-1251"));
    String eval = "eval --config_file=config.yml --dataset=d.csv --output_dir=out";
    assertThat(tenon((eval + " --encoding=windows-1251").split(" ", -1)).status()).isZero();
    assertThat(Files.readString(folder.resolve("out/workflow_output.json"))).contains("Счёт");
  }

  private static InputStream withABadByte() {
    return new ByteArrayInputStream("\n# café\n".getBytes(ISO_8859_1));
  }
}
