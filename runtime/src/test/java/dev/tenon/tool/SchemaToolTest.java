package dev.tenon.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.internal.Json;
import dev.tenon.internal.Pending;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tools that are made from a schema. Single quotes here stand for double ones. */
class SchemaToolTest {
  private static final String PETS =
      """
      {'type':'object','properties':{'pet':{'$ref':'#/$defs/Pet'}},'required':['pet'],'$defs':{'Pet':{'anyOf':[
        {'type':'object','properties':{'kind':{'const':'cat'},'lives':{'type':'integer'}},'required':['kind','lives'],'additionalProperties':false},
        {'type':'object','properties':{'kind':{'const':'dog'},'friend':{'$ref':'#/$defs/Pet'}},'required':['kind'],'additionalProperties':false}]}}}""";

  private static Toolset echo(String schema) {
    return Toolset.of(
        ToolSpec.builder("f").inputSchema(schema.replace('\'', '"')).build(),
        (arguments, context) -> ToolResult.ofJson(arguments));
  }

  private static Toolset echoOf(String valueSchema) {
    return echo(
        "{'type':'object','properties':{'v':"
            + valueSchema
            + "},'required':['v'],'additionalProperties':false}");
  }

  private static String call(Toolset tools, String arguments) {
    return tools.call("f", arguments.replace('\'', '"')).text().replace('"', '\'');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'integer'}                                    | '5'                    | 5
          {'type':'integer'}                                    | 1e2                    | 100
          {'type':'number'}                                     | '0.10000000000000000001' | 0.10000000000000000001
          {'type':'boolean'}                                    | 'true'                 | true
          {'type':'string'}                                     | 1.50                   | '1.50'
          {'type':['string','integer']}                         | 5                      | 5
          {'type':['integer','string']}                         | '5'                    | '5'
          {'type':['integer','null']}                           | null                   | null
          {'type':'string','nullable':true}                     | null                   | null
          {'type':'array','items':{'type':'integer'}}           | '[1, 2.0]'             | [1,2]
          {'enum':['very_fast',2]}                              | 'Very Fast'            | 'very_fast'
          {'enum':['very_fast',2]}                              | '2'                    | 2
          {'anyOf':[{'type':'integer'},{'type':'string'}]}      | '5'                    | '5'
          {'anyOf':[{'type':'null'},{'type':'integer'}]}        | '5'                    | 5
          {'type':'string','anyOf':[{'format':'date'}]}         | 5                      | '5'
          {'type':'object','additionalProperties':{'type':'integer'}} | {'a':'1','A':2}  | {'a':1,'A':2}
          {'properties':{'a':{}},'additionalProperties':{}}     | {'A':1}                | {'A':1}
          {'required':['a'],'additionalProperties':{}}          | {'A':1}                | {'a':1}
          {}                                                    | {'a':[1.0,null,'']}    | {'a':[1.0,null,'']}
          {'type':'integer','multipleOf':2,'not':{'const':3}}   | 3                      | 3
          {'type':'string','pattern':'(?P<other>dialect)'}      | 'x'                    | 'x'
          """)
  void whatHasOneMeaningReachesTheFunctionInItsCanonicalForm(
      String schema, String given, String canonical) {
    assertThat(call(echoOf(schema), "{'v':" + given + "}")).isEqualTo("{'v':" + canonical + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'integer'}                                | 5.7           | v: expected an integer, but got 5.7.
          {'type':'integer'}                                | ''            | v: expected an integer, but got ''.
          {'type':'integer'}                                | null          | v: expected an integer, but got null.
          {'type':'number'}                                 | 1e9999        | of at most 1000 digits
          {'type':'boolean'}                                | 'yes'         | v: expected true or false
          {'type':'string'}                                 | []            | v: expected a string, but got an array.
          {'type':'array'}                                  | 'a, b'        | v: expected an array
          {'type':'integer','minimum':1,'maximum':5}        | '9'           | v: expected at most 5
          {'type':'number','exclusiveMinimum':0}            | 0             | v: expected more than 0
          {'type':'string','maxLength':1}                   | 'ab'          | at most 1 character
          {'type':'string','pattern':'^a'}                  | 'ba'          | matches ^a
          {'type':'array','minItems':2,'items':{'type':'string'}} | [{}]    | v[0]: expected a string
          {'type':'array','minItems':2}                     | [1]           | at least 2 items
          {'enum':['red','green']}                          | 'gren'        | one of red, green (nearest: green)
          {'enum':['+','-']}                                | '_'           | one of +, -
          {'enum':['','a']}                                 | '-'           | but got '-'
          {'anyOf':[{'type':'null'},{'type':'integer'}]}    | 'x'           | v: expected an integer
          {}                                                | {'a':1,'a':2} | v.a: expected once
          false                                             | 1             | v: expected no value
          """)
  void theRestIsRefusedInTheWordsOfGeneratedTools(String schema, String given, String fault) {
    assertThat(call(echoOf(schema), "{'v':" + given + "}"))
        .startsWith("f did not run.")
        .contains(fault);
  }

  @Test
  void namesAreMatchedAndOptionalBlanksAreDropped() {
    String properties =
        "'properties':{'userId':{'type':'integer'},'limit':{'type':'integer'},'note':{'type':'string'}},'required':['userId']";
    Toolset closed = echo("{'type':'object'," + properties + ",'additionalProperties':false}");

    assertThat(call(closed, "{'note':'','limit':'','user_id':'1'}"))
        .isEqualTo("{'userId':1,'note':''}");
    assertThat(call(closed, "{'userId':1,'limit':null}")).isEqualTo("{'userId':1}");
    assertThat(call(closed, "7")).isEqualTo("{'userId':7}");
    assertThat(call(closed, "{'limt':1}"))
        .contains("Did you mean limit?", "userId: expected an integer, but it is missing.");
    assertThat(call(echo("{'type':'object'," + properties + "}"), "{'extra':[1],'userId':1}"))
        .isEqualTo("{'userId':1,'extra':[1]}");
  }

  @Test
  void aUnionIsReadByItsTagAndItsFaultsAreThoseOfThatVariant() {
    Toolset pets = echo(PETS);

    assertThat(call(pets, "{'pet':{'friend':{'lives':'9','kind':'Cat'},'kind':'dog'}}"))
        .isEqualTo("{'pet':{'kind':'dog','friend':{'kind':'cat','lives':9}}}");
    assertThat(call(pets, "{'pet':{'kind':'cat'}}"))
        .endsWith("- pet.lives: expected an integer, but it is missing.");
    assertThat(call(pets, "{'pet':{'kind':'fish'}}"))
        .contains("pet.kind: expected one of cat, dog");
  }

  @Test
  void alternativesInsideAlternativesDoNotTakeExponentialTime() {
    String list = "{'type':'array','items':{'$ref':'#/properties/v'}}";

    assertThat(
            call(
                echoOf("{'anyOf':[" + list + "," + list + "]}"),
                "{'v':" + "[".repeat(90) + "1" + "]".repeat(90) + "}"))
        .contains("expected an array, but got 1");
  }

  @Test
  void aPendingValueFitsAnySlotButHidesNoOtherFault() {
    ToolContext planning = ToolContext.of(Pending.class, Pending.ALLOWED);
    Function<String, Optional<ToolResult>> check =
        json ->
            echo(PETS)
                .check(
                    "f", json.replace('\'', '"').replace("?", Json.quote(Pending.VALUE)), planning);

    assertThat(check.apply("{'pet':?}")).isEmpty();
    assertThat(check.apply("{'pet':{'kind':?,'lives':9}}")).isEmpty();
    assertThat(check.apply("{'pet':{'kind':'dog','friend':{'kind':'cat','lives':?}}}")).isEmpty();
    assertThat(check.apply("{'pet':{'kind':'cat','lives':?,'wings':2}}").orElseThrow().text())
        .contains("wings")
        .doesNotContain("pending");
    assertThat(
            echo(PETS)
                .check("f", "{\"pet\":" + Json.quote(Pending.VALUE) + "}", ToolContext.empty()))
        .isPresent();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "not json",
        "[]",
        "{}",
        "{'type':'string'}",
        "{'type':'object','properties':{'a':'string'}}",
        "{'type':'object','properties':{'a':{'type':'dict'}}}",
        "{'type':'object','properties':{'a':{'$ref':'#/$defs/Gone'}}}",
        "{'type':'object','properties':{'a':{'anyOf':[{'$ref':'#/properties/a'}]}}}"
      })
  void aSchemaThatCannotBeUsedIsRefusedWhenTheToolIsMade(String schema) {
    assertThatThrownBy(() -> echo(schema))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("The input schema of f cannot be used: ");
  }
}
