package dev.tenon.otel;

import dev.tenon.agent.Event;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolResult;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.LongHistogram;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.context.Context;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Time and tokens, with the buckets that the conventions advise. Those have renamed a model call's
 * metrics, and backends read either set of names, so both are recorded.
 */
final class Metrics {
  private static final int BUCKETS = 14;
  private static final String INFERENCE = "gen_ai.client.inference.";
  private static final Map<String, ToLongFunction<Usage>> PARTS =
      Map.of(
          "input_tokens", Usage::inputTokens,
          "output_tokens", Usage::outputTokens,
          "cache_read.input_tokens", Usage::cachedTokens,
          "cache_write.input_tokens", Usage::cacheWriteTokens,
          "reasoning.output_tokens", Usage::reasoningTokens);

  private final Map<LongCounter, ToLongFunction<Usage>> totals = new HashMap<>();
  private final LongHistogram tokens;
  private final LongHistogram inputTokens;
  private final LongHistogram outputTokens;
  private final DoubleHistogram inferenceTime;
  private final DoubleHistogram modelTime;
  private final DoubleHistogram toolTime;
  private final DoubleHistogram runTime;

  Metrics(Meter meter) {
    tokens =
        tokens(meter, "gen_ai.client.token.usage", "The tokens that a model call read or wrote.");
    inputTokens =
        tokens(meter, INFERENCE + "operation.input_tokens", "The tokens that a model call read.");
    outputTokens =
        tokens(meter, INFERENCE + "operation.output_tokens", "The tokens that a model call wrote.");
    PARTS.forEach(
        (name, part) ->
            totals.put(
                meter.counterBuilder(INFERENCE + "usage." + name).setUnit("{token}").build(),
                part));
    inferenceTime = seconds(meter, INFERENCE + "duration", "How long a model call took.");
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
      inferenceTime.record(seconds, labels.build(), context);
      if (ending.usage().totalTokens() > 0) {
        count(ending.usage(), operation, context);
      }
    } else {
      DoubleHistogram time = ended instanceof Event.ToolEnded ? toolTime : runTime;
      time.record(seconds, labels.put("tenon.status", ending.status()).build(), context);
    }
  }

  private void count(Usage usage, Operation operation, Context context) {
    tokens.record(usage.inputTokens(), ofType("input", operation), context);
    tokens.record(usage.outputTokens(), ofType("output", operation), context);
    inputTokens.record(usage.inputTokens(), operation.attributes(), context);
    outputTokens.record(usage.outputTokens(), operation.attributes(), context);
    Attributes text =
        operation.attributes().toBuilder().put("gen_ai.token.modality", "text").build();
    totals.forEach((total, part) -> total.add(part.applyAsLong(usage), text, context));
  }

  private static LongHistogram tokens(Meter meter, String name, String description) {
    return meter
        .histogramBuilder(name)
        .ofLongs()
        .setUnit("{token}")
        .setDescription(description)
        .setExplicitBucketBoundariesAdvice(
            Stream.iterate(1L, bound -> bound * 4).limit(BUCKETS).toList())
        .build();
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
