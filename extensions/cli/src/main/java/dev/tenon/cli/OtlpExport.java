package dev.tenon.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.tenon.agent.Tracer;
import dev.tenon.internal.Texts;
import dev.tenon.internal.Threads;
import dev.tenon.otel.GenAiTracer;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigurationException;
import io.opentelemetry.sdk.common.CompletableResultCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Pattern;

/** OpenTelemetry's SDK, set up by its standard variables. */
final class OtlpExport {
  private static final int FLUSH_SECONDS = 5;
  private static final Logger SDK_LOG = Logger.getLogger("io.opentelemetry");

  // As it is, or percent-encoded.
  private static final Pattern UNSENDABLE =
      Pattern.compile("(?i)[^\\t -~]|%(?!09)(?:[0189a-f]\\p{XDigit}|7f)");

  private final Terminal terminal;
  private final OpenTelemetrySdk sdk;

  private OtlpExport(Terminal terminal, OpenTelemetrySdk sdk) {
    this.terminal = terminal;
    this.sdk = sdk;
  }

  static OtlpExport start(Terminal terminal, boolean traces, boolean metrics) {
    SDK_LOG.setUseParentHandlers(false);
    List.of(SDK_LOG.getHandlers()).forEach(SDK_LOG::removeHandler);
    SDK_LOG.addHandler(new Warnings(terminal));
    Map<String, String> settings = new HashMap<>();
    // The specification's default. Java's is gRPC.
    settings.put("otel.exporter.otlp.protocol", "http/protobuf");
    settings.put("otel.traces.exporter", traces ? "otlp" : "none");
    settings.put("otel.metrics.exporter", metrics ? "otlp" : "none");
    // The SDK reads the environment by itself, but not .env.
    for (String name : usualVariables()) {
      String value = terminal.variable(name);
      if (value != null && !value.isBlank()) {
        if (name.endsWith("_HEADERS")) {
          requireSendable(name, value);
        }
        settings.put(name.toLowerCase(Locale.ROOT).replace('_', '.'), value);
      }
    }
    if (!settings.getOrDefault("otel.resource.attributes", "").contains("service.name=")) {
      settings.putIfAbsent("otel.service.name", "tenon");
    }
    try {
      return new OtlpExport(
          terminal,
          AutoConfiguredOpenTelemetrySdk.builder()
              .addPropertiesSupplier(() -> settings)
              .addPropertiesCustomizer(given -> Map.of("otel.logs.exporter", "none"))
              .build()
              .getOpenTelemetrySdk());
    } catch (ConfigurationException e) {
      throw new UsageException(
          "An OTEL_ variable is wrong. " + withoutHeaders(Texts.messageOf(e), settings));
    }
  }

  Tracer tracer() {
    GenAiTracer tracer = GenAiTracer.of(sdk);
    String content = terminal.variable("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT");
    return "true".equalsIgnoreCase(content) ? tracer.withContent() : tracer;
  }

  void close() {
    // The call itself blocks for as long as the metrics' exporter tries again.
    CompletableResultCode sent = new CompletableResultCode();
    Threads.workers().execute(() -> sdk.shutdown().whenComplete(sent::succeed));
    if (!sent.join(FLUSH_SECONDS, SECONDS).isDone()) {
      terminal.warn(
          "OpenTelemetry: not all was sent within "
              + FLUSH_SECONDS
              + " s. Is the OTLP endpoint up?");
    }
  }

  private static List<String> usualVariables() {
    List<String> names =
        new ArrayList<>(
            List.of(
                "OTEL_SERVICE_NAME",
                "OTEL_RESOURCE_ATTRIBUTES",
                "OTEL_TRACES_EXPORTER",
                "OTEL_METRICS_EXPORTER",
                "OTEL_TRACES_SAMPLER",
                "OTEL_TRACES_SAMPLER_ARG"));
    for (String signal : List.of("", "TRACES_", "METRICS_")) {
      for (String setting :
          List.of("ENDPOINT", "HEADERS", "PROTOCOL", "TIMEOUT", "COMPRESSION", "CERTIFICATE")) {
        names.add("OTEL_EXPORTER_OTLP_" + signal + setting);
      }
    }
    return names;
  }

  /** The HTTP client would refuse it at each export, and quote the key in saying so. */
  private static void requireSendable(String name, String headers) {
    if (UNSENDABLE.matcher(headers.strip()).find()) {
      throw new UsageException(
          name + " may hold only printable ASCII. Look for a curly quote or a line break.");
    }
  }

  /** The SDK quotes a value that it cannot read, and headers hold keys. */
  private static String withoutHeaders(String message, Map<String, String> settings) {
    String masked = message;
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      if (setting.getKey().endsWith(".headers")) {
        masked = masked.replace(setting.getValue(), "***");
      }
    }
    return masked;
  }

  private static final class Warnings extends Handler {
    private final Terminal terminal;

    Warnings(Terminal terminal) {
      this.terminal = terminal;
    }

    @Override
    public void publish(LogRecord entry) {
      if (entry.getLevel().intValue() >= Level.WARNING.intValue()) {
        Throwable thrown = entry.getThrown();
        String why = thrown == null ? "" : " " + Texts.messageOf(thrown);
        terminal.warn("OpenTelemetry: " + Texts.shorten(entry.getMessage() + why, 400));
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
