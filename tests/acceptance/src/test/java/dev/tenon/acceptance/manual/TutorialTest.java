package dev.tenon.acceptance.manual;

import static dev.tenon.acceptance.Tutorial.PAGE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.acceptance.Shell;
import dev.tenon.acceptance.Tutorial;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.ReflectionSupport;

/** Takes the tutorial's steps, with a scripted model. InstallTest builds them with its pom. */
class TutorialTest {
  /** It makes the call that is asked for, and answers with that call's result. */
  private static final String SCRIPTED =
      """
      package shop;

      import dev.tenon.model.*;
      import dev.tenon.testing.ScriptedModel;
      import dev.tenon.tool.ToolCall;
      import java.util.List;

      class Scripted {
        static ChatModel model() {
          return ScriptedModel.answering(request -> {
            Message last = request.messages().get(request.messages().size() - 1);
            String tool = last.text().startsWith("Refund") ? "refund" : "find";
            return last.role() == Message.Role.TOOL
                ? Message.assistant("The result: " + last.text())
                : Message.assistant("", List.of(ToolCall.of(tool, "{\\"id\\":7}")));
          });
        }
      }
      """;

  private static final Pattern CURL =
      Pattern.compile("curl (?:--oauth2-bearer (\\S+) )?localhost:8000(\\S+) -d '(.*)'\n");
  private static final String TOKEN =
      PAGE.block("sh", "export").lines().toList().get(0).replace("export APPROVER_TOKEN=", "");

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Javac javac = new Javac();

  @TempDir private static Path classes;
  @TempDir private Path folder;

  @BeforeAll
  static void compileWithAScriptedModelAndAnyPort() throws IOException {
    Map<String, String> sources = new HashMap<>(Tutorial.mainSources());
    sources.replaceAll(
        (name, source) ->
            source.replace("LocalModel.create()", "Scripted.model()").replace("(8000)", "(0)"));
    sources.put("Scripted.java", SCRIPTED);
    sources.put("SupportTest.java", Tutorial.source("SupportTest"));
    assertThat(javac.compile(sources, classes)).isEmpty();
  }

  @AfterAll
  static void closeTheCompiler() throws IOException {
    javac.close();
  }

  @Test
  void noJavaBlockIsLeftOutHere() {
    assertThat(PAGE.blocks("java")).as("four classes and two edits").hasSize(6);
  }

  @Test
  void onlyTheStepBeforeTheFixFailsToCompile() throws IOException {
    Map<String, String> plain = Map.of("OrderService.java", Tutorial.plainService());
    Map<String, String> annotated = Map.of("OrderService.java", Tutorial.annotatedService());

    assertThat(javac.compile(plain, folder.resolve("plain"))).isEmpty();
    assertThat(javac.compile(annotated, folder.resolve("annotated")))
        .contains(PAGE.block("", "[tenon:"))
        .endsWith("1 error\n");
    assertThat(javac.compile(Tutorial.mainSources(), folder.resolve("fixed"))).isEmpty();
  }

  @Test
  void theAgentAnswersFromTheService() throws Exception {
    String answer = new Shell(folder).run(java("shop.Support")).succeeded().out();

    assertThat(answer)
        .containsPattern("\"total\":19\\.90,\"placed\":\"\\d{4}-\\d\\d-\\d\\dT")
        .doesNotContain("cardNumber");
  }

  @Test
  void itsTestPasses() throws Exception {
    URL[] path = {classes.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader())) {
      Class<?> test = loader.loadClass("shop.SupportTest");
      ReflectionSupport.invokeMethod(
          test.getDeclaredMethod("aRefundWaitsForApproval"), ReflectionSupport.newInstance(test));
    }
  }

  @Test
  void aServedRefundWaitsAndIsApprovedAfterARestart() throws Exception {
    HttpResponse<String> asked = sendToANewServer(PAGE.block("sh", "/generate"));

    assertThat(asked.statusCode()).as(asked.body()).isEqualTo(428);
    JsonNode waiting = JSON.readTree(asked.body());
    assertHasWhatIsShown(waiting, JSON.readTree(PAGE.block("json", "approval_required")));

    HttpResponse<String> approved =
        sendToANewServer(
            PAGE.block("sh", "/approve")
                .replace("$APPROVER_TOKEN", TOKEN)
                .replace("$RUN", waiting.at("/run/id").asText())
                .replace("'$HOLD'", waiting.at("/run/holds/0/id").asText()));

    JsonNode answered = JSON.readTree(approved.body());
    assertHasWhatIsShown(answered, JSON.readTree(PAGE.block("json", "answered")));
    assertThat(answered.path("value").asText()).isEqualTo("The result: done");
  }

  /** Starts the page's server, sends it what this command would, and stops it. */
  private HttpResponse<String> sendToANewServer(String command) throws Exception {
    Matcher curl = CURL.matcher(command);
    assertThat(curl.matches()).as(command).isTrue();
    ProcessBuilder builder =
        new ProcessBuilder(java("shop.Server"))
            .directory(folder.toFile())
            .redirectError(folder.resolve("server.log").toFile());
    builder.environment().put("APPROVER_TOKEN", TOKEN);
    Process server = builder.start();
    try {
      String ready = server.inputReader(UTF_8).readLine();
      assertThat(ready).as("the server's first line").startsWith("Listening on ");
      HttpRequest.Builder request =
          HttpRequest.newBuilder(
                  URI.create(ready.replace("Listening on ", "")).resolve(curl.group(2)))
              .header("Content-Type", "application/x-www-form-urlencoded") // as curl's -d says
              .POST(HttpRequest.BodyPublishers.ofString(curl.group(3)));
      if (curl.group(1) != null) {
        request.header("Authorization", "Bearer " + curl.group(1));
      }
      return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    } finally {
      server.destroy();
      server.waitFor();
    }
  }

  /** The page leaves fields out, and writes an ellipsis for a text that varies. */
  private static void assertHasWhatIsShown(JsonNode reply, JsonNode shown) {
    if (shown.isObject()) {
      shown.properties().forEach(f -> assertHasWhatIsShown(reply.path(f.getKey()), f.getValue()));
    } else if (shown.isArray()) {
      assertThat(reply).hasSameSizeAs(shown);
      for (int i = 0; i < shown.size(); i++) {
        assertHasWhatIsShown(reply.get(i), shown.get(i));
      }
    } else if (shown.asText().equals("…")) {
      assertThat(reply.textValue()).isNotEmpty();
    } else {
      assertThat(reply).isEqualTo(shown);
    }
  }

  private static List<String> java(String mainClass) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        classes + File.pathSeparator + System.getProperty("java.class.path"),
        mainClass);
  }
}
