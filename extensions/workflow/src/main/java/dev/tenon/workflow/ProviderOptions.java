package dev.tenon.workflow;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.provider.ProviderBuilder;
import dev.tenon.workflow.internal.config.Section;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The options that say how a provider is reached, which llms and embedders share. */
record ProviderOptions(Section options, String type) {
  /** The model's name, or a stand-in if it is missing. */
  String model() {
    return options.text(modelKey()).orElse("model").strip();
  }

  /** Comes after the other options are read, so that only an unknown key is taken for a slip. */
  void requireModel() {
    options.require(modelKey());
  }

  Optional<String> url() {
    return options.text(options.spelling("base_url", "api_base", "azure_endpoint"));
  }

  void connect(ProviderBuilder<?> builder) {
    url().ifPresent(builder::baseUrl);
    options.text("api_key").ifPresent(builder::apiKey);
    if (type.startsWith("azure")) {
      options
          .text("api_version")
          .or(() -> Optional.of("2025-04-01-preview").filter(dated -> type.equals("azure_openai")))
          .ifPresent(builder::apiVersion);
    }
    Section headers = options.section("default_headers");
    headers
        .keys()
        .forEach(name -> headers.text(name).ifPresent(value -> builder.header(name, value)));
    patience(builder);
  }

  /** The fields to add to each request. */
  ObjectNode extraBody() {
    ObjectNode body = Json.object();
    for (String key : List.of("extra_body", "model_kwargs")) {
      options
          .section(key)
          .json()
          .properties()
          .forEach(field -> body.set(field.getKey(), field.getValue()));
    }
    return body;
  }

  private String modelKey() {
    return options.spelling("model_name", "model", "azure_deployment");
  }

  private void patience(ProviderBuilder<?> builder) {
    options
        .whole("max_retries", 0, 1000)
        .ifPresent(retries -> builder.attempts(retries.intValue() + 1));
    options
        .integer("num_retries", 0)
        .ifPresent(attempts -> builder.attempts(Math.max(1, attempts)));
    if (!options.flag("do_auto_retry").orElse(true)) {
      builder.attempts(1);
    }
    String timeout = options.spelling("request_timeout", "timeout");
    options.attempt(
        timeout,
        () ->
            options
                .number(timeout)
                .ifPresent(
                    seconds -> builder.timeout(Duration.ofMillis(Math.round(seconds * 1000)))));
    options.unsupported("retry_on_status_codes", "Any failure that may pass is retried.");
    options.unsupported(
        "retry_max_wait", "A wait that the server asks for is kept up to 2 minutes.");
    options.unsupported("retry_on_errors", "Any failure that may pass is retried.");
    options.unsupportedIf(
        "verify_ssl", false, "Add the server's certificate to Java's trust store.");
  }
}
