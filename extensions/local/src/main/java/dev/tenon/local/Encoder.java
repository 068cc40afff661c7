package dev.tenon.local;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import de.kherud.llama.LlamaModel;
import de.kherud.llama.ModelParameters;
import dev.tenon.internal.Texts;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.Lock;

/** One loaded embedding model. All of them together take one text at a time. */
final class Encoder {
  private record Key(FileVersion file, int threads) {}

  /** After a text that fills its context, the engine would refuse the next. */
  private static final int SPARE_CONTEXT = 32;

  private static final Loaded<Key, Encoder> LOADED = new Loaded<>();
  private static final List<Lock> KERNELS = List.of(Kernels.FULL);

  private final LlamaModel model;
  private final WordPiece words;
  private int nextTask;

  private Encoder(Path file, JsonNode tokenizer, int threads) {
    int length = tokenizer.at("/truncation/max_length").asInt() + SPARE_CONTEXT;
    words = new WordPiece(tokenizer);
    model =
        new LlamaModel(
            new ModelParameters()
                .setModel(file.toString())
                .enableEmbedding()
                .setCtxSize(length)
                .setBatchSize(length)
                .setUbatchSize(length)
                .setThreads(threads)
                .setThreadsBatch(threads)
                .disableContextShift()
                .skipWarmup()
                .disableLog());
    // Once this is answered, the engine's thread is known to have started.
    Kernels.holding(KERNELS, new Cancellation(), () -> run(""));
  }

  static Encoder of(Path file, int threads, Cancellation stop) {
    try {
      return LOADED.once(
          new Key(FileVersion.of(file), threads),
          stop,
          () -> {
            JsonNode tokenizer = Converter.json(EncoderConverter.tokenizerBeside(file));
            return Loaded.start(
                () -> new Encoder(file, tokenizer, threads),
                "The file is damaged, or memory is short. Delete its folder to have it made again");
          });
    } catch (IOException e) {
      Waiting.check(stop);
      throw ModelStore.unavailable("Cannot load " + file, e);
    }
  }

  float[] embed(String text, Cancellation stop) {
    String numbers = words.tokens(text).stream().map(String::valueOf).collect(joining(" "));
    return Kernels.holding(KERNELS, stop, () -> run(numbers));
  }

  private float[] run(String numbers) {
    try {
      return model.embed(numbers);
    } catch (RuntimeException e) {
      throw new ModelException(
          Kind.UNAVAILABLE, "llama.cpp failed: " + Texts.messageOf(e), Usage.NONE, e);
    } finally {
      forgetTask();
    }
  }

  /**
   * The binding keeps the number of every embedding task for ever, and does not tell it. The engine
   * counts from 0, and uses two numbers for each text.
   */
  private void forgetTask() {
    try {
      Method release = LlamaModel.class.getDeclaredMethod("releaseTask", int.class);
      release.setAccessible(true);
      release.invoke(model, nextTask);
      nextTask += 2;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("tenon-local needs de.kherud:llama 4.2.0", e);
    }
  }
}
