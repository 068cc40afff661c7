package dev.tenon.agent;

import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.stream.Stream;

/**
 * The carriers that a tool needs, as a tag on its spec. Only the outermost agent runs on the thread
 * that has the state, so an agent takes on the carriers of all its tools and members.
 */
record Carriers(List<ThreadCarrier> all) {
  static ToolSpec add(ThreadCarrier carrier, ToolSpec spec) {
    Carriers more = new Carriers(Stream.concat(of(spec), Stream.of(carrier)).toList());
    return spec.toBuilder().tag(Carriers.class, more).build();
  }

  static Stream<ThreadCarrier> of(ToolSpec spec) {
    return Stream.concat(
        spec.tag(Carriers.class).stream().flatMap(tag -> tag.all.stream()),
        spec.tag(Agent.class).stream().flatMap(Carriers::of));
  }

  static Stream<ThreadCarrier> of(Agent agent) {
    return agent.hooks().carriers().stream();
  }
}
