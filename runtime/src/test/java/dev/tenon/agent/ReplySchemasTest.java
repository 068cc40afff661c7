package dev.tenon.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.tenon.agent.react.Dialect;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.annotations.Tool;
import dev.tenon.fixtures.Fixtures;
import dev.tenon.fixtures.Shop;
import dev.tenon.model.ChatModel;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The schemas that constrain a model, judged by an independent validator. */
class ReplySchemasTest {
  static final class Files {
    record Dir(String name, List<Dir> subs, int size) {}

    @Tool("d")
    static int count(Dir top) {
      return top.subs().size();
    }
  }

  private static final Toolset TOOLS =
      Toolset.join(new Shop().tools, ReplySchemasTest_FilesToolset.of());

  private static List<String> schemasOf(Function<ChatModel, Agent> agent) {
    ScriptedModel model = ScriptedModel.saying();
    agent.apply(model).run("q");
    return model.requests().get(0).replySchemas();
  }

  private static boolean allows(String schema, String reply) {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(schema)
        .validate(reply.replace('\'', '"'), InputFormat.JSON)
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          add {'a':1,'b':'#E1.items[0].price'}                                | true  | true
          sum {'numbers':[1,'#E1']}                                           | true  | true
          sum {'numbers':'#E1'}                                               | true  | true
          count {'top':{'name':'#E1 x','subs':[{'name':'','subs':'#E2','size':'#E3'}],'size':1}} | true | true
          now {},'after':['E2']                                               | true  | true
          add {'a':1,'b':'two'}                                               | false | true
          add {'query':'x'}                                                   | false | true
          nothing {}                                                          | false | false
          """)
  void aPlanMayHaveAReferenceInEverySlot(String step, boolean exact, boolean byName) {
    List<String> schemas = schemasOf(model -> ReWooAgent.builder(model).tools(TOOLS).build());

    assertThat(allows(schemas.get(0), Fixtures.plan(step))).isEqualTo(exact);
    assertThat(allows(schemas.get(1), Fixtures.plan(step))).isEqualTo(byName);
  }

  @Test
  void aStepTiesEachToolToItsInput() {
    String schema =
        schemasOf(
                model ->
                    ReActAgent.builder(model)
                        .dialect(Dialect.constrainedJson())
                        .tools(TOOLS)
                        .build())
            .get(0);

    assertThat(
            allows(
                schema,
                "{'Thought':'t','Action':'count','ActionInput':{'top':{'name':'a','subs':[],'size':1}}}"))
        .isTrue();
    assertThat(allows(schema, "{'Thought':'t','FinalAnswer':'4'}")).isTrue();
    // Granite writes each of these once it has begun with "Action".
    assertThat(List.of("None", "none", "FinalAnswer"))
        .allMatch(it -> allows(schema, "{'Thought':'t','Action':'" + it + "','FinalAnswer':'4'}"));
    assertThat(allows(schema, "{'Thought':'t','Action':'add','ActionInput':{'query':'x'}}"))
        .isFalse();
  }

  @Test
  void aRouteIsOneOfTheNames() {
    String schema =
        schemasOf(model -> RouterAgent.builder(model).branch(Agent.ofTool(TOOLS, "echo")).build())
            .get(0);

    assertThat(allows(schema, "{'branch':'echo'}")).isTrue();
    assertThat(allows(schema, "{'branch':'legal'}")).isFalse();
  }
}
