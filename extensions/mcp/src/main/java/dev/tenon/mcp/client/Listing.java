package dev.tenon.mcp.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A server's tools from all pages of its list. One that cannot be used costs only a warning. */
final class Listing {
  private static final int MOST_PAGES = 100;
  private static final int MOST_TOOLS = 1000;
  private static final int LARGEST_TOOL = 256 << 10;

  final Map<String, JsonNode> tools = new LinkedHashMap<>();
  final List<String> warnings = new ArrayList<>();
  private int count;
  private long size;

  static Listing read(Connection connection, Duration timeout) throws InterruptedException {
    Listing listing = new Listing();
    Object first = connection.list(null, timeout);
    Object reply = first;
    for (int page = 1; ; page++) {
      if (!(ExactJson.at(reply, "tools") instanceof List<?> tools)) {
        throw new Fault(Fault.Kind.REFUSED, "Its reply to tools/list holds no list of tools.");
      }
      tools.forEach(listing::add);
      if (!(ExactJson.at(reply, "nextCursor") instanceof String cursor)) {
        return listing;
      } else if (page == MOST_PAGES) {
        throw new Fault(Fault.Kind.REFUSED, "Its list of tools has over " + MOST_PAGES + " pages.");
      }
      // The empty cursor is valid, but some servers end with it: they refuse it, or start again.
      try {
        reply = connection.list(cursor, timeout);
      } catch (Fault fault) {
        if (cursor.isEmpty() && fault.kind == Fault.Kind.REFUSED) {
          return listing;
        }
        throw fault;
      }
      Object next = ExactJson.at(reply, "tools");
      if (cursor.isEmpty()
          && (List.of().equals(next) || Objects.equals(next, ExactJson.at(first, "tools")))) {
        return listing;
      }
    }
  }

  void leaveOut(String name, String why) {
    String shown = Texts.speltOut(Texts.shorten(name, 128));
    warnings.add("The MCP tool \"" + shown + "\" is left out: " + Texts.shorten(why, 300) + ".");
  }

  private void add(Object tool) {
    String json = ExactJson.text(tool);
    size += json.length();
    if (++count > MOST_TOOLS || size > Protocol.LARGEST_MESSAGE) {
      throw new Fault(Fault.Kind.REFUSED, "It lists over " + MOST_TOOLS + " tools, or 16 MiB.");
    }
    String name = ExactJson.at(tool, "name") instanceof String text ? text : "";
    if (name.isEmpty()) {
      leaveOut(name, "it has no name");
    } else if (json.length() > LARGEST_TOOL) {
      leaveOut(name, "its description and schemas are larger than 256 KiB");
    } else if (tools.containsKey(name)) {
      leaveOut(name, "an earlier tool has the same name");
    } else {
      try {
        tools.put(name, Json.parse(json));
      } catch (IllegalArgumentException e) {
        leaveOut(name, Texts.messageOf(e));
      }
    }
  }
}
