package dev.tenon.processor.lock;

import dev.tenon.processor.model.Direction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Says how the tools of one toolset have changed in ways that break their callers. */
final class ToolBreaks {
  /** A caller that was never asked for an approval, or that awaits the result, has neither. */
  private static final List<String> BREAK_WHEN_ADDED = List.of("requiresApproval", "returnDirect");

  private ToolBreaks() {}

  /** A sentence for each, which starts with the tool's name. */
  static List<String> between(Map<?, ?> old, Map<?, ?> now) {
    List<String> breaks = new ArrayList<>();
    old.forEach(
        (tool, before) -> {
          Object after = now.get(tool);
          (after == null
                  ? List.of("the tool is gone")
                  : ofTool(Schema.of(before), Schema.of(after)))
              .forEach(change -> breaks.add(tool + ": " + change));
        });
    return breaks;
  }

  private static List<String> ofTool(Schema old, Schema now) {
    List<String> breaks = new ArrayList<>();
    onlyIn(old, now, "settings").forEach(setting -> breaks.add(setting + " was dropped"));
    onlyIn(now, old, "settings").stream()
        .filter(BREAK_WHEN_ADDED::contains)
        .forEach(setting -> breaks.add(setting + " was added"));
    onlyIn(now, old, "acceptsUntrusted")
        .forEach(name -> breaks.add("the argument " + name + " now accepts untrusted text"));
    onlyIn(now, old, "context")
        .forEach(type -> breaks.add("it now needs a " + type + " from the context"));
    now.number("timeoutMillis")
        .filter(
            limit -> old.number("timeoutMillis").filter(was -> was.compareTo(limit) <= 0).isEmpty())
        .ifPresent(limit -> breaks.add("its timeout is down to " + limit + " ms"));
    new SchemaBreaks(Direction.INPUT)
        .between(Schema.of(old.get("input")), Schema.of(now.get("input")))
        .forEach(
            one ->
                breaks.add(
                    "the argument " + one.path().replaceFirst("^\\.", "") + " " + one.change()));
    Schema result = Schema.of(old.get("output"));
    // Nobody can rely on the result of a tool that had none.
    if (!List.of("null").equals(result.list("type"))) {
      new SchemaBreaks(Direction.OUTPUT)
          .between(result, Schema.of(now.get("output")))
          .forEach(one -> breaks.add("result" + one.path() + " " + one.change()));
    }
    return breaks;
  }

  private static List<String> onlyIn(Schema one, Schema other, String list) {
    return one.list(list).stream()
        .filter(item -> !other.list(list).contains(item))
        .map(Object::toString)
        .toList();
  }
}
