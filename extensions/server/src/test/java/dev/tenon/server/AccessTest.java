package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.server.internal.Access;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules alone: nothing here listens or connects. */
class AccessTest {
  private static final String TOKEN = "0123456789abcdef";

  @Test
  void anAddressBeyondLoopbackNeedsATokenOrLeaveToGoWithout() {
    assertThatThrownBy(() -> AgentServer.builder(Agents.echoing()).host("0.0.0.0").port(0).start())
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("Set a token");
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1, false, localhost:8000, true",
    "127.0.0.1, false, LOCALHOST, true",
    "127.0.0.1, false, 127.0.0.1:9, true",
    "127.0.0.1, false, [::1]:8000, true",
    "127.0.0.1, false, proxy.example:443, true",
    "127.0.0.1, false, other.example, false",
    "127.0.0.1, true, other.example, false",
    "127.0.0.1, false, localhost.other.example, false",
    "127.0.0.1, false, 127.0.0.1.other.example, false",
    "127.0.0.1, false, localhost@other.example, false",
    "127.0.0.1, false, 192.0.2.1, false",
    "127.0.0.1, false, '', false",
    "0.0.0.0, false, 192.0.2.1:8000, true",
    "0.0.0.0, false, proxy.example, true",
    "0.0.0.0, false, other.example, false",
    "0.0.0.0, true, other.example, true"
  })
  void hosts(String address, boolean hasToken, String host, boolean allowed) throws IOException {
    Access access = access(address, hasToken ? TOKEN : null);
    assertThat(passes(() -> access.checkSite(new RequestHeaders(Map.of("Host", host)::get)::first)))
        .isEqualTo(allowed);
  }

  @ParameterizedTest
  @CsvSource({
    "http://localhost:8000, true",
    "https://app.example, true",
    "http://app.example, false",
    "http://localhost:8001, false",
    "http://localhost:8000.other.example, false",
    "null, false"
  })
  void origins(String origin, boolean allowed) throws IOException {
    Access.Headers headers =
        new RequestHeaders(Map.of("Host", "localhost:8000", "Origin", origin)::get)::first;
    for (Access access : List.of(access("127.0.0.1", null), access("0.0.0.0", TOKEN))) {
      assertThat(passes(() -> access.checkSite(headers))).isEqualTo(allowed);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Bearer 0123456789abcdef, true",
    "bearer 0123456789abcdef, true",
    "Bearer 0123456789ABCDEF, false",
    "Bearer 0123456789abcde, false",
    "0123456789abcdef, false",
    "'', false"
  })
  void tokens(String header, boolean allowed) throws IOException {
    Access access = access("0.0.0.0", TOKEN);
    assertThat(
            passes(
                () ->
                    access.checkToken(
                        new RequestHeaders(Map.of("Authorization", header)::get)::first)))
        .isEqualTo(allowed);
  }

  @Test
  void aWeakTokenOrAWildcardIsRefused() {
    assertThatThrownBy(() -> Access.checkedToken(null))
        .hasMessage("The token is null. Is its environment variable set?");
    assertThatThrownBy(() -> Access.checkedToken("secret"))
        .hasMessageContaining("16")
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> Access.checkedOrigin("*")).hasMessageContaining("wildcard");
    assertThatThrownBy(() -> Access.checkedHost("http://a.example"))
        .hasMessageContaining("looks like");
  }

  private static Access access(String address, String token) throws IOException {
    Set<String> origins = Set.of(Access.checkedOrigin("https://App.example:443/"));
    return Access.of(
        address,
        InetAddress.getByName(address),
        token,
        token == null,
        Set.of("proxy.example"),
        origins);
  }

  private static boolean passes(Runnable check) {
    try {
      check.run();
      return true;
    } catch (Access.Denied refused) {
      return false;
    }
  }
}
