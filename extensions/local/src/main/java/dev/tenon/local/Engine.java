package dev.tenon.local;

import de.kherud.llama.InferenceParameters;
import de.kherud.llama.LlamaIterator;
import de.kherud.llama.LlamaModel;
import de.kherud.llama.ModelParameters;
import de.kherud.llama.args.CacheType;
import dev.tenon.internal.Json;
import dev.tenon.internal.ModelSize;
import dev.tenon.internal.Texts;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** One loaded model. It answers one call at a time, and remembers the work on recent prompts. */
final class Engine {
  record Options(int contextSize, int threads) {
    /** No more than the model was trained on. */
    int contextSizeOf(Gguf header) {
      long trained = header.number(header.architecture() + ".context_length", 0);
      return (int) Math.min(contextSize, trained);
    }
  }

  private record Key(FileVersion file, Options options) {}

  /** A call into the engine cannot be interrupted, so a prompt is read in pieces of this size. */
  private static final int TOKENS_AT_ONCE = 128;

  private static final Loaded<Key, Engine> LOADED = new Loaded<>();

  private final LlamaModel model;
  private final Prompter prompter;
  private final CallForm form;
  private final int contextSize;
  private final List<Lock> kernels;
  private final Slots slots = new Slots();

  private Engine(Path file, Gguf header, Options options) {
    contextSize = options.contextSizeOf(header);
    ModelParameters parameters =
        new ModelParameters()
            .setModel(file.toString())
            .setParallel(Slots.COUNT)
            .setCtxSize(Math.multiplyExact(contextSize, Slots.COUNT))
            .setThreads(options.threads())
            .setThreadsBatch(options.threads())
            .disableContextShift()
            .skipWarmup()
            .disableLog();
    if (takesShortKeys(header)) {
      parameters.setCacheTypeK(CacheType.Q8_0);
    }
    kernels =
        header.hasFullMatrices() ? List.of(Kernels.HALF, Kernels.FULL) : List.of(Kernels.HALF);
    model = new LlamaModel(parameters);
    prompter = new Prompter(model, header);
    form = CallForm.of(header.text("tokenizer.chat_template"));
    // Once this is answered, the engine's thread is known to have started.
    read(model.encode("a"));
  }

  /** Keys of eight bits save a quarter of the context's memory. They come in blocks of 32. */
  private static boolean takesShortKeys(Gguf header) {
    String prefix = header.architecture() + ".";
    long heads = Math.max(1, header.number(prefix + "attention.head_count", 1));
    long width = header.number(prefix + "embedding_length", 1) / heads;
    return ModelSize.of(header.weights()) != ModelSize.TINY
        && header.number(prefix + "attention.key_length", width) % 32 == 0;
  }

  static Engine of(ModelSource source, Options options, Cancellation stop) {
    Path path = source.file(stop);
    try {
      FileVersion file = FileVersion.of(path);
      return LOADED.once(
          new Key(file, options), stop, () -> load(file.path(), source.header(file), options));
    } catch (IOException e) {
      Waiting.check(stop);
      throw ModelStore.unavailable("Cannot load " + path, e);
    }
  }

  private static Engine load(Path file, Gguf header, Options options) throws IOException {
    return Loaded.start(
        () -> new Engine(file, header, options),
        "The file is damaged or cut short, memory is short, or its architecture ("
            + header.architecture()
            + ") is newer than March 2025");
  }

  int contextSize() {
    return contextSize;
  }

  ChatReply reply(ChatRequest request, Sampling sampling, ChatCall call) {
    String grammar = CallGrammar.of(request, form);
    String opener = request.tools().isEmpty() ? null : form.opener;
    List<Turn> turns = form.turns(request.messages(), request.tools());
    return Kernels.holding(
        kernels,
        call.cancellation(),
        () -> {
          int[] prompt = prompter.tokens(turns, contextSize - 2);
          Usage spent = readInPieces(prompt, call);
          return write(prompt, grammar, opener, sampling, call, spent);
        });
  }

  private Usage readInPieces(int[] prompt, ChatCall call) {
    // The last token is always read again, for the prediction that follows it.
    int known = Math.min(slots.chooseFor(prompt), prompt.length - 1);
    for (int end = known + TOKENS_AT_ONCE; end < prompt.length; end += TOKENS_AT_ONCE) {
      stopIfAsked(call, Usage.of(end - TOKENS_AT_ONCE, 0).withCachedTokens(known));
      read(Arrays.copyOf(prompt, end));
    }
    return Usage.of(prompt.length, 0).withCachedTokens(known);
  }

  private ChatReply write(
      int[] prompt,
      String grammar,
      @Nullable String opener,
      Sampling sampling,
      ChatCall call,
      Usage reading) {
    int limit = Math.min(sampling.maxOutputTokens(), contextSize - 1 - prompt.length);
    InferenceParameters request =
        request(prompt, opener)
            .setNPredict(limit)
            .setTemperature((float) sampling.temperature())
            .setSeed(sampling.seed());
    if (!grammar.isEmpty()) {
      // A grammar takes a control token for its spelling, though it adds nothing to the text.
      request.setGrammar(grammar).disableTokenIds(prompter.controlTokens(opener));
    }
    ReplyText text = new ReplyText(opener, call::emit);
    Usage spent = reading;
    boolean ended = false;
    LlamaIterator pieces = model.generate(request).iterator();
    slots.holds(prompt);
    try {
      // Each token gives a piece, the end token an empty one, and one more closes the stream.
      for (String piece = next(pieces); pieces.hasNext(); piece = next(pieces)) {
        spent = spent.plus(Usage.of(0, prompter.tokensIn(piece)));
        stopIfAsked(call, spent);
        ended = piece.isEmpty();
        text.add(piece);
      }
    } finally {
      if (pieces.hasNext()) {
        pieces.cancel();
        // Cancelling does not wait. This does, so that the engine is idle when its turn is free.
        read(prompt);
      }
    }
    if (!ended) {
      String reason =
          limit == sampling.maxOutputTokens()
              ? "The reply was cut off at " + limit + " tokens. Raise maxOutputTokens."
              : "The reply was cut off where the context of " + contextSize + " tokens ends.";
      throw new ModelException(Kind.CUT_OFF, reason, reading.plus(Usage.of(0, limit)), null);
    }
    return ChatReply.of(text.finish(), spent);
  }

  private void read(int[] prompt) {
    slots.holds(new int[0]);
    LlamaIterator pieces = model.generate(request(prompt, null).setNPredict(1)).iterator();
    while (pieces.hasNext()) {
      next(pieces);
    }
    slots.holds(prompt);
  }

  private static String next(LlamaIterator pieces) {
    try {
      return pieces.next().text;
    } catch (RuntimeException e) {
      throw new ModelException(
          Kind.UNAVAILABLE, "llama.cpp failed: " + Texts.messageOf(e), Usage.NONE, e);
    }
  }

  private static void stopIfAsked(ChatCall call, Usage spent) {
    if (Waiting.isStopped(call.cancellation()) || JvmExit.hasBegun()) {
      throw Waiting.cancelled(spent);
    }
  }

  /**
   * The engine takes a slot, a prompt as token ids, and a control token to spell out, but the
   * binding has no setters.
   */
  private InferenceParameters request(int[] prompt, @Nullable String spelledOut) {
    InferenceParameters request = new InferenceParameters("").setCachePrompt(true);
    try {
      Field field = InferenceParameters.class.getSuperclass().getDeclaredField("parameters");
      field.setAccessible(true);
      @SuppressWarnings("unchecked") // It is declared so.
      Map<String, String> json = (Map<String, String>) field.get(request);
      json.put("prompt", Arrays.toString(prompt));
      json.put("id_slot", String.valueOf(slots.chosen()));
      json.put("preserved_tokens", spelledOut == null ? "[]" : "[" + Json.quote(spelledOut) + "]");
      return request;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("tenon-local needs de.kherud:llama 4.2.0", e);
    }
  }
}
