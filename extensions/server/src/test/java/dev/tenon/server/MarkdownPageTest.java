package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.tenon.internal.Json;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Markdown as the page draws it. */
class MarkdownPageTest extends PageTest {
  private static final String SAMPLE =
      """
      # Your order
      It **left** on *Monday*, by `express`. See [the tracker](https://post.example/t?id=1).

      1. Lamps
         - two in **brass**
         - one in ~~oak~~ ash
      2. Desks

         ```java
         var total = price * 2;
         ```

      > Handle with care.

      | Item | Price |
      |:--|--:|
      | Lamp | 39.50 |

      ---
      1986. A long number""";

  /** Nodes as short text: an element is its tag, with its children in brackets. */
  private static final String OUTLINE =
      """
      window.outline = (node) => [...node.childNodes].map((it) => !it.localName ? it.data
        : ["span", "bdi", "div"].includes(it.localName) ? outline(it)
        : `${it.localName}${it.href ? `=${it.href}` : it.value || ""}<${outline(it)}>`).join("")""";

  @BeforeEach
  void loadTheModule() {
    open(AgentServer.builder(Agents.echoing()));
    browser.evaluate(
        "import('/page/markdown.js').then((it) => { window.markdown = it.markdown; %s })"
            .formatted(OUTLINE));
  }

  @Test
  void blocksNest() throws IOException {
    assertThat(outlineOf(SAMPLE))
        .isEqualTo(
            "h1<Your order>p<It strong<left> on em<Monday>, by code<express>."
                + " See a=https://post.example/t?id=1<the tracker> (post.example).>"
                + "ol<li1<p<Lamps>ul<li<p<two in strong<brass>>>li<p<one in del<oak> ash>>>>"
                + "li2<p<Desks>pre<code<var total = price * 2;>>>>blockquote<p<Handle with care.>>"
                + "table<thead<tr<th<Item>th<Price>>>tbody<tr<td<Lamp>td<39.50>>>>hr<>"
                + "ol<li1986<p<A long number>>>");
    browser.evaluate("document.body.replaceChildren(markdown(%s))".formatted(Json.quote(SAMPLE)));
    browser.photograph("markdown");
  }

  @Test
  void marksBecomeElements() {
    String[][] cases = {
      {"***a*** **b *c*** ***d** e* _f_", "p<em<strong<a>> strong<b em<c>> em<strong<d> e> em<f>>"},
      {"**Note:**now 中**文**字", "p<strong<Note:>now 中strong<文>字>"},
      {"`` a`*b* `` \\*c\\*", "p<code<a`*b*> *c*>"},
      {"one\r\ntwo\n\nthree", "p<one\ntwo>p<three>"},
      {"Steps:\n1. a\n  * b\n\t* c\n5. d", "p<Steps:>ol<li1<p<a>ul<li<p<b>>li<p<c>>>>li5<p<d>>>"},
      {"a|b\n-|-\n1\\|2|3|4", "table<thead<tr<th<a>th<b>>>tbody<tr<td<1|2>td<3>td<4>>>>"},
      {"````\n```\n# a\n````\nb", "pre<code<```\n# a>>p<b>"},
      {"```js\nlet a = **", "pre<code<let a = **>>"},
      {"(https://a.example/x_y_z).", "p<(a=https://a.example/x_y_z<https://a.example/x_y_z>).>"},
      {"[w](https://a.example/b_(c) \"t\")", "p<a=https://a.example/b_(c)<w> (a.example)>"},
    };
    assertOutlines(cases);
  }

  @Test
  void aLinkShowsWhereItGoesAndAnImageIsOnlyALink() {
    String[][] cases = {
      {
        "[https://bank.example](http://other.example)",
        "p<a=http://other.example/<https://bank.example> (other.example)>"
      },
      {
        "https://bank.example@other.example",
        "p<a=https://bank.example@other.example/<https://bank.example@other.example> (other.example)>"
      },
      {
        "<https://b\u0430nk.example>",
        "p<a=https://xn--bnk-6cd.example/<https://b\u0430nk.example> (xn--bnk-6cd.example)>"
      },
      {
        "[a@b.example](mailto:a@b.example?bcc=c)",
        "p<a=mailto:a@b.example?bcc=c<a@b.example> (a@b.example?bcc=c)>"
      },
      {"[us](mailto:a@b.example)", "p<a=mailto:a@b.example<us> (a@b.example)>"},
      {
        "![chart](https://a.example/c.png)",
        "p<a=https://a.example/c.png<Image: chart> (a.example)>"
      },
      {
        "[![c](https://a.example/c)](https://b.example)",
        "p<a=https://b.example/<Image: c> (b.example)>"
      },
    };
    assertOutlines(cases);
    assertThat(browser.evaluate("markdown('[a](https://a.example)').querySelector('a').rel"))
        .isEqualTo("noopener noreferrer");
  }

  @Test
  void whatIsNotMarkdownStaysAsWritten() {
    List<String> texts =
        List.of(
            "2 * 3 * 4",
            "2*3*4 and 2**3**4 and (1+2)*3*(4)",
            "snake_case_names and __init__.py",
            "*.java, *.kt and src/*/test/*",
            "-5",
            "905.",
            "#1 and ~5 to ~7",
            "a[0](1) &amp; C:\\dir\\",
            "{\n    \"a\": 1\n}",
            MARKUP,
            "[a](javascript:alert(1))",
            "[a](data:text/html,x)",
            "[a](//a.example)",
            "![a](/v1/runs)",
            "<javascript:a>",
            "a **half",
            "a `half",
            "[half](htt",
            "| a | b |\n|--");
    assertOutlines(
        texts.stream()
            .map(text -> new String[] {text, "p<" + text + ">"})
            .toArray(String[][]::new));
  }

  @Test
  void noWordIsLostWhileAnAnswerStreams() {
    String lost =
        """
        [...%1$s].map((_, end) => %1$s.slice(0, end)).filter((start) => {
          const shown = markdown(start).textContent;
          return !(start.replace(/https.*|```j.*/g, "").match(/[a-z]+/gi) ?? []).every((word) => shown.includes(word));
        })""";
    assertThat(browser.evaluate(lost.formatted(Json.quote(SAMPLE)))).isEqualTo(List.of());
  }

  /** Were the time quadratic, the browser would give up on the script. */
  @Test
  void hugeTextsEndAndNestOnlySoDeep() {
    String deepest =
        """
        Math.max(...[">", "- ", "[", "[a](", "*a ", "`", " ", "-", "|", "\\n", "<http://", "http://a.", "\\\\", "\\t", "#", "a|\\n"]
          .map((piece) => piece.repeat(200000 / piece.length) + "x")
          .concat("*a _b ".repeat(20000) + "b_ a* ".repeat(20000), "[a ".repeat(20000) + "](http://a)".repeat(20000))
          .map(function depth(it) {
            if (typeof it === "string") return depth(markdown(it));
            return 1 + [...it.children].reduce((most, child) => Math.max(most, depth(child)), 0);
          }))""";
    assertThat((Long) browser.evaluate(deepest)).isBetween(10L, 50L);
  }

  private static void assertOutlines(String[][] cases) {
    assertSoftly(
        softly -> {
          for (String[] one : cases) {
            softly.assertThat(outlineOf(one[0])).isEqualTo(one[1]);
          }
        });
  }

  private static Object outlineOf(String text) {
    return browser.evaluate("outline(markdown(%s))".formatted(Json.quote(text)));
  }
}
