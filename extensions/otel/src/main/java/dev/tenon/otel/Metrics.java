package dev.tenon.otel;

import dev.tenon.agent.Event;
import dev.tenon.tool.ToolResult;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongHistogram;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.context.Context;
import java.util.stream.Stream;

/** The histograms of time and tokens, with the buckets that the conventions advise. */
final class Metrics {
  private static final int BUCKETS = 14;

  private final LongHistogram tokens;
  private final DoubleHistogram modelTime;
  private final DoubleHistogram toolTime;
  private final DoubleHistogram runTime;

  Metrics(Meter meter) {
    tokens =
        meter
            .histogramBuilder("gen_ai.client.token.usage")
            .ofLongs()
            .setUnit("{token}")
            .setDescription("The tokens that a model call read or wrote.")
            .setExplicitBucketBoundariesAdvice(
                Stream.iterate(1L, bound -> bound * 4).limit(BUCKETS).toList())
            .build();
    modelTime = seconds(meter, "gen_ai.client.operation.duration", "How long a model call took.");
    toolTime = seconds(meter, "tenon.tool.duration", "How long a tool call took.");
    runTime = seconds(meter, "tenon.run.duration", "How long an agent worked.");
  }

  void record(Operation operation, Event.Ended ended, Ending ending, Context context) {
    AttributesBuilder labels = operation.attributes().toBuilder();
    // Text that a model wrote would make a new series each time.
    labels.removeIf(key -> key.getKey().equals("gen_ai.tool.call.id"));
    if (ending.status().equals(ToolResult.Failure.UNKNOWN_TOOL.name())) {
      labels.removeIf(key -> key.getKey().equals("gen_ai.tool.name"));
    }
    if (ending.errorType() != null) {
      labels.put("error.type", ending.errorType());
    }
    double seconds = ended.duration().toNanos() / 1e9;
    if (ended instanceof Event.ModelEnded) {
      modelTime.record(seconds, labels.build(), context);
      if (ending.usage().totalTokens() > 0) {
        tokens.record(ending.usage().inputTokens(), ofType("input", operation), context);
        tokens.record(ending.usage().outputTokens(), ofType("output", operation), context);
      }
    } else {
      DoubleHistogram time = ended instanceof Event.ToolEnded ? toolTime : runTime;
      time.record(seconds, labels.put("tenon.status", ending.status()).build(), context);
    }
  }

  private static Attributes ofType(String type, Operation operation) {
    return operation.attributes().toBuilder().put("gen_ai.token.type", type).build();
  }

  private static DoubleHistogram seconds(Meter meter, String name, String description) {
    return meter
        .histogramBuilder(name)
        .setUnit("s")
        .setDescription(description)
        .setExplicitBucketBoundariesAdvice(
            Stream.iterate(0.01, bound -> bound * 2).limit(BUCKETS).toList())
        .build();
  }
}
