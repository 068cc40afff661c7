package dev.tenon.tests.wire;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.tenon.annotations.Param;
import dev.tenon.annotations.Tool;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the processor writes, as each provider is sent it, judged by an outside validator. */
class GeneratedSchemasTest {
  sealed interface Payment {}

  record Card(String number, Optional<LocalDate> expiry) implements Payment {}

  record Cash() implements Payment {}

  record Address(String city, Optional<DayOfWeek> day) {}

  static final class Shop {
    /** Places an order. */
    @Tool
    static String order(
        Payment payment,
        Address to,
        Optional<Address> from,
        List<Payment> spares,
        @Param(defaultValue = "2") byte count) {
      return payment + " " + to + " " + from + " " + spares + " " + count;
    }
  }

  private static final Toolset TOOLS = GeneratedSchemasTest_ShopToolset.of();

  private static final String SPARSE =
      """
      {"payment":{"type":"Card","number":"1"},"to":{"city":"Oslo"},"spares":[{"type":"Cash"}]}""";

  private static final String WITH_NULLS =
      """
      {"payment":{"type":"Card","number":"1","expiry":null},"to":{"city":"Oslo","day":null},
       "from":null,"spares":[{"type":"Cash"}],"count":null}""";

  @ParameterizedTest
  @CsvSource({
    "CHAT, parameters, true, true",
    "RESPONSES, parameters, true, true",
    "ANTHROPIC, input_schema, true, false",
    "GEMINI, parametersJsonSchema, false, false"
  })
  void whatTheDialectAllowsReachesTheMethodUnchanged(
      Format format, String field, boolean strict, boolean needsNulls) throws IOException {
    JsonNode tools = sent(format);
    JsonNode schema = tools.findPath(field);
    String arguments = needsNulls ? WITH_NULLS : SPARSE;

    assertThat(tools.findPath("strict").asBoolean()).isEqualTo(strict);
    assertThat(allows(schema, arguments)).isTrue();
    assertThat(allows(schema, SPARSE)).isEqualTo(!needsNulls);
    assertThat(allows(schema, arguments.replace("Cash", "Cheque"))).isFalse();
    assertThat(schema.findParents("$ref"))
        .isNotEmpty()
        .allMatch(reference -> reference.size() == 1);
    assertThat(TOOLS.call("order", arguments).text())
        .isEqualTo(
            "Card[number=1, expiry=Optional.empty] Address[city=Oslo, day=Optional.empty] Optional.empty [Cash[]] 2");
  }

  private static JsonNode sent(Format format) throws IOException {
    ScriptedProvider provider = new ScriptedProvider(format);
    try {
      provider.plays(Turn.says("Hi"));
      provider.model().chat(ChatRequest.of(Message.user("Hello")).withTools(TOOLS.specs()));
      return provider.requests.get(0).path("tools");
    } finally {
      provider.server.close();
    }
  }

  private static boolean allows(JsonNode schema, String json) {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(schema)
        .validate(json, InputFormat.JSON)
        .isEmpty();
  }
}
