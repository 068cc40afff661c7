package dev.tenon.workflow.internal.dataset;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;

/**
 * A row as its file has it.
 *
 * @param fault why it cannot be used, or empty
 */
public record RawRow(long line, ObjectNode fields, String fault) {
  static RawRow broken(long line, String text, String fault) {
    return new RawRow(line, Json.object().put("unreadable_row", Texts.shorten(text, 2000)), fault);
  }
}
