package dev.tenon.agent.internal.window;

import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.GrowingList;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One step's request, as it is cut to fit and as the model reads back what was cut. */
public final class Fitting {
  /** The reader's name, and the start of any other that it takes to avoid a tool's. */
  private static final String READER = "read_result";

  private static final int LONGEST_PAGE = 20_000;

  /** What a cut needs of its step. */
  public interface Step {
    void noteCut(String what);

    /** The text of the model's reply, or empty if it failed. */
    Optional<String> summarize(ChatRequest request);
  }

  /** Apart, so that a run with no cuts compiles no pattern. */
  private static final class Arguments {
    static final Pattern ID = Pattern.compile("\\b([rm]\\d++|steps|effects|\\p{XDigit}{16,}+)\\b");
    static final Pattern FROM = Pattern.compile("\\bfrom\\W{1,8}?(\\d{1,9})");
  }

  private final Window.Setting setting;
  private final Material material;
  private final Cuts cuts;
  private final boolean hasLongResult;
  private Window.@Nullable Count count;
  private @Nullable Shelf shelf;
  private List<Message> sent = List.of();
  private long counted = -1;
  private long countedTokens;
  private long size = -1;
  private @Nullable Integer rewording;

  Fitting(
      Window.Setting setting,
      Material material,
      Cuts cuts,
      Window.@Nullable Count count,
      boolean hasLongResult) {
    this.setting = setting;
    this.material = material;
    this.cuts = cuts;
    this.count = count;
    this.hasLongResult = hasLongResult;
  }

  /** The request to send. Events keep each one, so it shares what it can with the one before. */
  public ChatRequest request() {
    if (!isCut()) {
      return material.whole();
    }
    ChatRequest request = excerpt(cuts).request();
    List<Message> messages = request.messages();
    int shared = GrowingList.sharedStart(messages, sent);
    sent =
        GrowingList.concat(
            shared == sent.size() ? sent : sent.subList(0, shared),
            messages.subList(shared, messages.size()));
    return request.withMessages(sent);
  }

  /** Makes any cut that is due before the request is sent. */
  public void fit(Step step) {
    if (hasLongResult && !cuts.offersReader && shelf().hasResultOverLimit()) {
      cuts.offersReader = true;
      cuts.resultChars = cuts.messageChars = Cuts.ALL;
      cuts.seen = excerpt(cuts).end;
      size = -1;
    }
    if ((setting.tokens() > 0 || cuts.refused < Cuts.ALL) && size() > limit()) {
      cut(step, false);
    }
  }

  /** Cuts a request that the model has refused. False if it cannot be made smaller. */
  public boolean shrink(Step step) {
    long refused = size();
    cuts.refused = (int) Math.min(cuts.refused, refused);
    cut(step, true);
    return size() < refused;
  }

  /** Takes note of the model's reply, which corrects the estimates. */
  public void accepted(ChatReply reply) {
    if (cuts.refused < Cuts.ALL && size() >= cuts.refused) {
      cuts.refused = Cuts.ALL; // The model is not the one that refused.
    }
    if (setting.tokens() > 0 && reply.usage().inputTokens() > 0) {
      counted = size();
      countedTokens = reply.usage().inputTokens();
    }
  }

  /** Adds the pages that the reply asks for to the request, and says which they are. */
  public Optional<String> read(Message reply) {
    List<ToolCall> reads = cuts.offersReader ? reader().callsIn(reply) : List.of();
    if (reads.isEmpty()) {
      return Optional.empty();
    }
    boolean inText = reply.toolCalls().isEmpty();
    int at = excerpt(cuts).end;
    boolean alone = inText || reads.size() == reply.toolCalls().size();
    cuts.asides.add(new Cuts.Aside(at, alone ? reply : Message.assistant("", reads)));
    for (ToolCall call : reads) {
      Optional<String> page = page(call.arguments());
      String text = page.orElse("There is no such text. Give the id that a notice of a cut has.");
      Message shown = inText ? Message.user(text) : Message.toolResult(call, text, page.isEmpty());
      cuts.asides.add(new Cuts.Aside(++at, shown.withUntrustedSources(material.sources())));
    }
    size = -1;
    return Optional.of(
        reads.stream()
            .map(it -> idIn(it.arguments()) + " from " + fromIn(it.arguments()))
            .collect(joining(", ")));
  }

  /** The reply without its calls of the reader. Empty if it does nothing else. */
  public Optional<ChatReply> forLoop(ChatReply reply) {
    List<ToolCall> reads = cuts.offersReader ? reader().callsIn(reply.message()) : List.of();
    if (reads.isEmpty()) {
      return Optional.of(reply);
    }
    List<ToolCall> others =
        reply.message().toolCalls().stream().filter(call -> !reads.contains(call)).toList();
    return others.isEmpty()
        ? Optional.empty()
        : Optional.of(ChatReply.of(Message.assistant(reply.text(), others), reply.usage()));
  }

  /** Whether a call of the reader could pass for the answer, as the loop reads no calls here. */
  public boolean mayTakeCallForAnswer() {
    List<Message> messages = material.whole().messages();
    return cuts.offersReader
        && material.whole().tools().isEmpty()
        && material.taskIndex() == messages.size() - 1;
  }

  /** For the journal. Empty for as long as there is nothing to tell. */
  public Optional<JsonNode> state() {
    return isCut() || cuts.refused < Cuts.ALL ? Optional.of(cuts.toJson()) : Optional.empty();
  }

  boolean isCut() {
    return cuts.seen > 0;
  }

  Cuts cuts() {
    return cuts;
  }

  Material material() {
    return material;
  }

  Fitting after(@Nullable Fitting before) {
    sent = before == null ? sent : before.sent;
    return this;
  }

  /** Or each step would keep all those before it alive. */
  void forgetCount() {
    count = null;
  }

  Excerpt excerpt(Cuts made) {
    return new Excerpt(material, shelf(), made, reader());
  }

  /** With all the cuts that can be made to the history and to the task's message. */
  Excerpt least() {
    Cuts all = new Cuts();
    all.turnsOut = Cuts.ALL;
    all.resultChars = all.taskChars = Shelf.STUB;
    all.offersReader = true;
    return excerpt(all);
  }

  /** The instructions, the tools, the task and the reader. */
  long fixedSize() {
    Excerpt least = least();
    return sizeOf(least.request()) - least.size(1, least.end);
  }

  /**
   * The size with the prompts that the step first had. A host that replays the step needs the same
   * cuts again, though the instructions or a tool's description have another length by then.
   */
  long sizeOf(ChatRequest request) {
    if (rewording == null) {
      int now = (int) Math.min(Excerpt.sizeOf(material.whole()), Integer.MAX_VALUE);
      rewording = now - setting.asFirstMeasured().applyAsInt(now);
    }
    return Excerpt.sizeOf(request) - rewording;
  }

  EffectRecord effects() {
    return new EffectRecord(setting.effects().apply(material.results()), material.withholds());
  }

  Reader reader() {
    String name = READER;
    for (int n = 2; isTaken(name); n++) {
      name = READER + "_" + n;
    }
    return new Reader(name);
  }

  Shelf shelf() {
    shelf =
        requireNonNullElseGet(
            shelf,
            () ->
                new Shelf(
                    material.whole().messages(),
                    material.taskIndex(),
                    material,
                    setting.maxResultChars(),
                    reader()));
    return shelf;
  }

  private void cut(Step step, boolean wasRefused) {
    new Cutter(this, step).cut(size(), limitByTokens(), wasRefused);
    size = -1;
  }

  private boolean isTaken(String name) {
    return setting.isToolName().test(name)
        || material.whole().tools().stream().anyMatch(tool -> tool.name().equals(name));
  }

  private long size() {
    if (size < 0) {
      size = sizeOf(isCut() ? excerpt(cuts).request() : material.whole());
    }
    return size;
  }

  /** The size from which a request may be due for a cut. */
  private long limit() {
    return Math.min(limitByTokens(), cuts.refused * 7L / 8);
  }

  /**
   * Goes on from the last request that the model counted, and leaves room for a reply. What has
   * been added since gets the benefit of the doubt, as a refusal does less harm than a needless
   * cut.
   */
  private long limitByTokens() {
    if (setting.tokens() == 0) {
      return Cuts.ALL;
    }
    if (counted < 0) {
      counted = count == null ? 0 : count.request().size();
      countedTokens = count == null ? 0 : count.tokens();
    }
    double charsPerToken = (counted + 2000.0) / (countedTokens + 500.0);
    long left = setting.tokens() - Math.min(setting.tokens() / 16, 16_384) - countedTokens;
    return counted + (long) (left * charsPerToken * (left > 0 ? 1.05 : 1));
  }

  private Optional<String> page(String arguments) {
    String id = idIn(arguments);
    Optional<String> whole =
        switch (id) {
          case "steps" -> Optional.of(steps());
          case "effects" -> Optional.of(shelf().withoutFiles(effects().whole(), ""));
          default -> excerpt(cuts).shelf.text(id);
        };
    long room = limit() - fixedSize();
    int most = Math.min(setting.maxResultChars(), LONGEST_PAGE);
    int length = (int) Math.max(2, Math.min(most, Math.max(200, room / 4)));
    return whole.map(
        text -> {
          int from = Texts.head(text, fromIn(arguments)).length();
          String page =
              Shelf.FILE.matcher(text).matches() ? text : Texts.head(text.substring(from), length);
          return page.isEmpty()
              ? "(That is the end: it has " + text.length() + " characters.)"
              : page + shelf().notice(id, from + page.length(), text.length());
        });
  }

  /** All that the loop sent, with a stub for each result. */
  private String steps() {
    Cuts stubs = new Cuts();
    stubs.stubbed = Cuts.ALL;
    return excerpt(stubs).transcript(Cuts.ALL);
  }

  private static String idIn(String arguments) {
    Matcher id = Arguments.ID.matcher(arguments);
    return id.find() ? Texts.head(id.group(1), 64) : "?";
  }

  private static int fromIn(String arguments) {
    Matcher from = Arguments.FROM.matcher(arguments);
    return from.find() ? Integer.parseInt(from.group(1)) : 0;
  }
}
