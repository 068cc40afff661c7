package dev.tenon.local;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.kherud.llama.LlamaModel;
import dev.tenon.internal.Json;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns messages into tokens by the model's template. No message can spell a special token. */
final class Prompter {
  private static final String SLOT = "@@message@@";

  /** The engine's regular expressions recurse on each character of a word, until the stack ends. */
  private static final int LONGEST_RUN = 256;

  private final LlamaModel model;
  private final List<String> special = new ArrayList<>();
  private final Map<Integer, String> control = new LinkedHashMap<>();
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
        control.put(id, token);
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

  /** The tokens that write no text, other than this one and the one that ends a reply. */
  List<Integer> controlTokens(@Nullable String except) {
    return control.keySet().stream()
        .filter(id -> !Objects.equals(except, control.get(id)))
        .toList();
  }

  /** The engine holds tokens back until a character is whole, so a piece may be several. */
  int tokensIn(String piece) {
    return piece.chars().allMatch(c -> c < 0x80) ? 1 : Math.max(1, model.encode(piece).length);
  }

  int[] tokens(List<Turn> turns, int most) {
    long length =
        turns.stream()
            .flatMap(turn -> turn.pieces().stream())
            .mapToLong(piece -> piece.text().length())
            .sum();
    if (length > (long) most * longestToken) {
      throw tooLong(most);
    }
    String[] frame = frame(turns);
    StringBuilder prompt = new StringBuilder(frame[0]);
    BitSet cuts = new BitSet();
    for (int i = 0; i < turns.size(); i++) {
      for (Turn.Piece piece : turns.get(i).pieces()) {
        if (!piece.isMarkup()) {
          markCuts(piece.text(), prompt.length(), cuts);
        }
        prompt.append(piece.text());
      }
      prompt.append(frame[i + 1]);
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
  private String[] frame(List<Turn> turns) {
    ObjectNode request = Json.object();
    ArrayNode messages = request.putArray("messages");
    turns.forEach(turn -> messages.addObject().put("role", turn.role()).put("content", SLOT));
    String[] frame =
        model
            .applyTemplate(Json.write(request))
            // The engine ends Granite's prompt with a line feed that its template does not have.
            .replaceFirst("(?<=<\\|end_of_role\\|>)\n\\z", "")
            .split(SLOT, -1);
    if (frame.length != turns.size() + 1) {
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

  private static ModelException tooLong(int most) {
    return new ModelException(
        Kind.CONTEXT_LENGTH,
        "The request is longer than the "
            + most
            + " tokens that the model's context has room for. Shorten it, or raise contextSize.");
  }
}
