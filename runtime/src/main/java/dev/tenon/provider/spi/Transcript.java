package dev.tenon.provider.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.References;
import dev.tenon.internal.Texts;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts any history, whoever wrote or trimmed it, in the order that every provider takes: the system
 * text, then turns in which each call has a legal id and exactly one result. Adding messages never
 * changes a model's turn or what came before it, which prompt caches and signed reasoning depend
 * on.
 */
public final class Transcript {
  /** The ids that most providers take for a call. They take the same as a tool's name. */
  public static final Predicate<String> PLAIN_ID =
      Pattern.compile("[\\w-]{1,64}").asMatchPredicate();

  /** The ids that Mistral takes, which are the fewest. */
  public static final Predicate<String> SHORT_ID =
      Pattern.compile("\\p{Alnum}{9}").asMatchPredicate();

  /** One side's part of the conversation. */
  public sealed interface Turn {}

  /**
   * The results of the last turn's calls, in their order, and then what the user says and shows.
   *
   * @param media it begins with what the results could not hold, and never comes without a text
   */
  public record UserTurn(List<Result> results, List<String> texts, List<Media> media)
      implements Turn {
    /** All that the user says. */
    public String text() {
      return String.join("\n\n", texts);
    }
  }

  /** What the model said, with the provider's data if the format in use wrote it. */
  public record ModelTurn(String text, List<Call> calls, JsonNode data) implements Turn {}

  /** A call whose arguments are a JSON object, given both as the model's text and as a tree. */
  public record Call(String id, String name, String arguments, JsonNode input) {}

  /** The outcome of a call. */
  public record Result(Call call, String text, boolean isError, List<Media> media) {}

  private final String dataFormat;
  private final Predicate<String> takesCallId;
  private final RenamedTools tools;
  private final MediaSupport support;
  private final List<String> system = new ArrayList<>();
  private final Set<String> usedIds = new HashSet<>();
  private final List<Message> results = new ArrayList<>();
  private final List<String> texts = new ArrayList<>();
  private final List<Media> media = new ArrayList<>();
  private List<ToolCall> asked = List.of();
  private List<Call> sent = List.of();
  private boolean modelSpoke;

  /** Starts one for a model that takes back data of this format, and these ids, tools and media. */
  public Transcript(
      String dataFormat, Predicate<String> takesCallId, RenamedTools tools, MediaSupport support) {
    this.dataFormat = dataFormat;
    this.takesCallId = takesCallId;
    this.tools = tools;
    this.support = support;
  }

  /**
   * Takes the next messages, and gives the turns that they settle. Those end with a model's.
   *
   * @throws Fault if they have media that the model does not take
   */
  public List<Turn> add(List<Message> messages) {
    List<Turn> settled = new ArrayList<>();
    for (Message message : messages) {
      MediaSupport.sentOf(message).forEach(support::require);
      String text = textOf(message);
      switch (message.role()) {
        // Few providers take system text later on, and moving it up would spoil the cache.
        case SYSTEM -> (modelSpoke || !texts.isEmpty() ? texts : system).add(text);
        case USER -> {
          texts.add(text);
          media.addAll(message.media());
        }
        case TOOL -> results.add(message);
        case ASSISTANT -> {
          // Providers write empty replies, but do not take them back.
          if (!text.isBlank() || !message.toolCalls().isEmpty()) {
            openTurn().ifPresent(settled::add);
            settled.add(modelTurn(message, text));
          }
        }
      }
    }
    return settled;
  }

  /** The leading system messages, joined; empty for none. */
  public String system() {
    return String.join("\n\n", system);
  }

  /** What follows the settled turns so far, which more messages may change. */
  public Optional<Turn> openTurn() {
    List<Message> unpaired = new ArrayList<>(results);
    List<Result> paired = new ArrayList<>();
    List<Media> shown = new ArrayList<>();
    for (int i = 0; i < sent.size(); i++) {
      Message result = takeResult(asked.get(i), unpaired);
      paired.add(
          result == null
              ? new Result(sent.get(i), "This call has no result.", true, List.of())
              : resultOf(sent.get(i), result, shown));
    }
    List<String> said = new ArrayList<>();
    if (!shown.isEmpty()) {
      said.add(References.addedTo("These files are from the tools' results, not the user:", shown));
    }
    for (Message orphan : unpaired) {
      String tool = orphan.answeredCall().orElseThrow().name();
      said.add(wellFormed("The tool " + tool + " gave: " + textOf(orphan)));
      shown.addAll(orphan.media());
    }
    said.addAll(texts);
    shown.addAll(media);
    return paired.isEmpty() && said.isEmpty()
        ? Optional.empty()
        : Optional.of(new UserTurn(paired, said, shown));
  }

  /** Moves out the media that a result cannot hold. Anthropic takes none in an error. */
  private Result resultOf(Call call, Message result, List<Media> following) {
    List<Media> held = new ArrayList<>();
    StringBuilder text = new StringBuilder(textOf(result));
    for (Media file : result.media()) {
      if (!result.isError() && support.fitsResult(file)) {
        held.add(file);
      } else {
        text.append("\n(").append(file).append(" follows the results.)");
        if (!following.contains(file)) {
          following.add(file);
        }
      }
    }
    return new Result(call, text.toString(), result.isError(), held);
  }

  /** Many servers refuse a blank text, so files that come with none are named. */
  private static String textOf(Message message) {
    String text = wellFormed(message.text());
    return text.isBlank() ? References.addedTo(text, MediaSupport.sentOf(message)) : text;
  }

  private ModelTurn modelTurn(Message message, String text) {
    modelSpoke = true;
    results.clear();
    texts.clear();
    media.clear();
    asked = message.toolCalls();
    sent = new ArrayList<>();
    for (ToolCall call : asked) {
      sent.add(legal(tools.toSent(call)));
    }
    ProviderData data = message.providerData().orElse(null);
    JsonNode none = MissingNode.getInstance();
    return data != null && data.format().equals(dataFormat)
        ? new ModelTurn(text, sent, Json.tryParse(data.json()).orElse(none))
        : new ModelTurn(text, sent, none);
  }

  /** An id may be empty or repeated, so a result for the very same call is preferred. */
  private @Nullable Message takeResult(ToolCall call, List<Message> unpaired) {
    int found = -1;
    for (int i = 0; i < unpaired.size(); i++) {
      ToolCall answered = unpaired.get(i).answeredCall().orElseThrow();
      if (answered.equals(call)) {
        return unpaired.remove(i);
      }
      if (found < 0 && answered.id().equals(call.id()) && !asked.contains(answered)) {
        found = i;
      }
    }
    return found < 0 ? null : unpaired.remove(found);
  }

  private Call legal(ToolCall call) {
    String id = call.id();
    for (int n = usedIds.size(); id.isEmpty() || !takesCallId.test(id) || !usedIds.add(id); n++) {
      id = "c" + (10_000_000 + n); // A short id, which every provider takes.
    }
    String name = legalName(call.name());
    String arguments = call.arguments().isBlank() ? "{}" : wellFormed(call.arguments());
    Optional<JsonNode> input = Json.tryParse(arguments).filter(JsonNode::isObject);
    if (input.isPresent()) {
      return new Call(id, name, arguments, input.get());
    }
    // Servers parse past arguments, so the model is shown its mistake inside an object.
    JsonNode wrapped = Json.object().put("raw_arguments", arguments);
    return new Call(id, name, Json.write(wrapped), wrapped);
  }

  /** A model may make up a name that its provider then refuses to read back. */
  private static String legalName(String name) {
    if (PLAIN_ID.test(name)) {
      return name;
    }
    return name.isEmpty() ? "_" : Texts.head(name, 64).replaceAll("[^\\w-]", "_");
  }

  /** Replaces half a surrogate pair, as a careless cut leaves, which would fail the request. */
  private static String wellFormed(String text) {
    return new String(text.getBytes(UTF_8), UTF_8);
  }
}
