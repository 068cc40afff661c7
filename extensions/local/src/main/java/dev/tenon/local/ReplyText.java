package dev.tenon.local;

import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.LooseJson.Member;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A reply as it is written: its words are passed on at once, and its calls are kept back. */
final class ReplyText {
  private final @Nullable String opener;
  private final Consumer<String> listener;
  private final StringBuilder text = new StringBuilder();
  private int passedOn;

  /** With no opener, all of the reply is words. */
  ReplyText(@Nullable String opener, Consumer<String> listener) {
    this.opener = opener;
    this.listener = listener;
  }

  void add(String piece) {
    text.append(piece);
    int end = passedOn;
    while (end < text.length() && !mayOpenCalls(end)) {
      end++;
    }
    passOn(end);
  }

  /** The whole reply, which the grammar has held to the form of calls. */
  Message finish() {
    String whole = text.toString();
    List<ToolCall> calls = new ArrayList<>();
    for (int at = afterOpener(whole, passedOn); at >= 0; at = afterOpener(whole, at)) {
      LooseJson.Value value = LooseJson.at(whole, at).orElseThrow(ReplyText::malformed);
      if (value.json().startsWith("[")) {
        LooseJson.members(value.json(), 0).list().forEach(item -> calls.add(call(item.json())));
      } else {
        calls.add(call(value.json()));
      }
      at = value.end();
    }
    if (calls.isEmpty()) {
      passOn(whole.length());
    }
    return Message.assistant(whole.substring(0, passedOn), calls);
  }

  private boolean mayOpenCalls(int at) {
    return opener != null
        && opener.startsWith(text.substring(at, Math.min(text.length(), at + opener.length())));
  }

  private int afterOpener(String whole, int from) {
    int at = opener == null ? -1 : whole.indexOf(opener, from);
    return opener == null || at < 0 ? -1 : at + opener.length();
  }

  private void passOn(int end) {
    if (end > passedOn) {
      String piece = text.substring(passedOn, end);
      passedOn = end;
      listener.accept(piece);
    }
  }

  private static ToolCall call(String json) {
    List<Member> members = LooseJson.members(json, 0).list();
    if (members.size() != 2 || !members.get(0).key().equals("name")) {
      throw malformed();
    }
    return ToolCall.of(Json.parse(members.get(0).json()).asText(), members.get(1).json());
  }

  private static ModelException malformed() {
    return new ModelException(Kind.MALFORMED_CALL, "A call is not a name with arguments in JSON.");
  }
}
