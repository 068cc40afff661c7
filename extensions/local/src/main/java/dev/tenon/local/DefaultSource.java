package dev.tenon.local;

import dev.tenon.internal.Texts;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/** The default model, or a far smaller one where that cannot be had. */
final class DefaultSource implements ModelSource {
  static final ModelName PREFERRED = ModelName.parse("Qwen/Qwen2.5-1.5B-Instruct-GGUF");
  static final ModelName FALLBACK = ModelName.parse("HuggingFaceTB/SmolLM2-135M-Instruct");

  private final ModelStore store;
  private final AtomicBoolean warned = new AtomicBoolean();
  private volatile ModelName chosen;

  DefaultSource(ModelStore store) {
    this.store = store;
    // Once either is cached, a start needs no network.
    chosen = !store.has(PREFERRED) && store.has(FALLBACK) ? FALLBACK : PREFERRED;
  }

  @Override
  public String name() {
    return chosen.toString();
  }

  @Override
  public Path file(Cancellation stop) {
    if (chosen.equals(FALLBACK)) {
      warn();
      return store.fetch(FALLBACK, stop);
    }
    try {
      return store.fetch(PREFERRED, stop);
    } catch (ModelException e) {
      return fallBack(e, stop);
    }
  }

  private Path fallBack(ModelException first, Cancellation stop) {
    Waiting.check(stop);
    store.say(Texts.messageOf(first));
    warn();
    try {
      Path file = store.fetch(FALLBACK, stop);
      chosen = FALLBACK;
      return file;
    } catch (ModelException second) {
      String both = Texts.messageOf(first) + "\n" + Texts.messageOf(second);
      throw new ModelException(second.kind(), both, Usage.NONE, second);
    }
  }

  private void warn() {
    if (!warned.getAndSet(true)) {
      store.say(
          "Falling back to %s, which is far weaker, since the default could not be downloaded. To try the default again, name it: local:%s"
              .formatted(FALLBACK, PREFERRED));
    }
  }
}
