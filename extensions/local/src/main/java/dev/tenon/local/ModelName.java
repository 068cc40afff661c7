package dev.tenon.local;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A model on the hub.
 *
 * @param variant a file or a quantisation; empty for the usual one
 */
record ModelName(String repository, String variant) {
  private static final Pattern FORM =
      Pattern.compile("(\\w[\\w.-]{0,95}/\\w[\\w.-]{0,95})(?::(\\w[\\w./+-]{0,199}))?");
  private static final Pattern SIZE =
      Pattern.compile("(?i)[/_-](?:\\dx)?(\\d{1,3}(?:\\.\\d{1,2})?)([mb])(?![a-z0-9])");

  static ModelName parse(String name) {
    return parse(name, true, "owner/repo, owner/repo:q8_0 or owner/repo:file.gguf");
  }

  static ModelName parseRepository(String name) {
    return parse(name, false, "owner/repo");
  }

  private static ModelName parse(String name, boolean takesVariant, String forms) {
    Matcher parts = FORM.matcher(name.strip());
    if (!parts.matches() || name.contains("..") || (parts.group(2) != null && !takesVariant)) {
      throw new IllegalArgumentException(
          Json.quote(Texts.shorten(name, 200)) + " is not a model's name. Write " + forms + ".");
    }
    return new ModelName(parts.group(1), parts.group(2) == null ? "" : parts.group(2));
  }

  /** The number of weights that a name such as {@code SmolLM2-135M-Instruct} states. */
  OptionalLong statedWeights() {
    Matcher size = SIZE.matcher(repository.substring(repository.indexOf('/')));
    if (!size.find()) {
      return OptionalLong.empty();
    }
    double unit = size.group(2).equalsIgnoreCase("m") ? 1e6 : 1e9;
    return OptionalLong.of(Math.round(Double.parseDouble(size.group(1)) * unit));
  }

  /** Where it is kept, under the cache folder. No repository's name holds an {@code @}. */
  String folder() {
    return variant.isEmpty() ? repository : repository + "@" + variant.replace('/', '@');
  }

  @Override
  public String toString() {
    return variant.isEmpty() ? repository : repository + ":" + variant;
  }
}
