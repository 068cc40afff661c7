package dev.tenon.mcp.client;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Texts;
import dev.tenon.tool.Toolset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A server's tools, listed again when they may have changed. */
final class Catalog {
  /** A run waits for the new list, and can do with the old one. */
  private static final Duration RENEWAL_TIMEOUT = Duration.ofSeconds(5);

  /** How a server's tools become a toolset. */
  record Options(String prefix, Duration callTimeout, boolean trustHints, boolean untrusted) {}

  /**
   * The tools as they were listed once.
   *
   * @param names the name of each tool that was ever listed, by its server's name for it
   */
  record Edition(
      Map<String, JsonNode> listed,
      Toolset tools,
      Map<String, String> names,
      List<String> warnings) {}

  private final Connection connection;
  private final Options options;
  private Edition edition = new Edition(Map.of(), Toolset.join(), Map.of(), List.of());
  private long changesSeen;

  Catalog(Connection connection, Options options, Duration timeout) throws InterruptedException {
    this.connection = connection;
    this.options = options;
    read(timeout);
  }

  synchronized Edition edition() {
    return edition;
  }

  /** The latest edition that can be had. It is the same object while nothing changes. */
  Edition renewed() {
    try {
      if (isInDoubt()) {
        read(RENEWAL_TIMEOUT);
      }
    } catch (Fault fault) {
      warn("An MCP server's tools stay as they were last listed. " + fault.summary());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return edition();
  }

  private synchronized boolean isInDoubt() {
    return !connection.isClosed()
        && (connection.changes() != changesSeen || connection.changesUnheard());
  }

  private void read(Duration timeout) throws InterruptedException {
    long changes = connection.changes();
    adopt(Listing.read(connection, timeout), changes);
  }

  private synchronized void adopt(Listing listing, long changes) {
    if (changes < changesSeen) {
      return; // Another run has a later list already.
    }
    changesSeen = changes;
    if (!listing.tools.isEmpty() && listing.tools.equals(edition.listed)) {
      return;
    }
    Map<String, String> names = ToolNames.of(listing.tools.keySet(), options.prefix, edition.names);
    List<Toolset> tools = new ArrayList<>();
    for (Map.Entry<String, JsonNode> tool : listing.tools.entrySet()) {
      String name = requireNonNull(names.get(tool.getKey()));
      try {
        tools.add(new RemoteTool(tool.getValue(), name, connection).toToolset(options));
      } catch (IllegalArgumentException e) {
        listing.leaveOut(tool.getKey(), Texts.messageOf(e));
      }
    }
    listing.warnings.stream().filter(it -> !edition.warnings.contains(it)).forEach(Catalog::warn);
    Toolset all = Toolset.join(tools.toArray(Toolset[]::new));
    edition = new Edition(listing.tools, all, names, List.copyOf(listing.warnings));
  }

  private static void warn(String warning) {
    System.getLogger("dev.tenon").log(System.Logger.Level.WARNING, warning);
  }
}
