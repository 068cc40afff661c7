package dev.tenon.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.workflow.internal.config.Secrets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  @Test
  void headersInOneValueAreSecretInAnyCase() {
    assertThat(Secrets.areUnder("OTLP_HEADERS", true, false)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "passwd, true",
    "passphrase, true",
    "db_pwd, true",
    "db_pass, true",
    "DB_PW, true",
    "secret_key, true",
    "privateKey, true",
    "signing_key, true",
    "auth, true",
    "github_pat, true",
    "question_key, false",
    "id_key, false",
    "bypass, false",
    "max_tokens, false"
  })
  void aSecretIsKnownByItsName(String name, boolean secret) {
    assertThat(Secrets.areUnder(name, true, false)).isEqualTo(secret);
    assertThat(Secrets.maskFile("c.yml", name + ": hush").contains("hush")).isEqualTo(!secret);
  }

  @ParameterizedTest
  @CsvSource({
    "DB_PASS, true",
    "API_KEY_2, true",
    "TOKEN_PROD, true",
    "PASSWORD1, true",
    "PWD, false",
    "PATH, false",
    "MAX_TOKENS, false"
  })
  void aVariablesNameMayGoOnAfterTheWord(String name, boolean secret) {
    assertThat(Secrets.isSecretVariable(name, "long enough")).isEqualTo(secret);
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
