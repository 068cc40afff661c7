package dev.tenon.agent.rewoo.expression;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          `#{size(E1)}`                      => 3
          ` #{size(E1)}`                     => ' 3'
          `#{ #E5.n + 1 }`                   => 3
          `#E1[0].total`                     => 19.90
          `#E5.n#E5.n, #{E5.n}.txt`          => '22, 2.txt'
          `#E5['a key'] and #E5.größe.`      => '[true] and null.'
          `#{E5.n > 1 ? '}' : '#{'} #E5.n`   => '} 2'
          `#{{'a': {'b': E5.n}}}`            => {'a':{'b':2}}
          `##E1 ##{E1} ##{size(E1)} ##{x}`   => `'#E1 #{E1} #{size(E1)} ##{x}'`
          `#{colour: #E5.n} #{ #E5.n`        => `'#{colour: 2} #{ 2'`
          `#{it's #{E5.n}}`                  => `'#{it's 2}'`
          """)
  void findsTheExpressions(String text, String expected) throws Exception {
    assertThat(Shop.evaluate(Template.parse(text))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#{name}",
        "#{1 + 1}",
        "#{user.item}",
        "#{'E1'}",
        "#{items}",
        "#{",
        "#{}",
        "#item",
        "#E1E1E1",
        "#E12345",
        "page#E1",
        "&#E1",
        "E1"
      })
  void leavesTextAlone(String text) {
    assertThat(Template.parse(text).text()).contains(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          `#{E1 +}`                  => #{E1 +} cannot be read: expected a value, but found the end.
          `#{size(E1)`               => the closing } is missing.
          `#{E1 = 1}`                => but found = 1.
          `#{item.a and item.b}`     => such as ==, &&
          `#{E1 == 'a}`              => expected a value, but found 'a.
          `#{E1.filter(o => o.late)}` => expected a comma or )
          `#{E1.filter(late)}`       => write list.filter(x, ...)
          `#{{a: E1}}`               => expected a new key in quotes
          `#{{'a': E1, 'a': 1}}`     => expected a new key in quotes
          `#{E1 * 1e999}`            => more than 200 digits
          `#E1[*]`                   => #E1[*] cannot be read
          """)
  void whatNamesAStepMustParse(String text, String fault) {
    Template template = Template.parse(text);
    assertThat(template.text()).isEmpty();
    assertThat(Shop.faults(template)).singleElement().asString().contains(fault);
  }

  @Test
  void limitsLengthAndDepth() {
    assertThat(faultOf("'" + "a".repeat(100_000) + "' + E5")).contains("longer than 2000");
    assertThat(faultOf("(".repeat(900) + "E5" + ")".repeat(900))).contains("50 operations deep");
    assertThat(faultOf("!".repeat(1900) + "E5")).contains("50 operations deep");
    assertThat(faultOf("E5" + "+1".repeat(900))).contains("50 operations deep");
  }

  @Test
  void tellsTheNamesThatItUses() {
    assertThat(Template.parse("#E4 #{true ? E2 : E1.map(x, x + item + E3)} #{E1.E7}").names())
        .containsExactly("E4", "E2", "E1", "item", "E3");
    assertThat(Template.parse("#{E1.map(item, item.id)}").names()).containsExactly("E1");
    assertThat(Template.parse("#E1[0] and #{E2.name}").computes()).isFalse();
    assertThat(Template.parse("#{size(E1)}").computes()).isTrue();
  }

  @Test
  void aPlainTextHasOnlyReferences() throws Exception {
    assertThat(Shop.evaluate(Template.plain("#{item} ##{item} #{E1 + #E5.n} #{E5.n} ##{E5}")))
        .isEqualTo("'#{item} ##{item} #{E1 + 2} 2 #{E5}'");
  }

  private static String faultOf(String source) {
    return Shop.faults(Template.parse("#{" + source + "}")).get(0);
  }
}
