package dev.tenon.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThinkBlocksTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          <thought>2 and 2</thought>It is 4. => 2 and 2 => It is 4.
          <Thinking> hm </THINKING> It is 4. => hm => It is 4.
          <think></think> <reasoning>a < b</reasoning>4 => a < b => 4
          <seed:think>hm</seed:think>4 => hm => 4
          [THINK]hm[/THINK][4] => hm => [4]
          ◁think▷hm◁/think▷4 => hm => 4
          <|channel>thought hm<channel|>4 => hm => 4
          <|channel|>analysis<|message|>hm<|end|><|start|>assistant<|channel|>final<|message|>4 => hm => 4
          <thought>never closed => '' => ''
          <thoughtful>4</thoughtful> => '' => <thoughtful>4</thoughtful>
          Write <thought>a</thought>. => '' => Write <thought>a</thought>.
          <tho => '' => <tho
          """)
  void reasoningIsNeverVisibleWholeOrInPart(String reply, String hidden, String visible) {
    assertThat(ThinkBlocks.split(reply).hidden().strip()).isEqualTo(hidden);
    assertThat(ThinkBlocks.split(reply).visible()).isEqualTo(visible);
    StringBuilder streamed = new StringBuilder();
    ThinkBlocks blocks = new ThinkBlocks(ThinkBlocks.ALL, thought -> {}, streamed::append);
    for (int end = 1; end <= reply.length(); end++) {
      assertThat(visible).startsWith(ThinkBlocks.stripSoFar(reply.substring(0, end)));
      blocks.accept(reply.substring(end - 1, end));
    }
    blocks.finish();
    assertThat(streamed).hasToString(visible);
  }
}
