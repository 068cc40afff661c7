package dev.tenon.agent.rewoo.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvaluationTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          0.1 + 0.2                                      => 0.3
          E1[0].total + 4.50                             => 24.40
          E1[0].total * 0.1                              => 1.990
          E1[1].total                                    => 1e2
          E1[1].total / 0.1                              => 1000
          9007199254740993 + 9223372036854775807         => 9232379236109516800
          0.0001 * 0.0001                                => 0.00000001
          [7 / 2, 2 / 3, -7 % 3, 7.5 % 2]                => [3.5,0.6666666666666666666666666666666667,-1,1.5]
          [round(2.345, 2), round(-2.5), (5).round(2)]   => [2.35,-3,5.00]
          [int(-2.9), int('12'), number(' 1.50 ')]       => [-2,12,1.50]
          1 + 2 * 3 - -4                                 => 11
          [1 == 1.0, [1, {'a': 2}] == [1.0, {'a': 2.0}]] => [true,true]
          E1.filter(o, o.late).map(o, o.total).sum()     => 20.00
          [E1.sum(o, o.id), [].sum(), sum([1, 2])]       => [6,0,3]
          [E1.minBy(o, o.due).id, E1.maxBy(o, o.status).id, E1.maxBy(o, size(o.tags) * 0).id] => [2,2,1]
          E1.sortBy(o, -o.total).map(o, o.id)            => [2,1,3]
          E1.sortBy(o, o.placed).map(o, o.id)            => [1,2,3]
          [E1.exists(o, 'gift' in o.tags), E1.all(o, o.late), [].all(x, false)] => [true,false,true]
          E1.map(x, x.tags.map(x, x + '!') + [x.id])     => [['gift!',1],[2],[3]]
          E1.map(o, o.note)                              => ['ring twice',null,null]
          E1.filter(o, o.note != null).map(o, o.id).join(', ') => '1'
          E2.rates.filter(k, E2.rates[k] > 1.5)          => ['7']
          [E2.rates[7], 'USD' in E2.rates, E2.rates['CHF'] == null] => [2,true,true]
          E2.pays.by == 'card' ? E2.pays.last4 : E2.pays.iban => 'DE02'
          E3 != null ? E3.amount : 0                     => 0
          E4.filter(r, r != null).sum(r, r.amount)       => 2.00
          [size(E2.name), size('😀'), E2.rates.size()]   => [7,1,2]
          [E2.name.contains('ë A'), E2.name.startsWith('z'), E2.name.endsWith('sh')] => [true,false,true]
          'É' + E2.name.lowerAscii() + string(E2.code)   => 'Ézoë ash7'
          'a\\tb\\u0041\\d'                              => 'a\\tbA\\\\d'
          E1[0].placed.substring(0, 16).replace('T', ' ') => '2030-01-01 10:00'
          ['😀ab'.substring(1)] + 'a,,b,'.split(',')     => ['ab','a','','b','']
          E1[range(size(E1)).maxBy(i, E1[i].total)].id   => 2
          [[1, '1'], [], [1.0, [2]], 3, [[2.0]]].flatten().distinct() => [1,'1',[2],3]
          E1[0].placed < E1[1].placed                    => true
          E1[0].placed == '2030-01-01T08:00:00Z'         => true
          [E1[1].placed <= '2030-01-01', E1[1].placed == date('2030-01-01')] => [true,true]
          E1[0].placed in [timestamp('2030-01-01 08:00')] => true
          [E1[0].due + E2.grace, E1[0].due + duration('P1M'), E1[0].due - duration('31d')] => ['2030-02-02','2030-02-28','2029-12-31']
          [E1[0].placed + duration('1h30m'), duration('1.5s') + E1[2].placed] => ['2030-01-01T11:30:00+02:00','2030-01-02T00:30:01.5']
          timestamp('2030-01-01T10:00+01:00[Europe/Paris]') => '2030-01-01T10:00:00+01:00'
          [(E1[0].due - E1[1].due).getDays(), duration('-90.5s').getSeconds()] => [26,-90]
          ['PT10H', 'PT9H'].sortBy(x, x) + ['PT9H', 'PT10H', 'Pear'].sortBy(x, x) => ['PT9H','PT10H','PT10H','PT9H','Pear']
          '2030-01-01T10:00+02:00[Europe/Kyiv]' < '2030-01-01T09:00Z' => true
          ['2030-01-03T10:00:00'].map(t, [t <= '2030-01-03', t > '2030-01-03', t == '2030-01-03T10:00']) => [[true,false,true]]
          ['PT1H', 'PT2H', 'PT3H'].map(d, [d > '2h', d == 'PT120M']) => [[false,false],[false,true],[true,false]]
          ['10:00:00'].map(t, [t <= '10:00', t > '9:30', t in ['10:00'], t == 'noon']) => [[true,true,true,false]]
          ['2030-01-03T10:00', '2030-01-03', '2030-01-03T11:00+02:00'].sortBy(t, t) => ['2030-01-03','2030-01-03T11:00+02:00','2030-01-03T10:00']
          ['P1M' == 'P1M', 'P1M' == 'P1Y', '1h' == '60m', '1:30' == '01:30'] => [true,false,false,false]
          [E2.grace > '47h', E2.grace == duration('P2D')] => [true,true]
          [E5.n + 1, E5.in, E5['a key'][0], E5.größe, E5.nothing == null] => [3,'SECRET',true,null,true]
          false && 1 / 0 > 0 || true ? 1 : 1 / 0         => 1
          """)
  void gives(String source, String expected) throws Exception {
    Template template = Template.expression(source);
    assertThat(Shop.faults(template)).isEmpty();
    assertThat(Shop.evaluate(template)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          E1[3].id + 1                    => in #E1[3]: the list has no item at that index.
          E1[1 / 2]                       => the list has no item at that index.
          E1[1].note                      => the result of #E1 has no #E1[1].note.
          size(E1[1].note)                => #E1[1].note is null.
          E1[1].replaces.id + 1           => #E1[1].replaces is null.
          E2.rates[E5.in]                 => there is no such property.
          E5.lat == true                  => there is no such property.
          1 / (E5.n - 2)                  => in 1 / (E5.n - 2): it divides by zero.
          1 % 0                           => it divides by zero.
          [].minBy(x, x)                  => the list is empty.
          round(1, -1)                    => the places must be a whole number
          E5.in.substring(3, 2)           => the range is not within the text.
          E5.in.replace('', 'a')          => the text to look for is empty.
          range(-1)                       => the size is negative
          number(E5.in)                   => the text is not a number.
          date(E5.in)                     => the text is not a date
          E1[0].due < E5.in               => the text is not a date
          duration(E5.in)                 => the text is not a duration
          duration('P1M') > E2.grace      => months and years have no fixed length.
          E1[0].due + duration('1h')      => a date moves by whole days.
          E1[0].due + duration('P9000Y')  => the time is out of range.
          1e150 * 1e150                   => more than 200 digits
          number('1e999999999')           => more than 200 digits
          """)
  void failsClearlyAndQuotesNoResult(String source, String expected) {
    Template template = Template.expression(source);
    assertThat(Shop.faults(template)).isEmpty();
    assertThatExceptionOfType(Unfilled.class)
        .isThrownBy(() -> Shop.evaluate(template))
        .withMessageContaining(expected)
        .withMessageNotContaining("SECRET")
        .matches(failure -> !failure.isTypeFault());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          E5.in * 2                 => * cannot take (string, integer)
          E5.n ? 1 : 2              => #E5.n is of type integer, but must be true or false.
          E5.n.x + 1                => #E5.n is of type integer, but must be an object.
          [E5.n, E5.in].sortBy(x, x) => have no order
          [E5.in].sum()             => but must be a number.
          """)
  void checksAnUnknownValueWhenItArrives(String source, String expected) {
    Template template = Template.expression(source);
    assertThat(Shop.faults(template)).isEmpty();
    assertThatExceptionOfType(Unfilled.class)
        .isThrownBy(() -> Shop.evaluate(template))
        .withMessageContaining(expected)
        .withMessageNotContaining("SECRET")
        .matches(Unfilled::isTypeFault);
  }

  @Test
  void givesATestAndAList() throws Exception {
    assertThat(Template.expression("#{size(E1) > 2}").holds(Shop.SCOPE, Shop.VALUES, new Budget()))
        .isTrue();
    assertThat(Template.expression("#E1[1].late").holds(Shop.SCOPE, Shop.VALUES, new Budget()))
        .isFalse();
    assertThat(Template.expression("#{['a', 'b']}").items(Shop.SCOPE, Shop.VALUES, new Budget()))
        .extracting(JsonNode::asText)
        .containsExactly("a", "b");
    assertThatExceptionOfType(Unfilled.class)
        .isThrownBy(() -> Template.expression("#E5").items(Shop.SCOPE, Shop.VALUES, new Budget()))
        .withMessage("#E5 is of type object, but must be a list.");
  }

  @Test
  void refusesWhatWouldGrowWithoutBound() {
    String doubling = "[E9]" + ".map(x, [x, x])".repeat(40);
    assertRefused("E9.map(a, E9.map(b, E9.map(c, 0)))", "more than 1000000 steps");
    assertRefused("[E9]" + ".map(x, x + x)".repeat(40), "more than 1000000 steps");
    assertRefused(doubling + " == " + doubling, "more than 1000000 steps");
    assertRefused("['ab']" + ".map(x, x + x)".repeat(40), "more than 16 MiB");
    assertRefused("['aa']" + ".map(x, x.replace('a', x))".repeat(9), "more than 16 MiB");
    assertRefused("range(900000) + range(900000)", "more than 1000000 steps");
    assertRefused(doubling, "more than 16 MiB");
    assertRefused("size(string(" + doubling + "))", "more than 16 MiB");
    assertRefused("[11]" + ".map(x, x * x)".repeat(40), "more than 200 digits");
    assertRefused("[1]" + ".map(x, [[[[[[[[x]]]]]]]])".repeat(35), "more than 256 levels");
  }

  @Test
  void theStringsOfOneStepShareALimit() {
    Budget budget = new Budget();
    Template half = Template.expression("size(range(500000))");

    assertThatExceptionOfType(Unfilled.class)
        .isThrownBy(
            () -> {
              for (int item = 0; item <= 40; item++) {
                half.evaluate(Shop.SCOPE, Shop.VALUES, budget);
              }
            })
        .withMessageContaining("all together take more than 20000000 steps");
  }

  private static void assertRefused(String source, String why) {
    JsonNode list = Json.parse("[" + "\"a long enough text\",".repeat(199) + "\"\"]");
    assertThatExceptionOfType(Unfilled.class)
        .isThrownBy(
            () ->
                Template.expression(source).evaluate(Shop.SCOPE, Map.of("E9", list), new Budget()))
        .withMessageContaining(why);
  }
}
