package dev.tenon.provider.spi;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ModelException.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sorts the errors of every provider into kinds. Their shapes differ less than their statuses. */
public final class ServerErrors {
  /** Lower-case codes and phrases that say more than a status does. The first match wins. */
  private static final List<Map.Entry<Kind, List<String>>> SIGNS =
      List.of(
          Map.entry(
              Kind.REFUSAL,
              List.of(
                  "content_filter",
                  "content_policy",
                  "invalid_prompt",
                  "policy_violation",
                  "bio_policy",
                  "cyber_policy")),
          Map.entry(
              Kind.MALFORMED_CALL,
              List.of(
                  "tool_use_failed",
                  "json_validate_failed",
                  "output_parse_failed",
                  "error parsing tool call",
                  "failed to parse tool call",
                  "failed to parse input at pos")),
          Map.entry(
              Kind.QUOTA,
              List.of(
                  "insufficient_quota",
                  "billing_error",
                  "billing_hard_limit",
                  "spend_limit_reached",
                  "credit balance is too low",
                  "perday")),
          Map.entry(Kind.RATE, List.of("rate_limit", "resource_exhausted")),
          Map.entry(
              Kind.CONTEXT_LENGTH,
              List.of(
                  "context_length",
                  "context length",
                  "context window",
                  "context size",
                  "context limit",
                  "exceed_context",
                  "prompt is too long",
                  "request_too_large",
                  "maximum input length",
                  "maximum allowed token size",
                  "too large to process",
                  "exceeds the maximum number of tokens")),
          Map.entry(
              Kind.KEY,
              List.of(
                  "invalid_api_key",
                  "api_key_invalid",
                  "api key not valid",
                  "authentication_error",
                  "permission_error")));

  private static final List<String> SCHEMA_SIGNS = List.of("schema", "grammar", "response_format");

  private static final Pattern MEDIA_WORDS =
      Pattern.compile("image|audio|pdf|document|file|multimodal|vision|mime|media");

  /** A model that takes no media is a 500 to llama-server and Ollama, and a 404 to OpenRouter. */
  private static final List<String> NO_MEDIA_SIGNS =
      List.of("image input", "audio input", "input audio", "multimodal");

  private ServerErrors() {}

  /** Throws if a body or event that came with status 200 holds an error. */
  public static void check(JsonNode body) {
    JsonNode error = body.path("error");
    if (!error.isEmpty()
        || (error.isTextual() && !error.textValue().isEmpty())
        || body.path("object").asText().equals("error")
        || body.path("type").asText().equals("error")) {
      throw inReply(body);
    }
  }

  /** The fault in a response whose status is not a success. */
  public static Fault of(int status, JsonNode body) {
    return classify(status, unwrap(body), "HTTP " + status);
  }

  /** Whether asking again may give another status. */
  public static boolean mayPass(int status) {
    return status == 408 || status == 409 || status == 429 || status >= 500;
  }

  /** Whether an error says that the request can be made only through OpenAI's Responses. */
  public static boolean pointsToResponses(String said) {
    return said.contains("v1/responses");
  }

  /** Whether an error, in lower case, speaks of media, and not of a tool that has such a name. */
  public static boolean blamesMedia(String error) {
    return MEDIA_WORDS.matcher(error).find()
        && Stream.concat(SCHEMA_SIGNS.stream(), Stream.of("tools", "strict", "function"))
            .noneMatch(error::contains);
  }

  /** In words, what is not there, if a status or an error's codes say that something is not. */
  private static Optional<String> absence(int status, String codes) {
    if (status == 410 || codes.contains("model_decommissioned")) {
      return Optional.of("the model is gone: its provider has retired it");
    } else if (status == 404 || codes.contains("model_not_found")) {
      return Optional.of("the model is gone, or is not at this address");
    }
    return status == 405 ? Optional.of("the API is not at this address") : Optional.empty();
  }

  /** The fault in an error that came with status 200. */
  public static Fault inReply(JsonNode body) {
    JsonNode error = unwrap(body);
    int status = error.path("status_code").asInt(error.path("code").asInt());
    if (status < 400 || status > 599) {
      status = error.path("type").asText().equals("invalid_request_error") ? 400 : 500;
    }
    return classify(status, error, "in the reply");
  }

  private static Fault classify(int status, JsonNode error, String where) {
    String said = messageOf(error);
    String words = said.toLowerCase(Locale.ROOT);
    String codes =
        Stream.of("code", "type", "status", "details")
            .map(field -> Json.display(error.path(field)).toLowerCase(Locale.ROOT))
            .collect(joining(" "));
    Kind kind = kindOf(status);
    Optional<Kind> signed = signedKind(codes, words);
    if (signed.isPresent() && (kind != Kind.RATE || signed.get() == Kind.QUOTA)) {
      kind = signed.get();
    } else if ((status == 500 || status == 501)
        && SCHEMA_SIGNS.stream().anyMatch(words::contains)) {
      // Self-hosted servers report a schema that they cannot use as their own fault.
      kind = Kind.BAD_REQUEST;
    }
    if ((status == 404 || status == 500) && NO_MEDIA_SIGNS.stream().anyMatch(words::contains)) {
      kind = Kind.BAD_REQUEST;
    } else if (kind == Kind.BAD_REQUEST && !pointsToResponses(said)) {
      Optional<String> absence = absence(status, codes);
      if (absence.isPresent()) {
        return new Fault(kind, absence.get() + " (" + where + ")")
            .quoting(said)
            .advising(
                "Check the model's name against those that the provider has now"
                    + (status == 410 ? "." : ", and the base URL: most end in /v1."));
      }
    }
    // Google gives its delay among the details, as "retryDelay":"37s".
    String delay = error.path("details").findPath("retryDelay").asText().replace("s", "");
    return new Fault(kind, Fault.usualWords(kind) + " (" + where + ")")
        .quoting(said)
        .blamingBody(kind == Kind.BAD_REQUEST)
        .delayedBy(delay, 1000);
  }

  /** What a status alone implies. */
  public static Kind kindOf(int status) {
    return switch (status) {
      case 401, 403 -> Kind.KEY;
      case 402 -> Kind.QUOTA;
      case 408, 504 -> Kind.TIMEOUT;
      case 413 -> Kind.CONTEXT_LENGTH;
      case 429 -> Kind.RATE;
      default -> mayPass(status) ? Kind.UNAVAILABLE : Kind.BAD_REQUEST;
    };
  }

  private static JsonNode unwrap(JsonNode body) {
    JsonNode single = body.isArray() ? body.path(0) : body;
    return single.path("error").isObject() ? single.path("error") : single;
  }

  private static String messageOf(JsonNode error) {
    for (String field : List.of("message", "detail", "error", "title")) {
      if (error.hasNonNull(field)) {
        // OpenRouter's own message is only "Provider returned error".
        JsonNode upstream = error.path("metadata").path("raw");
        return Json.display(error.path(field))
            + (upstream.isTextual() ? ": " + upstream.asText() : "");
      }
    }
    return Json.display(error);
  }

  /** A code counts only as a code, since a message may quote a tool's or a parameter's name. */
  private static Optional<Kind> signedKind(String codes, String words) {
    Predicate<String> isShown = sign -> (sign.contains(" ") ? words : codes).contains(sign);
    return SIGNS.stream()
        .filter(signs -> signs.getValue().stream().anyMatch(isShown))
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
