package dev.tenon.local;

import dev.tenon.internal.Texts;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import java.nio.file.Path;

/** The default model. Where it cannot be had, the user chooses another: none is taken unasked. */
record DefaultSource(ModelStore store) implements ModelSource {
  static final ModelName NAME = ModelName.parse("ibm-granite/granite-3.3-2b-instruct");

  private static final String CHOICES =
      """
      Try again, or choose one of these:
      - set HF_ENDPOINT to a mirror of huggingface.co
      - name a model on disk or on the hub: local:path/to/model.gguf, local:owner/repo
      - use a provider: set its key, such as OPENAI_API_KEY""";

  @Override
  public String name() {
    return NAME.toString();
  }

  @Override
  public long weights() {
    return NAME.statedWeights().orElseThrow();
  }

  @Override
  public Path file(Cancellation stop) {
    try {
      return store.fetch(NAME, stop);
    } catch (ModelException e) {
      Waiting.check(stop);
      throw new ModelException(e.kind(), Texts.messageOf(e) + "\n" + CHOICES, Usage.NONE, e);
    }
  }
}
