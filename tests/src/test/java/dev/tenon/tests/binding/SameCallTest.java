package dev.tenon.tests.binding;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.tenon.annotations.Param;
import dev.tenon.annotations.Tool;
import dev.tenon.tool.CallMeaning;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two calls are the same if their Java arguments are. */
class SameCallTest {
  private static final String ID = "123e4567-e89b-12d3-a456-426614174000";

  enum Speed {
    @JsonAlias("quick")
    FAST,
    SLOW
  }

  record Iban(@JsonAlias("number") String text) {
    Iban {
      text = text.replace(" ", "").toUpperCase(Locale.ROOT);
    }
  }

  /** An entity: all that have no id yet are equal. */
  static final class Line {
    public @Nullable Long id;
    public @Nullable Integer count = 1;

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Line line && Objects.equals(id, line.id);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(id);
    }
  }

  static final class Stamped {
    final UUID made = UUID.randomUUID();
    public @Nullable UUID order;
  }

  static final class Bank {
    int payments;

    @Tool("Pays.")
    void pay(
        @Param("d") Optional<Instant> at,
        @Param("d") Optional<OffsetDateTime> local,
        @Param("d") Optional<UUID> id,
        @Param("d") Optional<BigDecimal> sum,
        @Param("d") Optional<Duration> within,
        @Param("d") Optional<Currency> currency,
        @Param(value = "d", defaultValue = "FAST") Speed speed,
        @Param("d") Optional<Set<Iban>> to,
        @Param("d") Optional<List<Line>> lines,
        @Param("d") Optional<Map<UUID, double[]>> shares,
        @Param("d") Optional<byte[]> proof,
        @Param("d") Optional<Object> extra,
        @Param("d") Optional<String> note,
        @Param("d") Optional<Stamped> stamped,
        @Param(fromContext = true) Locale tenant,
        ToolContext context) {
      payments++;
    }
  }

  private final Bank bank = new Bank();
  private final Toolset tools = SameCallTest_BankToolset.of(bank);

  private static boolean same(ToolSpec spec, String one, String other) {
    return meaning(spec, one).isSameAs(meaning(spec, other));
  }

  private static CallMeaning meaning(ToolSpec spec, String properties) {
    String json = properties.replace("UPPER", ID.toUpperCase(Locale.ROOT)).replace("lower", ID);
    return CallMeaning.of(ToolCall.of(spec.name(), "{" + json.replace('\'', '"') + "}"), spec);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'at':'2030-01-01T10:00:00Z'         | 'at':'2030-01-01 12:00:00.000+02:00'     | true
          'local':'2030-01-01T10:00:00Z'      | 'local':'2030-01-01T10:00+00:00'         | true
          'local':'2030-01-01T10:00:00Z'      | 'local':'2030-01-01T12:00:00+02:00'      | false
          'id':'lower'                        | 'ID':'UPPER'                             | true
          'sum':10,'currency':'EUR'           | 'currency':'eur','sum':'10.00'           | true
          'sum':10                            | 'sum':10.01                              | false
          'within':'PT60M'                    | 'within':'PT1H'                          | true
          'note':null                         | 'speed':'quick'                          | true
          'note':null                         | 'speed':'SLOW'                           | false
          'to':[{'text':'DE 1'},{'text':'b'}] | 'to':[{'number':'B'},{'text':'de1'}]     | true
          'lines':[{}]                        | 'lines':[{'count':1}]                    | true
          'lines':[{'count':1}]               | 'lines':[{'count':2}]                    | false
          'lines':[{'id':1},{'id':2}]         | 'lines':[{'id':2},{'id':1}]              | false
          'shares':{'lower':[1]}              | 'shares':{'UPPER':[1.0]}                 | true
          'proof':'+/8=','extra':{'a':[1]}    | 'proof':'-_8','extra':{'a':[1.0]}        | true
          'extra':1                           | 'extra':'1'                              | false
          'note':'lower'                      | 'note':'UPPER'                           | false
          'note':'10'                         | 'note':'10.0'                            | false
          'stamped':{'order':'lower'}         | 'stamped':{'order':'UPPER'}              | true
          'sum':'x'                           | 'sum':'y'                                | false
          """)
  void spellingsDoNotCountAndValuesDo(String one, String other, boolean expected) {
    assertThat(same(tools.specs().get(0), one, other)).isEqualTo(expected);
    assertThat(bank.payments).isZero();
  }

  @Test
  void aToolKeepsItsMeaningUnderAnotherSpec() {
    ToolSpec renamed = tools.mapSpecs(spec -> ToolSpec.builder("other").build()).specs().get(0);

    assertThat(same(renamed, "'currency':'EUR'", "'currency':'eur'")).isTrue();
    assertThat(meaning(renamed, "").isSameAs(meaning(tools.specs().get(0), ""))).isFalse();
  }

  @Test
  void aToolWithOnlyASchemaGoesByItsFormats() {
    String schema =
        """
        {"type":"object","properties":{"at":{"type":"string","format":"date-time"},
        "ids":{"type":"array","uniqueItems":true,"items":{"type":"string","format":"uuid"}},
        "stops":{"type":"array"}}}""";
    ToolSpec spec =
        Toolset.of(ToolSpec.builder("f").inputSchema(schema).build(), (a, c) -> ToolResult.done())
            .specs()
            .get(0);

    assertThat(same(spec, "'at':'2030-01-01T10:00:00Z'", "'at':'2030-01-01T10:00:00+00:00'"))
        .isTrue();
    assertThat(same(spec, "'ids':['lower','b']", "'ids':['b','UPPER']")).isTrue();
    assertThat(same(spec, "'stops':[1,2]", "'stops':[2,1]")).isFalse();
  }
}
