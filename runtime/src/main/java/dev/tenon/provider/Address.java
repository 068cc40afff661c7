package dev.tenon.provider;

import dev.tenon.provider.Preset.Api;
import java.util.List;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Where a provider is, and so where its requests go. */
final class Address {
  private static final List<String> ENDPOINTS =
      List.of("/chat/completions", "/responses", "/messages", "/embeddings");

  private final HttpUrl base;

  private Address(HttpUrl base) {
    this.base = base;
  }

  /** Reads a base URL. One that was pasted with its endpoint, or a last slash, is as good. */
  static Address parse(String text) {
    HttpUrl url = HttpUrl.parse(text.strip());
    if (url == null) {
      // The text is not repeated, since it may be a key that was put in the wrong place.
      throw new IllegalArgumentException(
          "The base URL is not a URL. Write it like http://localhost:8000/v1 or https://host/v1.");
    }
    if (!url.username().isEmpty() || !url.password().isEmpty()) {
      throw new IllegalArgumentException(
          "The base URL holds a user or password. Give them in an Authorization header instead.");
    }
    String path = withoutEnding(url.encodedPath(), "/");
    for (String endpoint : ENDPOINTS) {
      path = withoutEnding(path, endpoint);
    }
    return new Address(url.newBuilder().encodedPath(path.isEmpty() ? "/" : path).build());
  }

  /** Whether this is the vendor's own service, in any of its regions, and so needs a key. */
  boolean isVendorOf(Preset preset) {
    HttpUrl usual = HttpUrl.parse(preset.baseUrl());
    return usual != null && usual.isHttps() && isUnder(usual.host());
  }

  int port() {
    return base.port();
  }

  boolean isUnder(String domain) {
    return ("." + base.host()).endsWith("." + domain);
  }

  HttpUrl url(Preset preset, String model, @Nullable String apiVersion, boolean streaming) {
    if (preset.api() == Api.AZURE_RESPONSES) {
      return azureResponses(apiVersion);
    }
    HttpUrl.Builder url = root(preset, model, apiVersion);
    return switch (preset.api()) {
      case CHAT, AZURE_CHAT -> url.addPathSegments("chat/completions").build();
      case RESPONSES, AZURE_RESPONSES -> url.addPathSegment("responses").build();
      case ANTHROPIC -> url.addPathSegments(isVersioned() ? "messages" : "v1/messages").build();
      case GEMINI ->
          streaming
              ? gemini(url, model, "streamGenerateContent").setQueryParameter("alt", "sse").build()
              : gemini(url, model, "generateContent").build();
    };
  }

  HttpUrl embeddings(Preset preset, String model, @Nullable String apiVersion) {
    HttpUrl.Builder url = root(preset, model, apiVersion);
    return preset.api() == Api.GEMINI
        ? gemini(url, model, "batchEmbedContents").build()
        : url.addPathSegment("embeddings").build();
  }

  /** The base, with the provider's usual path if it has none. */
  private HttpUrl.Builder root(Preset preset, String model, @Nullable String apiVersion) {
    HttpUrl.Builder url = base.newBuilder();
    if (isBare() && !preset.baseUrl().isEmpty()) {
      url.encodedPath(HttpUrl.get(preset.baseUrl()).encodedPath());
    }
    if (isBare() && (preset.api() == Api.AZURE_CHAT || preset.api() == Api.AZURE_RESPONSES)) {
      url.addPathSegments(apiVersion == null ? "openai/v1" : "openai/deployments");
      if (apiVersion != null) {
        url.addPathSegment(model);
      }
    }
    return apiVersion == null ? url : url.setQueryParameter("api-version", apiVersion);
  }

  private boolean isBare() {
    return base.encodedPath().equals("/");
  }

  /** Anthropic's and Google's own clients take a base URL that stops short of the version. */
  private boolean isVersioned() {
    return isBare() || base.pathSegments().get(base.pathSize() - 1).startsWith("v1");
  }

  /** Responses is under no deployment, and in no dated API from before March 2025. */
  private HttpUrl azureResponses(@Nullable String apiVersion) {
    String version = apiVersion != null ? apiVersion : base.queryParameter("api-version");
    boolean dated =
        version != null
            && version.matches("\\d{4}-.*")
            && version.compareTo("2025-03") > 0
            && !base.encodedPath().endsWith("/v1");
    String root = base.encodedPath().replaceFirst("/(openai(/v1|/deployments/[^/]*)?)?$", "");
    HttpUrl.Builder url =
        base.newBuilder().encodedPath(root + (dated ? "/openai" : "/openai/v1") + "/responses");
    return (dated
            ? url.setQueryParameter("api-version", version)
            : url.removeAllQueryParameters("api-version"))
        .build();
  }

  private HttpUrl.Builder gemini(HttpUrl.Builder root, String model, String method) {
    return root.addPathSegments(isVersioned() ? "models" : "v1beta/models")
        .addPathSegment(model.replaceFirst("^models/", "") + ":" + method);
  }

  private static String withoutEnding(String text, String ending) {
    return text.endsWith(ending) ? text.substring(0, text.length() - ending.length()) : text;
  }
}
