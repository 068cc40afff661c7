package dev.tenon.tool.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import org.junit.jupiter.api.Test;

class RefusalsTest {
  @Test
  void aToolRanUnlessItsCallWasRefused() {
    assertThat(Refusals.ran(ToolResult.done())).isTrue();
    assertThat(Failure.values())
        .filteredOn(failure -> Refusals.ran(ToolResult.error(failure, "no")))
        .containsExactly(Failure.FAILED, Failure.TIMED_OUT, Failure.UNWRITABLE_RESULT);
  }
}
