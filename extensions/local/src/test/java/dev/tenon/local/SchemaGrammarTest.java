package dev.tenon.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A model that writes noise is held to each schema, and an outside validator judges the reply. */
class SchemaGrammarTest {
  @TempDir static Path folder;
  private static Path file;

  @BeforeAll
  static void convert() throws IOException {
    TinyModel.assumeEngineLoads();
    file = TinyModel.gguf(folder);
  }

  private static List<String> replies(int count, String... schemas) {
    ChatRequest request = ChatRequest.of(Message.user("Hi")).withReplySchemas(List.of(schemas));
    List<String> replies = new ArrayList<>();
    for (int seed = 0; seed < count; seed++) {
      LocalModel model =
          LocalModel.builder().path(file).threads(1).temperature(2).seed(seed).build();
      try {
        replies.add(model.chat(request).text());
      } catch (ModelException e) {
        assertThat(e.kind()).as(e.getMessage()).isEqualTo(Kind.CUT_OFF);
      }
    }
    return replies;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "{'type':['boolean','null','number']}",
        "{'enum':['a\\'b\\\\','\\n\\u0000','😀',1.5,null,{'a':[1]}]}",
        "{'type':'string','minLength':3,'maxLength':5}",
        "{'type':'string','maxLength':0}",
        "{'type':'string','pattern':'^#E[1-9]\\\\d?(\\\\.[a-z_]{1,4}|\\\\[\\\\d\\\\]){0,2}$'}",
        "{'type':'string','pattern':'^(?:[^a-z\\\\s]{2}|[\\'\\\\\\\\-]+|.?)$'}",
        "{'type':'string','format':'uuid'}",
        "{'type':'integer','minimum':-9223372036854775808,'maximum':9223372036854775807}",
        "{'type':'integer','exclusiveMinimum':1987.5,'exclusiveMaximum':2031}",
        "{'type':'number','minimum':0}",
        "{'type':'array','items':{'type':'boolean'},'minItems':2,'maxItems':4}",
        "{'type':'array','maxItems':0}",
        "{'type':'array','prefixItems':[{'const':1},{'const':2},{'const':3}],'items':false,'minItems':1}",
        "{'type':'array','prefixItems':[{'const':1}],'items':{'type':'null'},'minItems':3}",
        "{'type':'object','additionalProperties':false}",
        "{'type':'object','propertyNames':{'maxLength':6},'additionalProperties':{'type':'null'},'maxProperties':1}",
        "{'type':'object','properties':{'a':{'const':1},'b \\'':{'const':2},'c':{'const':3}},'required':['b \\''],'additionalProperties':false}",
        "{'$ref':'#/$defs/n','$defs':{'n':{'anyOf':[{'type':'null'},{'type':'object','properties':{'next':{'$ref':'#/$defs/n'}},'required':['next']}]}}}"
      })
  void everyReplyFitsTheSchema(String quoted) {
    String schema = quoted.replace('\'', '"');
    Schema validator =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(schema);
    assertThat(replies(20, schema))
        // The engine lets noise spell a character in too many bytes, which Java reads as several.
        .filteredOn(reply -> !reply.contains("\uFFFD"))
        .hasSizeGreaterThan(10)
        .allSatisfy(reply -> assertThat(validator.validate(Json.parse(reply))).as(reply).isEmpty());
  }

  @Test
  void optionalPropertiesComeInEveryChoiceAndOnlyInOrder() {
    String schema = "{\"properties\":{\"z\":{\"const\":1},\"a\":{\"const\":2}}}";
    assertThat(replies(40, schema).stream().map(reply -> reply.replaceAll("[^a-z]", "")))
        .containsOnly("", "z", "a", "za");
  }

  @Test
  void everyIntegerWithinTheBoundsCanBeWritten() {
    assertThat(replies(300, "{\"type\":\"integer\",\"minimum\":-2,\"maximum\":11}"))
        .hasSameElementsAs(IntStream.rangeClosed(-2, 11).mapToObj(String::valueOf).toList());
  }

  // Granite wrote "Colis\\" for Colisée where it was refused the escape.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'string','minLength':12,'maxLength':12}",
        "{'type':'string','pattern':'^[^#]{12}$'}",
        "{'type':'string','pattern':'^[à-ÿ一-龥]$'}",
        "{'type':'string','pattern':'^[😀-😎]$'}"
      })
  void whatIsNotAsciiMayBeEscaped(String quoted) {
    String schema = quoted.replace('\'', '"');
    Schema validator =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(schema);
    assertThat(replies(schema.contains("12") ? 150 : 60, schema))
        .filteredOn(
            reply -> reply.matches("(?s).*\\\\u\\p{XDigit}{4}.*") && !reply.contains("\uFFFD"))
        .isNotEmpty()
        .allSatisfy(reply -> assertThat(validator.validate(Json.parse(reply))).as(reply).isEmpty());
  }

  @Test
  void anEscapeCanSpellAsciiToo() {
    assertThat(replies(60, "{\"type\":\"string\",\"pattern\":\"^['é]$\"}")).contains("\"\\u0027\"");
  }

  @Test
  void aDateHasTheFormOfOne() {
    assertThat(replies(10, "{\"type\":\"string\",\"format\":\"date\"}"))
        .hasSize(10)
        .allMatch(reply -> reply.matches("\"\\d{4}-[01]\\d-[0-3]\\d\""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "false",
        "7",
        "{'type':'text'}",
        "{'enum':[]}",
        "{'anyOf':[]}",
        "{'allOf':[{}]}",
        "{'$ref':'#'}",
        "{'$ref':'#/$defs/absent'}",
        "{'$ref':'other.json'}",
        "{'anyOf':[{'$ref':'#'},{'const':1}]}",
        "{'type':'integer','minimum':2,'maximum':1}",
        "{'type':'integer','minimum':1e-999999999}",
        "{'type':'string','minLength':2,'maxLength':1}",
        "{'type':'array','items':false,'minItems':1}"
      })
  void aSchemaWithNoGrammarGivesWayToTheNext(String quoted) {
    assertThat(replies(1, quoted.replace('\'', '"'), "{\"const\":\"next\"}"))
        .containsExactly("\"next\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "^(a*)*$",
        "^(?=a)a$",
        "^[a$",
        "^a)$",
        "^\\p{L}$",
        "^(a{900}){900}$",
        "^a{3,1}$",
        "a"
      })
  void aPatternThatIsNotTakenLeavesTheLengthToHold(String pattern) {
    String schema = "{\"type\":\"string\",\"maxLength\":0,\"pattern\":" + Json.quote(pattern) + "}";
    assertThat(replies(1, schema)).containsExactly("\"\"");
  }

  @Test
  void aSchemaThatIsNotJsonIsABadRequest() {
    assertThatThrownBy(() -> SchemaGrammar.ofFirst(List.of("{"), "root"))
        .hasMessageStartingWith("A reply schema is not valid JSON");
  }
}
