package dev.tenon.agent.router;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.tenon.agent.PromptTemplate;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Run;
import dev.tenon.agent.internal.prompt.RequestEditor;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaDefs;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a router says to its model. */
record RouterPrompts(PromptTemplate system, @Nullable PromptTemplate user, RequestEditor editor) {
  private static final String SYSTEM =
      """
      Choose the one branch that is best suited to the user's latest request:
      {branches}

      Do not answer the request. Reply with {"branch": "..."}, naming one of {branch_names}.""";

  /** Prompts that the user has set are sent as they are. */
  static RouterPrompts of(
      @Nullable PromptTemplate system, @Nullable PromptTemplate user, RequestEditor editor) {
    if (system == null && user == null) {
      String prompt = editor.prompt(RequestEditor.Purpose.ROUTE).orElse(SYSTEM);
      return new RouterPrompts(PromptTemplate.of(prompt), null, editor);
    }
    return new RouterPrompts(
        requireNonNullElse(system, PromptTemplate.of(SYSTEM))
            .checked("system prompt", List.of("branches", "branch_names"), List.of()),
        user == null
            ? null
            : user.checked("user prompt", List.of("chat_history", "request"), List.of()),
        RequestEditor.NONE);
  }

  ChatRequest open(Run run, List<Message> turns, Menu menu) {
    List<String> names = menu.names();
    String listed = menu.listed();
    String rendered =
        system.render(Map.of("branches", listed, "branch_names", String.join(", ", names)));
    String instructions = Texts.paragraphs(rendered, run.instructions());
    List<Message> history = Prompts.withoutCalls(turns);
    List<Message> messages;
    if (user == null) {
      messages = Prompts.opening(instructions, history, run.input());
    } else {
      String asked =
          user.render(Map.of("chat_history", transcript(history), "request", run.input()));
      messages = Prompts.opening(instructions, List.of(), asked);
    }
    String schema =
        Json.write(SchemaDefs.object(Json.object().set("branch", SchemaDefs.oneOf(names))));
    return editor.route(
        ChatRequest.of(messages).withReplySchemas(List.of(schema)), menu.options(), listed);
  }

  static String feedback(List<String> named, List<String> all) {
    return (named.isEmpty()
            ? "Your reply chose no branch."
            : "Your reply named " + String.join(" and ", named) + ".")
        + " Give exactly one of these names, and nothing else: "
        + String.join(", ", all)
        + ".";
  }

  private static String transcript(List<Message> history) {
    return history.stream()
        .map(
            message ->
                message.role().name().toLowerCase(Locale.ROOT)
                    + ": "
                    + message.text().replace("\n", "\n  "))
        .collect(joining("\n"));
  }
}
