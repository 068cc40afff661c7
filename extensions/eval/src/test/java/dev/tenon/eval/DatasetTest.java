package dev.tenon.eval;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tenon.internal.Json;
import dev.tenon.workflow.internal.dataset.Columns;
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
import org.junit.jupiter.params.provider.ValueSource;

class DatasetTest extends Fixture {
  private static final String CSV =
      "id,question,answer\n1,\"Café, \"\"Oslo\"\"?\",007\n2,Two,1.50\n";
  private static final String FIRST =
      "{\"id\":1,\"question\":\"Café, \\\"Oslo\\\"?\",\"answer\":\"007\"}";
  private static final String SECOND = "{\"id\":2,\"question\":\"Two\",\"answer\":1.50}";

  private final Settings settings = new Settings(new LocalAgent(shouting, ""));

  static Stream<Arguments> waysToSaveTheSameRows() {
    String semicolons = "id;question;answer\n1;\"Café, \"\"Oslo\"\"?\";007\n2;Two;1.50\n";
    return Stream.of(
        Arguments.of("d.csv", CSV, UTF_8),
        Arguments.of("d.csv", "```csv\n" + CSV + "```\n", UTF_8),
        Arguments.of("d.json", "```json\n[" + FIRST + "," + SECOND + "]\n```", UTF_8),
        Arguments.of("d.csv", "\uFEFF" + CSV.replace("\n", "\r\n"), UTF_8),
        Arguments.of("d.csv", CSV.replace("\n", "\r"), UTF_8),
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
            "\uFEFF// mine\n[" + FIRST + "," + SECOND.replace("}", ",\"note\":NaN}") + ",]",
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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Question",
        "question,,",
        "QUESTION;;",
        "\"Question\"",
        ",Question,",
        "Question~",
        "Question~Exported on Monday, by Ann~,,",
        "Question~Answer",
        "Quiz~Question~Question",
        "Question, and its answer",
        "Question,Answer",
        "Question | Answer~Second draft",
        "Question,Geography,~Author,Ann,~",
        "Question;2024"
      })
  void aTitleThatNamesColumnsChangesNoRow(String title) throws IOException {
    for (char separator : ",;\t".toCharArray()) {
      for (String table :
          List.of("id,question,answer~a,One?,1~b,Two,2", "Answer,Question,note~1,One?,~2,Two,x")) {
        String text = table.replace(',', separator).replace('~', '\n');
        assertThat(read(write("d.csv", title.replace('~', '\n') + "\n" + text)))
            .as(text)
            .hasSize(2)
            .isEqualTo(read(write("plain.csv", text)));
      }
    }
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '=',
      quoteCharacter = '`',
      textBlock =
          """
          Question~no,question,gold~1,a,b                  = 1|a|
          Question,,~no,question,gold~1,a,b                = 1|a|
          Question, part two~no;question;gold~1;a;b        = 1|a|
          Question~question~a, b                           = 1|a, b|
          Question,~,question~0,a                          = 1|a|
          id,question,answer~7,question,answer             = 7|question|answer
          id,question,answer~x,Question,answer             = x|Question|answer
          question,gold~Query?,question~b,c                = 1|Query?|~2|b|
          question;answer~Sort x, id, answer, y;z          = 1|Sort x, id, answer, y|z
          question~answer~Define a, question, b~id         = 1|answer|~2|Define a, question, b|~3|id|
          question,answer~"Parse~id,question,answer~",x    = 1|Parse~id,question,answer|x
          """)
  void aRowThatNamesColumnsIsNoHeader(String text, String rows) throws IOException {
    assertThat(String.join("\n", read(write("d.csv", text.replace('~', '\n')))))
        .isEqualTo(rows.replace('~', '\n'));
  }

  @Test
  void aTitleIsNoHeaderWhenTheWholeRowIsTheInput() throws IOException {
    settings.wholeRowIsInput = true;
    assertThat(read(write("d.csv", "Orders\nid,sku\n7,lamp")))
        .containsExactly("7|{\"id\":\"7\",\"sku\":\"lamp\"}|");
    assertThatThrownBy(() -> read(write("d.csv", "Orders\nsku,count\nlamp,2")))
        .hasMessageContaining("Lines 1 and 2 could each be the header");
  }

  @ParameterizedTest
  @ValueSource(strings = {"question~Где кафе?", "[~{\"question\":\"Где кафе?\"}]"})
  void anotherEncodingIsRefusedUntilItIsNamed(String text) throws IOException {
    Charset russian = Charset.forName("windows-1251");
    Path file = Files.writeString(folder.resolve("d.txt"), text.replace('~', '\n'), russian);
    assertThatThrownBy(() -> read(file))
        .hasMessageContainingAll("d.txt, line 2: this is not valid UTF-8", "--encoding");
    settings.encoding = russian;
    assertThat(read(file)).containsExactly("1|Где кафе?|");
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
  void aSecondTableInAnotherOrderIsRefusedHoweverFarDown() {
    String text = "question,answer\n" + "a,b\n".repeat(99) + "Answer,Question\nd,c";
    assertThatThrownBy(() -> read(write("d.csv", text))).hasMessageContaining("Lines 1 and 101");
  }

  @Test
  void aRepeatedIdLosesNoRow() throws IOException {
    assertThat(read(write("d.csv", "id,question\na,x\na,y\na_2,z")))
        .containsExactly("a|x|", "a_3|y|", "a_2|z|");
    assertThat(warnings).singleElement().asString().contains("a_3");
  }

  @Test
  void aRowWithNoIdTakesNoOtherRowsId() throws IOException {
    assertThat(read(write("d.csv", "id,question\n,x\n1,y\n,z")))
        .containsExactly("1_2|x|", "1|y|", "3|z|");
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
          d.csv  | Question~id,prompt,answer~1,a,b | the columns are id, prompt, answer
          d.csv  | question~Why?~id,question,answer~1,a,b | Lines 1 and 3 could each be the header
          d.csv  | question,answer~a,b~answer,question~d,c | Lines 1 and 3 could each be the header
          d.csv  | Question,Rivers~question,topic~a,b | Lines 1 and 2 could each be the header
          d.csv  | Question~A note~question~a | Lines 1 and 3 could each be the header
          d.csv  | Question, answer, id~answer,question,note~a,b,c | could each be the header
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
    assumeTrue(
        Boolean.getBoolean("wide") || Files.exists(file),
        "The NeMo Agent Toolkit's examples are not beside the project");
    assertThat(read(file)).hasSize(rows).doesNotContain("bad");
  }

  private List<String> read(Path file) {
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
