package dev.tenon.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import java.io.PrintWriter;
import java.io.StringWriter;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KeysTest {
  private static final ChatRequest HELLO = ChatRequest.of(Message.user("Hello"));

  @AutoClose private final Stub stub = new Stub();

  private static String trace(Throwable thrown) {
    StringWriter text = new StringWriter();
    thrown.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  @ParameterizedTest
  @EnumSource
  void aKeyThatTheServerRepeatsIsHidden(Wire wire) {
    String echo = "x".repeat(585) + Stub.KEY + " team-token-1 query-secret";
    stub.send(
        Stub.json(401, "{'error':{'message':'" + echo + "'}}"),
        Stub.json(200, "{" + echo.substring(585)),
        Stub.events("{'error':{'message':'" + echo.substring(585) + "'}}"));
    ModelBuilder builder =
        stub.builder(wire.model)
            .baseUrl(stub.url("?key=query-secret"))
            .header("X-Token", "team-token-1")
            .attempts(1);
    ChatModel model = builder.build();

    for (int i = 0; i < 3; i++) {
      assertThat(trace(Stub.failure(() -> model.chat(HELLO))))
          .contains("[hidden]")
          .doesNotContain("sk-test", "team-token", "query-secret");
    }
    assertThat(model + " " + model.name()).doesNotContain("sk-test");
  }

  @Test
  void aKeyThatCannotBeSentIsRefusedWithoutBeingShown() {
    assertThatThrownBy(() -> stub.builder("gemini:m").apiKey(null))
        .hasMessage("The API key is null. Is its environment variable set?");
    assertThatThrownBy(() -> stub.builder("gemini:m").apiKey("sk-one\nsk-two").build())
        .hasMessageContaining("line break")
        .hasMessageNotContaining("sk-");
    assertThatThrownBy(() -> stub.builder("gemini:m").baseUrl("sk-misplaced").build())
        .hasMessageNotContaining("sk-");
    assertThatThrownBy(
            () -> stub.builder("gemini:m").baseUrl("http://me:sk-word@127.0.0.1").build())
        .hasMessageContaining("Authorization")
        .hasMessageNotContaining("sk-");
  }

  @ParameterizedTest
  @EnumSource
  void aRedirectIsNotFollowedEvenByAClientThatWould(Wire wire) {
    try (Stub other = new Stub()) {
      stub.send(Stub.json(307, "").addHeader("Location", other.url("/new?sig=1")));
      ChatModel model = stub.builder(wire.model).httpClient(new OkHttpClient()).build();

      assertThat(Stub.failure(() -> model.chat(HELLO))).hasMessageContaining(other.url("/new."));
      assertThat(other.requestCount()).isZero();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aClientThatLogsEverythingNeverSeesTheKey(Wire wire) {
    StringBuilder log = new StringBuilder();
    Interceptor logger =
        chain -> {
          Response response = chain.proceed(chain.request());
          log.append(chain.request().headers().toMultimap())
              .append(response.request().headers().toMultimap());
          return response;
        };
    OkHttpClient client =
        new OkHttpClient.Builder().addInterceptor(logger).addNetworkInterceptor(logger).build();
    stub.send(wire.hi());

    stub.builder(wire.model).httpClient(client).build().chat(HELLO);

    assertThat(log).contains("content-type").doesNotContain(Stub.KEY);
    assertThat(stub.request().getHeaders().toMultimap().toString()).contains(Stub.KEY);
  }
}
