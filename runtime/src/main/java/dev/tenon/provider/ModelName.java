package dev.tenon.provider;

import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import java.util.List;

/** A name of the form {@code provider:name}. */
record ModelName(Preset provider, String model) {
  /** The example and the providers are for the error. */
  static ModelName parse(String providerAndName, String example, List<String> providers) {
    int colon = providerAndName.indexOf(':');
    String name = providerAndName.substring(colon + 1).strip();
    if (colon < 0 || name.isEmpty()) {
      throw new IllegalArgumentException(
          "A model is named as provider:name, such as "
              + example
              + ", but got "
              + Json.quote(Texts.shorten(providerAndName, 80))
              + ". The providers are "
              + Names.list(providers)
              + ".");
    }
    return new ModelName(Presets.named(providerAndName.substring(0, colon).strip()), name);
  }

  @Override
  public String toString() {
    return provider.name() + ":" + model;
  }
}
