package dev.tenon.cli;

import dev.tenon.workflow.WorkflowBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Decides whether a command exports over OTLP. Unless it does, no OpenTelemetry class is loaded.
 */
final class Telemetry {
  private final Terminal terminal;
  private @Nullable OtlpExport export;

  Telemetry(Terminal terminal) {
    this.terminal = terminal;
  }

  /** That of the command that is running. */
  static Telemetry of(CommandSpec command) {
    return ((Main) command.root().userObject()).telemetry();
  }

  WorkflowBuilder addTo(WorkflowBuilder builder) {
    if (export == null && !"true".equalsIgnoreCase(terminal.variable("OTEL_SDK_DISABLED"))) {
      boolean traces = isWanted("TRACES");
      boolean metrics = isWanted("METRICS");
      export = traces || metrics ? OtlpExport.start(terminal, traces, metrics) : null;
    }
    return export == null ? builder : builder.tracer(export.tracer());
  }

  /** Sends what is left. */
  void close() {
    if (export != null) {
      export.close();
    }
  }

  private boolean isWanted(String signal) {
    String exporter = "OTEL_" + signal + "_EXPORTER";
    return isSet(exporter)
        ? !"none".equals(terminal.variable(exporter))
        : isSet("OTEL_EXPORTER_OTLP_ENDPOINT")
            || isSet("OTEL_EXPORTER_OTLP_" + signal + "_ENDPOINT");
  }

  private boolean isSet(String name) {
    String value = terminal.variable(name);
    return value != null && !value.isBlank();
  }
}
