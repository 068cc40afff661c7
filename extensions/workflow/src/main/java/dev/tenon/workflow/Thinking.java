package dev.tenon.workflow;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ForwardingModel;
import dev.tenon.model.Message;
import dev.tenon.workflow.internal.config.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells a Nemotron model whether to think: from Nemotron 3 on by a field of the request, and before
 * that by a line of the system message.
 *
 * @param wanted null if the model is left to itself
 * @param name the provider and the model, in lower case and with hyphens between words
 */
record Thinking(@Nullable Boolean wanted, String name) {
  private static final Pattern TAKES_FIELD = Pattern.compile("nemotron-?[3-9]\\b");

  /** The {@code thinking} option, for the model of this name. */
  static Thinking of(Section options, String name) {
    Boolean wanted = options.flag("thinking").orElse(null);
    String folded = name.toLowerCase(Locale.ROOT).replace('_', '-').replace('.', '-');
    if (wanted != null && !folded.contains("nemotron")) {
      options.warn("thinking", "ignored, since it applies only to Nemotron models.");
      wanted = null;
    }
    return new Thinking(wanted, folded);
  }

  /** Adds the field, beside those that the file gives. */
  void addTo(ObjectNode body) {
    if (wanted == null || !TAKES_FIELD.matcher(name).find()) {
      return;
    }
    if (name.startsWith("ollama:")) {
      // Ollama passes nothing on to a template, and thinks unless told not to.
      if (!wanted) {
        body.put("reasoning_effort", "none");
      }
      return;
    }
    ObjectNode arguments = Json.object().put("enable_thinking", wanted);
    if (body.replace("chat_template_kwargs", arguments) instanceof ObjectNode given) {
      arguments.setAll(given);
    }
  }

  ChatModel applyTo(ChatModel model) {
    if (wanted == null || TAKES_FIELD.matcher(name).find() || model instanceof AbsentModel) {
      return model;
    }
    boolean older =
        name.substring(name.indexOf(':')).contains("llama")
            && (name.endsWith("v1") || name.contains("v1-0") || name.contains("v1-1"));
    String line =
        older ? "detailed thinking " + (wanted ? "on" : "off") : wanted ? "/think" : "/no_think";
    return new Told(model, line);
  }

  private record Told(ChatModel model, String line) implements ForwardingModel {
    @Override
    public ChatReply chat(ChatRequest request, ChatCall call) {
      List<Message> messages = new ArrayList<>(request.messages());
      boolean hasSystem = !messages.isEmpty() && messages.get(0).role() == Message.Role.SYSTEM;
      String system = hasSystem ? messages.remove(0).text() : "";
      messages.add(0, Message.system(Texts.paragraphs(line, system)));
      return model.chat(request.withMessages(messages), call);
    }
  }
}
