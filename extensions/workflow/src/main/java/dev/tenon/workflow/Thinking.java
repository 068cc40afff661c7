package dev.tenon.workflow;

import dev.tenon.internal.Texts;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.workflow.internal.config.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A Nemotron model, told by a line of its system message whether to think. */
record Thinking(ChatModel model, String line) implements ChatModel {

  /** Applies the {@code thinking} option to the model of this name. */
  static UnaryOperator<ChatModel> of(Section options, String name) {
    Optional<Boolean> thinking = options.flag("thinking");
    String folded = name.toLowerCase(Locale.ROOT).replace('_', '-').replace('.', '-');
    if (thinking.isEmpty()) {
      return model -> model;
    }
    if (!folded.contains("nemotron")) {
      options.warn("thinking", "ignored, since it applies only to Nemotron models.");
      return model -> model;
    }
    boolean older =
        folded.contains("llama")
            && (folded.endsWith("v1") || folded.contains("v1-0") || folded.contains("v1-1"));
    String line =
        older
            ? "detailed thinking " + (thinking.get() ? "on" : "off")
            : thinking.get() ? "/think" : "/no_think";
    return model -> model instanceof AbsentModel ? model : new Thinking(model, line);
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    List<Message> messages = new ArrayList<>(request.messages());
    boolean hasSystem = !messages.isEmpty() && messages.get(0).role() == Message.Role.SYSTEM;
    String system = hasSystem ? messages.remove(0).text() : "";
    messages.add(0, Message.system(Texts.paragraphs(line, system)));
    return model.chat(request.withMessages(messages), call);
  }

  @Override
  public String name() {
    return model.name();
  }

  @Override
  public boolean supports(Feature feature) {
    return model.supports(feature);
  }
}
