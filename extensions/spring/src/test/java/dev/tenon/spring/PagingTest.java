package dev.tenon.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.annotations.Param;
import dev.tenon.annotations.Tool;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Slice;
import org.springframework.data.domain.SliceImpl;

class PagingTest {
  private static final Toolset TOOLS = PagingTest_SizesToolset.of();

  @Test
  void pagesAndSlicesAreWrittenPlainly() {
    assertThat(TOOLS.call("page", "{}").text())
        .isEqualTo("{\"items\":[20],\"number\":0,\"hasNext\":true,\"totalItems\":500}");
    assertThat(TOOLS.call("slice", "{\"page\":{\"number\":3,\"size\":100}}").text())
        .isEqualTo("{\"items\":[100],\"number\":3,\"hasNext\":false}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"size":101}          | size must be from 1 to 100, but is 101
          {"size":0}            | size must be from 1 to 100, but is 0
          {"number":-1}         | number must be from 0 to 10000
          {"number":2147483647} | number must be from 0 to 10000
          {"sort":"password"}   | There is no property named "sort"
          """)
  void aPageIsRefusedAndNeverChanged(String page, String reason) {
    ToolResult result = TOOLS.call("page", "{\"page\":" + page + "}");

    assertThat(result.failure()).contains(ToolResult.Failure.BAD_ARGUMENTS);
    assertThat(result.text()).contains(reason);
  }

  static class Sizes {
    @Tool(value = "Gives the size asked for.", adapters = Paging.class)
    static Page<Integer> page(@Param(defaultValue = "{}") Pageable page) {
      return new PageImpl<>(List.of(page.getPageSize()), page, 500);
    }

    @Tool(value = "Gives the size asked for.", adapters = Paging.class)
    static Slice<Integer> slice(PageRequest page) {
      return new SliceImpl<>(List.of(page.getPageSize()), page, false);
    }
  }
}
