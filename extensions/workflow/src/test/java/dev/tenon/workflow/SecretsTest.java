package dev.tenon.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.workflow.internal.config.Secrets;
import org.junit.jupiter.api.Test;

class SecretsTest {
  @Test
  void headersInOneValueAreSecretInAnyCase() {
    assertThat(Secrets.areUnder("OTLP_HEADERS", true, false)).isTrue();
  }

  @Test
  void aFileKeepsItsLayoutAndLosesItsSecrets() {
    String masked =
        Secrets.maskFile(
            "config.yml",
            """
            shared: &shared {DATABASE: hush-anchored, DEBUG: 1}
            llms:
              token:
                # api_key: hush-commented
                api_key: ${KEY}
                base_url: http://ada:hush@localhost/v1
                max_tokens: 1
                headers:
                  X-Team: ${TEAM:-hush-default}
                  Cookie: >
                    hush-folded
                    hush-over-lines
            function_groups:
              files: {server: {command: files, env: *shared}}
              web: {server: {url: "http://localhost/mcp?v=1&tavilyApiKey=hush&token=${T}"}}
              run: {args: [--api-key, hush-next, --token=hush-joined, "Authorization: Bearer hush", last]}
            """);

    assertThat(masked)
        .doesNotContain("hush")
        .contains("api_key: ${KEY}", "http://***@localhost/v1", "max_tokens: 1", "X-Team: ${TEAM")
        .contains("?v=1&tavilyApiKey=***&token=${T}\"", "\"Authorization: ***\", last]}")
        .hasLineCount(16);
  }
}
