package dev.tenon.local;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.kherud.llama.LlamaModel;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Turns messages into tokens by the model's template. No message can spell a special token. */
final class Prompter {
  private static final String SLOT = "@@message@@";

  /** The engine's regular expressions recurse on each character of a word, until the stack ends. */
  private static final int LONGEST_RUN = 256;

  private final LlamaModel model;
  private final List<String> special = new ArrayList<>();
  private final List<Integer> control = new ArrayList<>();
  private final int[] start;
  private final int longestToken;

  Prompter(LlamaModel model, Gguf header) {
    this.model = model;
    List<?> tokens = header.list("tokenizer.ggml.tokens");
    List<?> types = header.list("tokenizer.ggml.token_type");
    long end = header.number("tokenizer.ggml.eos_token_id", -1);
    int longest = 1;
    for (int id = 0; id < tokens.size(); id++) {
      String token = String.valueOf(tokens.get(id));
      long type = types.get(id) instanceof Long number ? number : Gguf.NORMAL_TOKEN;
      boolean isControl = type == Gguf.CONTROL_TOKEN || type == Gguf.UNKNOWN_TOKEN;
      // Some vocabularies add runs of white space as tokens. Those are plain text.
      boolean isTag = type == Gguf.ADDED_TOKEN && token.matches("[<\\[].+");
      if ((isControl || isTag) && token.codePointCount(0, token.length()) > 1) {
        special.add(token);
      }
      if ((isControl || type == Gguf.UNUSED_TOKEN) && end >= 0 && id != end) {
        control.add(id);
      }
      longest = Math.max(longest, token.length());
    }
    longestToken = longest;
    boolean usuallyStarts =
        header.text("tokenizer.ggml.model").equals("llama")
            || header.text("tokenizer.ggml.pre").matches("llama-bpe|llama3|llama-v3|tekken");
    long first = header.number("tokenizer.ggml.bos_token_id", -1);
    boolean starts = header.number("tokenizer.ggml.add_bos_token", usuallyStarts ? 1 : 0) != 0;
    start = starts && first >= 0 && first < tokens.size() ? new int[] {(int) first} : new int[0];
  }

  /** The tokens that write no text, other than the one that ends a reply. */
  List<Integer> controlTokens() {
    return control;
  }

  /** The engine holds tokens back until a character is whole, so a piece may be several. */
  int tokensIn(String piece) {
    return piece.chars().allMatch(c -> c < 0x80) ? 1 : Math.max(1, model.encode(piece).length);
  }

  int[] tokens(List<Message> messages, int most) {
    List<String> texts = messages.stream().map(Prompter::text).toList();
    if (texts.stream().mapToLong(String::length).sum() > (long) most * longestToken) {
      throw tooLong(most);
    }
    String[] frame = frame(messages);
    StringBuilder prompt = new StringBuilder(frame[0]);
    BitSet cuts = new BitSet();
    for (int i = 0; i < texts.size(); i++) {
      markCuts(texts.get(i), prompt.length(), cuts);
      prompt.append(texts.get(i)).append(frame[i + 1]);
    }
    cuts.set(prompt.length());
    IntStream.Builder tokens = IntStream.builder();
    Arrays.stream(start).forEach(tokens);
    int count = start.length;
    for (int from = 0; from < prompt.length(); from = cuts.nextSetBit(from + 1)) {
      int[] piece = model.encode(prompt.substring(from, cuts.nextSetBit(from + 1)));
      count += piece.length;
      if (count > most) {
        throw tooLong(most);
      }
      Arrays.stream(piece).forEach(tokens);
    }
    return tokens.build().toArray();
  }

  /** What the template puts before, between and after the messages. */
  private String[] frame(List<Message> messages) {
    ObjectNode request = Json.object();
    ArrayNode turns = request.putArray("messages");
    for (Message message : messages) {
      Message.Role role = message.role() == Message.Role.TOOL ? Message.Role.USER : message.role();
      turns.addObject().put("role", role.name().toLowerCase(Locale.ROOT)).put("content", SLOT);
    }
    String[] frame = model.applyTemplate(Json.write(request)).split(SLOT, -1);
    if (frame.length != messages.size() + 1) {
      throw new ModelException(
          Kind.BAD_REQUEST,
          "This model's chat template would drop a message. Send one system message at most, first.");
    }
    return frame;
  }

  /** Text on either side of a cut is tokenised apart, so no token spans one. */
  private void markCuts(String text, int offset, BitSet cuts) {
    for (String token : special) {
      for (int at = text.indexOf(token); at >= 0; at = text.indexOf(token, at + 1)) {
        cuts.set(offset + text.offsetByCodePoints(at, 1));
      }
    }
    int run = 0;
    for (int i = 1; i < text.length(); i++) {
      run = text.charAt(i) == ' ' && Character.isLetterOrDigit(text.charAt(i - 1)) ? 0 : run + 1;
      if (run >= LONGEST_RUN && !Character.isLowSurrogate(text.charAt(i))) {
        cuts.set(offset + i);
        run = 0;
      }
    }
  }

  /** A history from another model may hold native calls. They are shown as text. */
  private static String text(Message message) {
    StringBuilder text = new StringBuilder();
    message.answeredCall().ifPresent(call -> text.append("Result of " + call.name() + ": "));
    text.append(message.text());
    for (ToolCall call : message.toolCalls()) {
      text.append(text.isEmpty() ? "" : "\n")
          .append("Calling " + call.name() + " " + call.arguments());
    }
    return text.toString();
  }

  private static ModelException tooLong(int most) {
    return new ModelException(
        Kind.CONTEXT_LENGTH,
        "The request is longer than the "
            + most
            + " tokens that the model's context has room for. Shorten it, or raise contextSize.");
  }
}
