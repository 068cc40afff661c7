package dev.tenon.agent.rewoo.expression;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckingTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          E1.map(o, o.totl * 2)             => in o: There is no property named "totl". Did you mean total?
          E1[0].replaces.replaces.lat       => Did you mean late?
          E2.nam == 'Zoë'                   => Did you mean name?
          E1.map(order, ordr.id)            => There is no value named "ordr". Did you mean order?
          E1.fliter(o, o.late)              => There is no function named "fliter". Did you mean filter?
          has(E2.name)                      => x.name != null
          E2.name.matches('a+')             => There is no function named "matches".
          E1.total                          => Pick an item first, as in #E1[0].
          E1.length > 0                     => Its length is #{size(E1)}.
          E1[-1]                            => the last item is #{E1[size(E1) - 1]}
          E2.code.x                         => is of type string or integer, which has no part x.
          E1[0].status == 'SHIPED'          => Did you mean SHIPPED?
          E1[0].status in ['OPEN', 'open']  => There is no value named "open".
          E1[0].id == '1'                   => integer never equals string
          E1[0].due < 'tomorrow'            => the text is not a date
          duration('3 days')                => the text is not a duration
          E1[0].due + 3                     => + cannot take (date, integer)
          E1[0].due + 'P1D'                 => + cannot take (date, string)
          E2.code + 1                       => + cannot take (string or integer, integer)
          size(E1, 1, 2)                    => size cannot take
          size()                            => size cannot take ()
          E1.filter(o, o.total)             => o.total is of type number, but must be true or false
          E1.sum()                          => an item of #E1 is of type object, but must be a number.
          E1.sortBy(o, o.tags)              => o.tags is of type array, which has no order.
          E1[0].tags.contains('a')          => x in list
          'a' in E2.name                    => a.contains(b)
          (E1[0].late ? 1 : null) + 1       => can be null
          E3.amount                         => #E3 is null if its step is skipped. Say what happens then, as in #{E3 != null ? ... : ...}.
          E3                                => is null if its step is skipped
          E3 == null ? E3.amount : 0        => is null if its step is skipped
          E3 != null || E3.amount > 0       => is null if its step is skipped
          (E3 != null || true) && E3.amount > 0 => is null if its step is skipped
          [E3].join(', ')                   => the null of a skipped step
          E4.map(r, r.amount)               => r is null if its step is skipped
          E4[0] != null ? E4[1].amount : 0  => #E4[1] is null if its step is skipped
          E4.map(r, r != null && E4.all(r, r.amount > 0)) => r is null if its step is skipped
          """)
  void findsOneFault(String source, String expected) {
    assertThat(Shop.faults(Template.expression(source)))
        .singleElement()
        .asString()
        .contains(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "E3 == null ? 0 : E3.amount",
        "null != E3 && E3.amount > 0",
        "E3 == null || E3.amount > 0",
        "!(E3 == null || E4[0] == null) ? E3.amount + E4[0].amount : 0",
        "E4.filter(r, r != null && r.amount > 1).map(r, r.amount)",
        "E2['unlisted']",
        "E2.unlisted"
      })
  void accepts(String source) {
    assertThat(Shop.faults(Template.expression(source))).isEmpty();
  }

  @Test
  void findsAllFaultsAtOnce() {
    assertThat(Shop.faults(Template.parse("#{E1[0].idd + E2.name * 2} #{E1 +} #E3 #{siz(E1)}")))
        .hasSize(5);
  }

  @Test
  void aTestThatHeldNarrowsWhatFollows() {
    Template use = Template.parse("#E3.amount, #{item.amount}");
    Scope scope = Shop.SCOPE.with("item", Shop.type(Shop.REFUND).orSkipped());
    assertThat(use.check(scope, "it", Type.TEXT).faults()).hasSize(2);
    Scope narrowed = scope.assuming(Template.expression("#{E3 != null && item != null}"));
    assertThat(use.check(narrowed, "it", Type.TEXT).faults()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          `#E2.name`                     => {'type': 'number'}  => ``
          `#E1[0].total`                 => {'type': 'integer'} => ``
          `#{E1[0].id * 2}`              => {'type': 'integer'} => ``
          `#{E5.n * 2}`                  => {'type': 'integer'} => ``
          `#{E1[0].id / 2}`              => {'type': 'integer'} => round(x)
          `#{E2.name + '1'}`             => {'type': 'number'}  => (string) does not fit it (number).
          `#E1[0].due`                   => {'type': 'number'}  => #E1[0].due (string as date) does not fit
          `#E1[0].total * 2`             => {'type': 'number'}  => goes whole inside one #{...}
          `#E1`                          => {'type': 'string'}  => put it inside a longer string
          `#{date(E1[0].placed)}`        => {'type': 'string', 'format': 'date'} => ``
          `#{E1[0].placed + E2.grace}`   => {'type': 'string', 'format': 'date'} => does not fit
          `#{E1[0].late ? E1[0].due : 'soon'}` => {'type': 'string', 'format': 'date'} => does not fit
          `#{E1[0].late ? 'A' : 'B'}`    => {'enum': ['A', 'B']} => ``
          `#{E1[0].late ? 'A' : 'C'}`    => {'enum': ['A', 'B']} => (one of A, C) does not fit it (one of A, B)
          `#{E1[0].late ? 1 : null}`     => {'type': 'number'}  => It cannot be null there.
          `#{E1[0].late ? 1 : null}`     => {'type': 'number', 'nullable': true} => ``
          `#E3`                          => {'type': ['object', 'null']} => is null if its step is skipped
          `#{{'a': [E3]}}`               => {}                  => the null of a skipped step
          `#{E3 == null ? null : E3}`    => {'type': ['object', 'null']} => ``
          `#E4`                          => {'type': 'array', 'items': {'type': 'object'}} => .filter(x, x != null)
          `#{E1.map(o, {'n': o.id})}`    => {'type': 'array', 'items': {'type': 'object', 'properties': {'n': {'type': 'integer'}}}} => ``
          `#{{'n': E1[0].tags}}`         => {'type': 'object', 'properties': {'n': {'type': 'integer'}}} => does not fit
          `#{{'m': E1[0].id}}`           => {'type': 'object', 'required': ['n']} => does not fit
          """)
  void holdsAValueAgainstItsParameter(String text, String schema, String fault) {
    Type wanted = Shop.type(schema.replace('\'', '"'));
    List<String> faults = Template.parse(text).check(Shop.SCOPE, "it", wanted).faults();
    assertThat(faults).hasSize(fault.isEmpty() ? 0 : 1).allMatch(found -> found.contains(fault));
  }

  @Test
  void aTestTakesNoTextForABoolean() {
    assertThat(Template.expression("#E2.name").check(Shop.SCOPE, "when", Type.BOOLEAN).faults())
        .containsExactly("#E2.name (string) does not fit when (boolean).");
  }

  @Test
  void tellsWhetherATextHasTheFormat() {
    Type day = Shop.type("{\"type\": \"string\", \"format\": \"date\"}");
    assertThat(List.of("2030-01-31", "2030-02-31", "2030-01-31T09:00:00Z", "next Tuesday"))
        .filteredOn(day::reads)
        .containsExactly("2030-01-31");
    assertThat(Type.TEXT.reads("next Tuesday")).isTrue();
  }
}
