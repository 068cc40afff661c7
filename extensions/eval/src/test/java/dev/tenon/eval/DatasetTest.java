package dev.tenon.eval;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tenon.internal.Json;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DatasetTest extends Fixture {
  private static final String CSV =
      "id,question,answer\n1,\"Café, \"\"Oslo\"\"?\",007\n2,Two,1.50\n";
  private static final String FIRST =
      "{\"id\":1,\"question\":\"Café, \\\"Oslo\\\"?\",\"answer\":\"007\"}";
  private static final String SECOND = "{\"id\":2,\"question\":\"Two\",\"answer\":1.50}";

  static Stream<Arguments> waysToSaveTheSameRows() {
    String semicolons = "id;question;answer\n1;\"Café, \"\"Oslo\"\"?\";007\n2;Two;1.50\n";
    return Stream.of(
        Arguments.of("d.csv", CSV, UTF_8),
        Arguments.of("d.csv", "```csv\n" + CSV + "```\n", UTF_8),
        Arguments.of("d.json", "```json\n[" + FIRST + "," + SECOND + "]\n```", UTF_8),
        Arguments.of("d.csv", "\uFEFF" + CSV.replace("\n", "\r\n"), UTF_8),
        Arguments.of("d.csv", CSV.replace("\n", "\r"), Charset.forName("windows-1252")),
        Arguments.of("d.txt", "\uFEFF" + semicolons.replace(';', '\t'), UTF_16LE),
        Arguments.of("d.csv", "sep=;\n" + semicolons + ";;\n\n", UTF_8),
        Arguments.of(
            "d.csv",
            "My questions,,\n\n" + CSV.replace("id,question,answer", " ID , Question,ANSWER,"),
            UTF_8),
        Arguments.of(
            "d.csv", CSV.replace("\n2,Two,", "\nid,question,answer\n2.0, \"Two\" , "), UTF_8),
        Arguments.of("d.json", "[" + FIRST + ",\n" + SECOND + "]", UTF_8),
        Arguments.of(
            "d.json",
            "// mine\n[" + FIRST + "," + SECOND.replace("}", ",\"note\":NaN}") + ",]",
            UTF_16BE),
        Arguments.of("d.json", "{\"version\":1,\"data\":[" + FIRST + "," + SECOND + "]}", UTF_8),
        Arguments.of("d.json", FIRST + "\n" + SECOND.replace("\"id\":2", "\"Id\":\"2\""), UTF_8),
        Arguments.of(
            "d.json",
            "{'question':{'0':'Café, \"Oslo\"?','5':'Two'},'answer':{'5':1.50,'0':'007'}}",
            UTF_8),
        Arguments.of(
            "d.json", "{'question':['Café, \"Oslo\"?','Two'],'answer':['007',1.50]}", UTF_8),
        Arguments.of(
            "d.json",
            "{'set':1,'question':{'a':'Café, \"Oslo\"?','b':'Two'},'answer':{'a':'007','b':1.50}}",
            UTF_8),
        Arguments.of("d.jsonl", "\uFEFF" + FIRST + ",\r\n\r\n" + SECOND + "\r\n", UTF_8));
  }

  @ParameterizedTest
  @MethodSource("waysToSaveTheSameRows")
  void aFileReadsTheSameHoweverItWasSaved(String name, String text, Charset charset)
      throws IOException {
    assertThat(read(Files.writeString(folder.resolve(name), text, charset)))
        .containsExactly("1|Café, \"Oslo\"?|007", "2|Two|1.50");
    assertThat(warnings).isEmpty();
  }

  @Test
  void columnsMustBeOfOneLengthAndALoneRowIsNoTable() throws IOException {
    assertThatThrownBy(() -> read(write("d.json", "{'question':['a',2],'answer':['a']}")))
        .hasMessageEndingWith("The column \"answer\" is 1 long, and the questions are 2.");
    assertThatThrownBy(() -> read(write("d.json", "{'question':{'0':'a','x':'b'},'id':{'0':1}}")))
        .hasMessageContaining("The column \"id\" is 1 long");
    assertThat(read(write("d.json", "{'question':{'order':7},'answer':'paid'}")))
        .containsExactly("1|{\"order\":7}|paid");
  }

  @Test
  void aBrokenCsvRowIsNamedByItsLineAndSpoilsNoOther() throws IOException {
    String text =
        "question,answer\n\"two\nlines\",a\n\"stray,b\nfine,\"c\"\none, two,d\n,e\nlast,f";
    assertThat(read(write("d.csv", text)))
        .containsExactly("1|two\nlines|a", "bad", "3|fine|c", "bad", "bad", "6|last|f");
    assertThat(warnings)
        .satisfiesExactly(
            it -> assertThat(it).contains("line 4", "quotes"),
            it -> assertThat(it).contains("line 6", "more cells"),
            it -> assertThat(it).contains("line 7", "no question"));
  }

  @Test
  void aBrokenJsonLineIsNamedByItsLineAndSpoilsNoOther() throws IOException {
    String text =
        "{\"id\":9,\"question\":\"cut\n"
            + SECOND
            + "\n7\n{\"question\":\"a\",\"question\":\"b\"}\n{\"question\":\"e\"}";
    assertThat(read(write("d.jsonl", text)))
        .containsExactly("bad", "2|Two|1.50", "bad", "bad", "5|e|");
    assertThat(warnings)
        .satisfiesExactly(
            it -> assertThat(it).contains("line 1", "not valid JSON"),
            it -> assertThat(it).contains("line 3", "not a JSON object"),
            it -> assertThat(it).contains("line 4", "two values"));
  }

  @Test
  void aRepeatedIdLosesNoRow() throws IOException {
    assertThat(read(write("d.csv", "id,question\na,x\na,y\na_2,z")))
        .containsExactly("a|x|", "a_3|y|", "a_2|z|");
    assertThat(warnings).singleElement().asString().contains("a_3");
  }

  @Test
  void aLoneColumnKeepsItsCommas() throws IOException {
    assertThat(read(write("d.csv", "question\nOne, two; three?\n")))
        .containsExactly("1|One, two; three?|");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          d.csv  | ``                        | has no rows
          d.json | []                        | has no rows
          d.csv  | prompt,answer~a,b         | the columns are prompt, answer
          d.json | [{"prompt":"a"}]          | structure.question_key
          d.csv  | question,Question~a,b     | Two columns are named
          d.json | [{"question":"a"},~{"q" 1}] | line 2, column
          d.xlsx | PK                        | Save it as CSV
          """)
  void aFileThatCannotBeReadSaysWhy(String name, String text, String cause) throws IOException {
    Path file = write(name, text.replace('~', '\n'));
    assertThatThrownBy(() -> read(file))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(name, cause);
  }

  @ParameterizedTest
  @CsvSource({
    "agents/data/rewoo.json, 5",
    "agents/data/wikipedia.json, 3",
    "agents/data/wikipedia.csv, 3",
    "agents/data/wikipedia_generated.json, 3",
    "getting_started/simple_calculator/data/simple_calculator.json, 12",
    "getting_started/simple_calculator/data/simple_calculator_questions.json, 50"
  })
  void theToolkitsOwnDatasetsRead(String name, int rows) {
    Path file = Path.of(System.getProperty("tenon.shared"), "data/nat-configs/examples", name);
    assumeTrue(Files.exists(file), "The NeMo Agent Toolkit's examples are not beside the project");
    assertThat(read(file)).hasSize(rows).doesNotContain("bad");
  }

  private List<String> read(Path file) {
    Settings settings = new Settings(shouting);
    settings.warn = warnings::add;
    return new Dataset(file, settings)
        .read().stream()
            .map(
                row ->
                    row.fault().isEmpty()
                        ? row.id().asText()
                            + "|"
                            + row.question()
                            + "|"
                            + row.get(Columns.ANSWER).map(Json::display).orElse("")
                        : "bad")
            .toList();
  }
}
