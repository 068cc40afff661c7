package dev.tenon.benchmarks.accuracy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Embedder;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.nio.file.Path;
import java.util.List;

/**
 * Makes routers that have a branch for each intent of some examples. A branch answers with its
 * name.
 *
 * @param examples rows with a question, and its intent as the answer
 * @param cache the folder for the examples' vectors
 */
record IntentRouters(List<JsonNode> examples, Path cache) {
  /** The fallback, which is right for a request of no intent. */
  static final String OUT_OF_SCOPE = "out_of_scope";

  Agent withoutModel(Embedder embedder) {
    return build(RouterAgent.builder(embedder));
  }

  Agent withModel(Embedder embedder, ChatModel model) {
    return build(RouterAgent.builder(model).embedder(embedder));
  }

  private Agent build(RouterAgent.Builder router) {
    examples.stream()
        .map(row -> row.required("answer").asText())
        .distinct()
        .forEach(intent -> router.branch(branch(intent)));
    examples.forEach(
        row -> router.examples(row.required("answer").asText(), row.required("question").asText()));
    Agent agent = router.fallback(branch(OUT_OF_SCOPE)).cacheFolder(cache).build();
    RouterAgent.prepare(agent);
    return agent;
  }

  private static Agent branch(String name) {
    ToolSpec spec =
        ToolSpec.builder(name)
            .inputSchema(
                """
                {"type":"object","properties":{"request":{"type":"string"}},\
                "required":["request"]}""")
            .readOnly(true)
            .build();
    return Agent.ofTool(Toolset.of(spec, (arguments, context) -> ToolResult.ofText(name)), name);
  }
}
