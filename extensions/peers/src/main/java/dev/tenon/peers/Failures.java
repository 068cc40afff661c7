package dev.tenon.peers;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Credentials;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.provider.spi.Fault;
import dev.tenon.provider.spi.ServerErrors;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Sorts what a framework, or the client under it, threw into the kinds of Tenon's own models. */
final class Failures {

  private static final int MOST_CAUSES = 16;
  private static final Pattern LEADING_STATUS = Pattern.compile("(?:HTTP )?([45]\\d\\d) - ");

  private Failures() {}

  /** The fault behind a request that failed. An error of the JVM is thrown as it is. */
  static Fault faultIn(ExecutionException failed, Framework peer) {
    Throwable thrown = requireNonNull(failed.getCause());
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof Fault own ? own : faultFor(thrown, peer);
  }

  static ModelException explain(String model, Framework peer, Fault fault) {
    return fault.explain(
        model,
        "the server",
        "the key that " + peer.framework() + " was given",
        Credentials::masked);
  }

  private static Fault faultFor(Throwable thrown, Framework peer) {
    List<Throwable> chain =
        Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(MOST_CAUSES).toList();
    Fault fault =
        Stream.of(
                chain.stream().map(Failures::byStatus),
                chain.stream().map(failure -> peer.kindOf(failure).map(Fault::new)),
                chain.stream().map(failure -> byClass(failure).map(Fault::new)))
            .flatMap(faults -> faults.flatMap(Optional::stream))
            .findFirst()
            .orElseGet(() -> new Fault(Kind.UNAVAILABLE, "the request failed"));
    // Servers repeat a key that they refuse, and only the framework knows which word it is.
    return fault.quoting(fault.kind() == Kind.KEY ? "" : words(chain)).causedBy(thrown);
  }

  private static String words(List<Throwable> chain) {
    String outer = Texts.messageOf(chain.get(0));
    String inner = Texts.messageOf(chain.get(chain.size() - 1));
    return outer.contains(inner) ? inner : outer + ": " + inner;
  }

  private static Optional<Fault> byStatus(Throwable failure) {
    return statusOf(failure)
        .map(status -> ServerErrors.of(status, body(failure, Texts.messageOf(failure))));
  }

  private static Optional<Integer> statusOf(Throwable failure) {
    Matcher leading = LEADING_STATUS.matcher(Texts.messageOf(failure));
    return LongStream.of(
            Accessors.number(failure, "statusCode"),
            Accessors.number(failure, "getStatusCode", "value"),
            Accessors.number(failure, "code"),
            leading.lookingAt() ? Long.parseLong(leading.group(1)) : 0)
        .filter(status -> status >= 400 && status < 600)
        .mapToObj(status -> (int) status)
        .findFirst();
  }

  /** Some clients put the server's body in the message, and others take it apart. */
  private static JsonNode body(Throwable failure, String message) {
    return Json.tryParse(message.substring(Math.max(0, message.indexOf('{'))))
        .filter(JsonNode::isObject)
        .orElseGet(
            () ->
                Json.object()
                    .put("message", message)
                    .put("code", String.valueOf(Accessors.value(failure, "code")))
                    .put("type", String.valueOf(Accessors.value(failure, "type"))));
  }

  private static Optional<Kind> byClass(Throwable failure) {
    if (failure instanceof JsonProcessingException) {
      return Optional.of(Kind.BAD_REPLY);
    } else if (failure instanceof InterruptedIOException
        || failure.getClass().getSimpleName().endsWith("TimeoutException")) {
      return Optional.of(Kind.TIMEOUT);
    }
    return Optional.empty();
  }
}
