package dev.tenon.workflow;

import dev.tenon.model.ChatModel;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The options of one function in a file. A value of the wrong type is reported with its line, and
 * reads as absent. An option that is never asked for draws a warning.
 */
public final class FunctionOptions {
  private final Declaration declaration;
  private boolean hasModel;

  FunctionOptions(Declaration declaration) {
    this.declaration = declaration;
  }

  /** The {@code _type}. */
  public String type() {
    return declaration.type();
  }

  /** An option that is text. */
  public Optional<String> text(String key) {
    return declaration.options().text(key);
  }

  /** Looks up the workflow's variables, which on the command line include those of {@code .env}. */
  public Function<String, @Nullable String> environment() {
    return declaration.assembly().around().environment();
  }

  /** An option that is true or false. */
  public Optional<Boolean> flag(String key) {
    return declaration.options().flag(key);
  }

  /** An option that is a whole number, no smaller than the least. */
  public Optional<Integer> integer(String key, int least) {
    return declaration.options().integer(key, least);
  }

  /**
   * The model under this key of {@code llms}, else the provider's model of this name. A model that
   * the caller chose for the whole workflow takes its place.
   */
  public ChatModel model(String keyOrName, String provider) {
    hasModel = true;
    return declaration.assembly().llms().declaredOr(keyOrName, provider, declaration.options());
  }

  /** A function that has a model may ask it within its caller's run, and so under its limits. */
  Cost cost() {
    return Cost.ONE_CALL.plus(Cost.ofReplies(hasModel ? 1 : 0));
  }
}
