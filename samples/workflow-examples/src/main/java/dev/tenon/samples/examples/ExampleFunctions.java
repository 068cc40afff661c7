package dev.tenon.samples.examples;

import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.workflow.FunctionOptions;
import dev.tenon.workflow.FunctionType;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Offers this sample's tools to workflow files. It is listed in {@code META-INF/services}. */
public final class ExampleFunctions implements FunctionType {
  private static final String CHITCHAT = "haystack_chitchat_agent";

  private final Toolset plain =
      Toolset.join(KeywordAdvisorsToolset.of(), TextStepsToolset.of(), TextReportToolset.of());

  /** Made by {@link java.util.ServiceLoader}. */
  public ExampleFunctions() {}

  @Override
  public Set<String> names() {
    return Stream.concat(Stream.of(CHITCHAT), plain.specs().stream().map(ToolSpec::name))
        .collect(Collectors.toSet());
  }

  @Override
  public Toolset create(FunctionOptions options) {
    if (!options.type().equals(CHITCHAT)) {
      return plain.filter(spec -> spec.name().equals(options.type()));
    }
    // In the examples, this llm_name is a model's id at NVIDIA, not a key of llms.
    String model =
        options
            .text("llm_name")
            .orElseThrow(() -> new IllegalArgumentException("llm_name is missing."));
    return ChitchatToolset.of(new Chitchat(options.model(model, "nim")));
  }
}
