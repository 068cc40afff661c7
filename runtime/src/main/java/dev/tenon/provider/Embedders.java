package dev.tenon.provider;

import dev.tenon.internal.ModelNames;
import dev.tenon.internal.Names;
import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException;
import java.util.List;
import java.util.Set;

/**
 * Makes embedders from names such as {@code openai:text-embedding-3-small}. Providers, keys and
 * base URLs are those of {@link Models}.
 *
 * <p>Making an embedder sends no request. It is safe to share and need not be closed.
 */
public final class Embedders {
  private static final Set<String> CHAT_ONLY = Set.of("anthropic", "deepseek", "groq");

  private Embedders() {}

  /**
   * The embedder of that name, with its key from the environment.
   *
   * @throws IllegalArgumentException unless the name is {@code provider:name}, with one of {@link
   *     #providers}
   * @throws ModelException if the provider needs a key and there is none
   */
  public static Embedder of(String providerAndName) {
    return builder(providerAndName).build();
  }

  /**
   * Starts the embedder of that name.
   *
   * @throws IllegalArgumentException unless the name is {@code provider:name}, with one of {@link
   *     #providers}
   */
  public static EmbedderBuilder builder(String providerAndName) {
    ModelName named = ModelName.parse(providerAndName, ModelNames.EMBEDDER_EXAMPLE, providers());
    if (CHAT_ONLY.contains(named.provider().name())) {
      throw new IllegalArgumentException(
          named.provider().name()
              + " has no embedding models. Use the local embedder, or one of "
              + Names.list(providers())
              + ".");
    }
    return new EmbedderBuilder(named);
  }

  /** The names that may stand before the colon. */
  public static List<String> providers() {
    return Models.providers().stream().filter(name -> !CHAT_ONLY.contains(name)).toList();
  }
}
