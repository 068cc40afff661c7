package dev.tenon.local;

import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One message of a prompt. Only its markup may spell the model's special tokens. */
final class Turn {
  record Piece(String text, boolean isMarkup) {}

  private final String role;
  private final List<Piece> pieces = new ArrayList<>();

  Turn(String role) {
    this.role = role;
  }

  /** The message in words alone, for a request that offers no tools. */
  static Turn inWords(Message message) {
    Message.Role role = message.role() == Message.Role.TOOL ? Message.Role.USER : message.role();
    StringBuilder text = new StringBuilder();
    message.answeredCall().ifPresent(call -> text.append("Result of " + call.name() + ": "));
    text.append(message.text());
    for (ToolCall call : message.toolCalls()) {
      text.append(text.isEmpty() ? "" : "\n")
          .append("Calling " + call.name() + " " + call.arguments());
    }
    return new Turn(role.name().toLowerCase(Locale.ROOT)).text(text.toString());
  }

  Turn text(String text) {
    pieces.add(new Piece(text, false));
    return this;
  }

  Turn markup(String markup) {
    pieces.add(new Piece(markup, true));
    return this;
  }

  String role() {
    return role;
  }

  List<Piece> pieces() {
    return pieces;
  }
}
