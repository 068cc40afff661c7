package dev.tenon.provider.spi;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaDialectTest {
  private static final String FIND =
      """
      {'type':'object','properties':{
        'q':{'type':'string','description':'Words.','minLength':1,'pattern':'^\\\\w+$'},
        'n':{'type':'integer','minimum':1,'default':5},
        'within':{'$ref':'#/$defs/Range','description':'Where.'}},
       'required':['q'],'additionalProperties':false,
       '$defs':{'Range':{'type':'object','properties':{'type':{'const':'Range'}},
                         'required':['type'],'additionalProperties':false}}}""";

  private static JsonNode tree(String json) {
    return Json.parse(json.replace('\'', '"'));
  }

  private static JsonNode holding(String property) {
    return tree(
        "{'type':'object','properties':{'p':"
            + property
            + "},'required':['p'],'additionalProperties':false}");
  }

  @Test
  void openAiRequiresEverythingAndMakesTheOptionalNullable() {
    JsonNode neutral = tree(FIND);

    assertThat(SchemaDialect.OPENAI_STRICT.derive(neutral))
        .hasValue(
            tree(
                """
            {'type':'object','properties':{
              'q':{'type':'string','description':'Words. (minLength: 1)','pattern':'^\\\\w+$'},
              'n':{'description':'(default: 5)',
                   'anyOf':[{'type':'integer','minimum':1},{'type':'null'}]},
              'within':{'description':'Where.','anyOf':[{'$ref':'#/$defs/Range'},{'type':'null'}]}},
             'required':['q','n','within'],'additionalProperties':false,
             '$defs':{'Range':{'type':'object',
                               'properties':{'type':{'enum':['Range'],'type':'string'}},
                               'required':['type'],'additionalProperties':false}}}"""));
    assertThat(neutral).isEqualTo(tree(FIND));
  }

  @Test
  void anthropicKeepsTheOptionalAndDescribesBounds() {
    JsonNode schema = SchemaDialect.ANTHROPIC_STRICT.derive(tree(FIND)).orElseThrow();

    assertThat(schema.path("required")).isEqualTo(tree("['q']"));
    assertThat(schema.at("/properties/n"))
        .isEqualTo(tree("{'type':'integer','default':5,'description':'(minimum: 1)'}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          OPENAI_STRICT    | 'format':'uri'           | format: uri
          OPENAI_STRICT    | 'pattern':'(?=a)b'       | pattern: (?=a)b
          OPENAI_STRICT    | 'uniqueItems':true       | uniqueItems: true
          ANTHROPIC_STRICT | 'minItems':2             | minItems: 2
          GEMINI           | 'exclusiveMinimum':0.10  | exclusiveMinimum: 0.10
          GEMINI           | 'format':'date'          | format: date
          GRAMMAR          | 'maxLength':5000         | maxLength: 5000
          GRAMMAR          | 'pattern':'a+'           | pattern: a+
          BARE             | 'maximum':9              | maximum: 9
          """)
  void whatADialectLacksIsDescribed(SchemaDialect dialect, String keyword, String note) {
    JsonNode schema =
        dialect.derive(holding("{'type':'string','title':'P'," + keyword + "}")).orElseThrow();

    assertThat(schema.at("/properties/p"))
        .isEqualTo(tree("{'type':'string','description':'(" + note + ")'}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "true",
        "{'type':'array'}",
        "{'type':'object'}",
        "{'type':'object','additionalProperties':{'type':'string'}}",
        "{'type':'string','allOf':[{'type':'string'}]}"
      })
  void strictModesDoNotNarrowWhatTheyCannotSay(String property) {
    assertThat(SchemaDialect.OPENAI_STRICT.derive(holding(property))).isEmpty();
    assertThat(SchemaDialect.ANTHROPIC_STRICT.derive(holding(property))).isEmpty();
    assertThat(SchemaDialect.GEMINI.derive(holding(property))).hasValue(holding(property));
  }

  @ParameterizedTest
  @EnumSource
  void aPropertyMayHaveAKeywordsName(SchemaDialect dialect) {
    JsonNode schema = tree(Json.write(holding("{'type':'string'}")).replace("\"p\"", "'title'"));

    assertThat(dialect.derive(schema)).hasValue(schema);
  }

  @ParameterizedTest
  @CsvSource({
    "'^#E[1-9][0-9]{0,3}(\\.[a-z]+|\\[[^a]\\])*$', true",
    "^\\d+$, false",
    "^a$|^b$, false",
    "^(?:a)$, false",
    "^a+?$, false",
    "^a{5000}$, false"
  })
  void aGrammarKeepsThePatternsThatItCanSpell(String pattern, boolean kept) {
    JsonNode schema = Json.object().put("type", "string").put("pattern", pattern);

    assertThat(SchemaDialect.GRAMMAR.derive(schema).orElseThrow().has("pattern")).isEqualTo(kept);
  }

  @Test
  void recursionSuitsOpenAiButNotAnthropic() {
    JsonNode schema =
        tree(
            "{'$ref':'#/$defs/N','$defs':{'N':"
                + Json.write(holding("{'type':'array','items':{'$ref':'#/$defs/N'}}"))
                + "}}");

    assertThat(SchemaDialect.OPENAI_STRICT.derive(schema).orElseThrow().path("type").asText())
        .isEqualTo("object");
    assertThat(SchemaDialect.ANTHROPIC_STRICT.derive(schema)).isEmpty();
  }

  @Test
  void openAisLimitsAreKept() {
    JsonNode deep = holding("{'type':'string'}");
    for (int level = 1; level < 10; level++) {
      deep = holding(Json.write(deep));
    }
    String values =
        IntStream.rangeClosed(0, 1000).mapToObj(i -> "'" + i + "'").collect(joining(","));

    assertThat(SchemaDialect.OPENAI_STRICT.derive(deep)).isPresent();
    assertThat(SchemaDialect.OPENAI_STRICT.derive(holding(Json.write(deep)))).isEmpty();
    assertThat(SchemaDialect.OPENAI_STRICT.derive(holding("{'enum':[" + values + "]}"))).isEmpty();
  }
}
