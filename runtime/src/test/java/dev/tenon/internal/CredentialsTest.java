package dev.tenon.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          at jdbc:postgresql://db/shop?user=a&password=p;w&ssl=1 now | at jdbc:postgresql://db/shop?user=a&password=***&ssl=1 now
          jdbc:sqlserver://db:1433;user=a@b;Password=p&w;x=1         | jdbc:sqlserver://db:1433;user=a@b;Password=***;x=1
          Server=db;PWD={p; w};x=1                                   | Server=db;PWD=***;x=1
          host=db password='p w' port=1                              | host=db password=*** port=1
          jdbc:oracle:thin:scott/tiger@db:1521/x                     | jdbc:oracle:thin:***@db:1521/x
          postgres://ann:p@ss/w#rd@db/shop                           | postgres://***@db/shop
          redis://:pw@cache:6379                                     | redis://***@cache:6379
          https://ghp_abc@git.example/a                              | https://***@git.example/a
          https://api.example/a?q=1&api_key=k&access_token=t         | https://api.example/a?q=1&api_key=***&access_token=***
          https://s3.example/a?X-Amz-Signature=s                     | https://s3.example/a?X-Amz-Signature=***
          AccountName=a;AccountKey=k+/==;x=1                         | AccountName=a;AccountKey=***;x=1
          """)
  void credentialsInAnAddressAreMaskedOnce(String text, String masked) {
    assertThat(Credentials.masked(text)).isEqualTo(masked);
    assertThat(Credentials.masked(masked)).isEqualTo(masked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Write to ann@example.com, key=7",
        "https://example.com:8443/@scope/name?mail=a@b",
        "jdbc:oracle:thin:@//db:1521/x"
      })
  void otherTextIsLeftAlone(String text) {
    assertThat(Credentials.masked(text)).isEqualTo(text);
  }

  @Test
  void noWordingShowsThem() {
    Toolset tools =
        Toolset.of(
            ToolSpec.builder("f").build(),
            (arguments, context) -> {
              throw new IOException("No answer from https://ann:pw@db/");
            });

    assertThat(tools.call("f", "").text()).isEqualTo("f failed: No answer from https://***@db/");
    assertThat(tools.withErrorWording((spec, thrown) -> thrown.toString()).call("f", "").text())
        .endsWith("https://***@db/");
    assertThat(ToolResult.error(ToolResult.Failure.FAILED, "x?password=pw").text())
        .isEqualTo("x?password=***");
  }

  @Test
  void aStackTraceKeepsAllButThem() {
    IOException cause = new IOException("db?password=hunter2");
    Exception outer = new IllegalStateException("outer", cause);
    cause.initCause(outer);
    outer.addSuppressed(new IOException("ftp://a:hunter2@b"));
    StringWriter printed = new StringWriter();

    Credentials.masked(outer).printStackTrace(new PrintWriter(printed));

    assertThat(printed.toString())
        .startsWith("java.lang.IllegalStateException: outer")
        .contains("Caused by: java.io.IOException: db?password=***", "ftp://***@b", "aStackTrace")
        .doesNotContain("hunter2");
  }
}
