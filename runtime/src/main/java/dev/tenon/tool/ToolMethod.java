package dev.tenon.tool;

import dev.tenon.tool.json.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * What a tool comes down to. As the tag of a generated tool's spec it has no target, and is there
 * for {@link CallMeaning} to read arguments with.
 *
 * @param name what the tool was declared as, whatever it has been renamed to since
 */
record ToolMethod(ToolSource source, @Nullable Object target, String name) {
  Object owner() {
    return source.owner(target, name);
  }

  ToolResult run(ToolSpec spec, Exchange exchange, ToolContext context) throws Throwable {
    return source.run(target, name, spec, exchange, context);
  }
}
