package dev.tenon.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;

/** A file of real exchanges with a provider, and what each of them amounts to. */
record Recording(String name, List<Exchange> exchanges) {
  private static final Path FOLDER =
      Path.of(System.getProperty("tenon.shared", "../shared"), "data", "recorded");

  record Exchange(JsonNode request, JsonNode response, String expected) {
    boolean streams() {
      return response.path("body").isTextual();
    }

    String body() {
      return Json.display(response.path("body"));
    }

    MockResponse.Builder replay() {
      return Stub.raw(
          response.path("status").asInt(), response.path("content_type").asText(), body());
    }
  }

  static List<Recording> all() throws IOException {
    assumeTrue(
        Boolean.getBoolean("wide") || Files.isDirectory(FOLDER),
        "the recordings are not at " + FOLDER);
    List<String> outcomes;
    try (InputStream table = Recording.class.getResourceAsStream("recorded-outcomes.txt")) {
      outcomes = new String(table.readAllBytes(), UTF_8).lines().toList();
    }
    List<Recording> all = new ArrayList<>();
    try (Stream<Path> files = Files.walk(FOLDER)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".json")).sorted().toList()) {
        String name = FOLDER.relativize(file).toString().replace('\\', '/').replace(".json", "");
        if (!name.startsWith("tavily/")) {
          all.add(read(name, file, outcomes));
        }
      }
    }
    return all;
  }

  private static Recording read(String name, Path file, List<String> outcomes) throws IOException {
    List<Exchange> exchanges = new ArrayList<>();
    for (JsonNode exchange : Json.parse(Files.readString(file)).path("exchanges")) {
      String key = name + " | " + exchanges.size() + " | ";
      String line =
          outcomes.stream().filter(each -> each.startsWith(key)).findFirst().orElseThrow();
      exchanges.add(
          new Exchange(
              exchange.path("request"), exchange.path("response"), line.substring(key.length())));
    }
    return new Recording(name, exchanges);
  }

  /** The provider that a user of the recorded service would name. */
  String provider() {
    String folder = name.substring(0, name.lastIndexOf('/'));
    String server = folder.substring(folder.indexOf('/') + 1);
    return folder.equals("compatible/gemini") || !Models.providers().contains(server)
        ? "compatible"
        : server;
  }

  @Override
  public String toString() {
    return name;
  }
}
