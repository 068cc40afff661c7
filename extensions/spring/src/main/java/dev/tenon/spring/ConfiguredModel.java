package dev.tenon.spring;

import dev.tenon.internal.Checks;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.local.LocalEmbedder;
import dev.tenon.local.LocalModel;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException;
import dev.tenon.model.Prices;
import dev.tenon.provider.EmbedderBuilder;
import dev.tenon.provider.Embedders;
import dev.tenon.provider.ModelBuilder;
import dev.tenon.provider.Models;
import dev.tenon.provider.ProviderBuilder;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;

/** Makes the models of the properties. A fault is thrown as Boot's own kind, which it explains. */
final class ConfiguredModel {
  private static final String LOCAL = "local";

  private ConfiguredModel() {}

  static ChatModel of(
      TenonProperties properties, Environment environment, @Nullable ClassLoader loader) {
    String name = properties.model().strip();
    try {
      return isLocal(name, loader)
          ? Local.of(afterLocal(name), properties)
          : remote(name, properties, environment);
    } catch (IllegalArgumentException e) {
      throw invalid("model", name, Texts.messageOf(e));
    } catch (ModelException noKey) {
      throw invalid("model", name, Texts.messageOf(noKey) + " Or set tenon.api-key.");
    }
  }

  /** The model with the properties' prices, if they have any. */
  static ChatModel priced(ChatModel model, TenonProperties properties) {
    TenonProperties.Prices given = properties.prices();
    if (given == null) {
      return model;
    }
    Prices prices = Prices.of(price("input", given.input()), price("output", given.output()));
    if (given.cachedInput() != null) {
      prices = prices.withCachedInput(price("cached-input", given.cachedInput()));
    }
    if (given.cacheWrite() != null) {
      prices = prices.withCacheWrite(price("cache-write", given.cacheWrite()));
    }
    return model.withPrices(prices);
  }

  private static BigDecimal price(String kind, @Nullable BigDecimal value) {
    if (value == null) {
      throw invalid("prices." + kind, null, "It is missing. Prices need both input and output.");
    }
    set("prices." + kind, value, given -> Checks.amount(given, "A price"));
    return value;
  }

  static Embedder embedder(
      TenonProperties properties, Environment environment, @Nullable ClassLoader loader) {
    String name = properties.embedder().strip();
    try {
      if (isLocal(name, loader)) {
        return Local.embedder(afterLocal(name));
      }
      EmbedderBuilder builder = Embedders.builder(name).environment(environment::getProperty);
      // One provider's key must not go to another.
      if (properties.model().isBlank()
          || Names.alike(serviceOf(name), serviceOf(properties.model()))) {
        connect(builder, properties);
      }
      return builder.build();
    } catch (IllegalArgumentException | ModelException e) {
      throw invalid("embedder", name, Texts.messageOf(e));
    }
  }

  private static boolean isLocal(String name, @Nullable ClassLoader loader) {
    boolean local = providerOf(name).equals(LOCAL);
    if (local && !ClassUtils.isPresent("dev.tenon.local.LocalModel", loader)) {
      throw new IllegalArgumentException(
          "A local model needs the dependency dev.tenon:tenon-local.");
    }
    return local;
  }

  /** The provider, whichever of its APIs the name chooses. */
  private static String serviceOf(String name) {
    return providerOf(name).replaceFirst("(?i)[-_ ]?(chat|responses)$", "");
  }

  private static String providerOf(String name) {
    return name.split(":", 2)[0];
  }

  private static String afterLocal(String name) {
    return name.replaceFirst(LOCAL + ":?", "");
  }

  private static ChatModel remote(
      String name, TenonProperties properties, Environment environment) {
    ModelBuilder builder = Models.builder(name).environment(environment::getProperty);
    connect(builder, properties);
    set("temperature", properties.temperature(), builder::temperature);
    set("top-p", properties.topP(), builder::topP);
    set("max-output-tokens", properties.maxOutputTokens(), builder::maxOutputTokens);
    set("context-size", properties.contextSize(), builder::contextSize);
    set("seed", properties.seed(), builder::seed);
    set("timeout", properties.timeout(), builder::timeout);
    set("attempts", properties.attempts(), builder::attempts);
    set("without", properties.without(), features -> features.forEach(builder::without));
    return builder.build();
  }

  private static void connect(ProviderBuilder<?> builder, TenonProperties properties) {
    setSecret("api-key", properties.apiKey(), builder::apiKey);
    setSecret("base-url", properties.baseUrl(), builder::baseUrl);
    set("api-version", properties.apiVersion(), builder::apiVersion);
    if (properties.headers() != null) {
      properties
          .headers()
          .forEach(
              (header, value) ->
                  setSecret("headers." + header, value, text -> builder.header(header, text)));
    }
  }

  /** Boot leaves a placeholder that it cannot fill as it is, which would be sent as the secret. */
  private static void setSecret(String property, @Nullable String value, Consumer<String> setter) {
    if (value != null && value.matches(".*\\$\\{[\\w.-]+}.*")) {
      throw new IllegalArgumentException(
          "tenon." + property + " names a variable that is not set.");
    }
    set(property, value, setter);
  }

  private static <T> void set(String property, @Nullable T value, Consumer<T> setter) {
    try {
      if (value != null) {
        setter.accept(value);
      }
    } catch (IllegalArgumentException e) {
      throw invalid(property, value, Texts.messageOf(e));
    }
  }

  private static RuntimeException invalid(String property, @Nullable Object value, String reason) {
    return new InvalidConfigurationPropertyValueException("tenon." + property, value, reason);
  }

  /** Only this class needs tenon-local. */
  private static final class Local {
    static ChatModel of(String nameOrPath, TenonProperties properties) {
      LocalModel.Builder builder = LocalModel.builder();
      choose(nameOrPath, builder::name, builder::path);
      set("temperature", properties.temperature(), builder::temperature);
      set("max-output-tokens", properties.maxOutputTokens(), builder::maxOutputTokens);
      set("context-size", properties.contextSize(), builder::contextSize);
      set("seed", properties.seed(), builder::seed);
      return builder.build();
    }

    static Embedder embedder(String nameOrPath) {
      LocalEmbedder.Builder builder = LocalEmbedder.builder();
      choose(nameOrPath, builder::name, builder::path);
      return builder.build();
    }

    private static void choose(String nameOrPath, Consumer<String> name, Consumer<Path> path) {
      if (nameOrPath.isEmpty()) {
        return;
      }
      if (!nameOrPath.matches("[./].*|[A-Za-z]:[/\\\\].*|[^:]*\\.gguf")) {
        name.accept(nameOrPath);
      } else if (Files.exists(Path.of(nameOrPath))) {
        path.accept(Path.of(nameOrPath));
      } else {
        throw new IllegalArgumentException(
            "There is no model at " + Path.of(nameOrPath).toAbsolutePath() + ".");
      }
    }
  }
}
