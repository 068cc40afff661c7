package dev.tenon.agent.internal.run;

import dev.tenon.internal.References;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.Message.Role;
import dev.tenon.tool.Media;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Puts the files that a run holds on the messages that refer to them, for this model. */
record ShownMedia(Scope scope, ChatModel model) {
  /** The request as the model gets it. The consumer is told why any file is not shown. */
  ChatRequest in(ChatRequest request, Consumer<String> onLeftOut) {
    scope.files().holdOwn(request);
    List<Media> held = scope.files().all();
    if (held.isEmpty()) {
      return request;
    }
    Map<Media, Integer> shown = new HashMap<>();
    List<Message> messages = new ArrayList<>();
    for (Message message : request.messages()) {
      if (message.role() == Role.USER || message.role() == Role.TOOL) {
        List<Media> files = new ArrayList<>(message.media());
        References.in(message.text(), held).stream()
            .filter(file -> !files.contains(file))
            .filter(file -> shown.getOrDefault(file, 0) < scope.files().arrivals(file))
            .forEach(files::add);
        files.forEach(file -> shown.merge(file, 1, Integer::sum));
        messages.add(files.isEmpty() ? message : showing(files, message, onLeftOut));
      } else {
        messages.add(message.media().isEmpty() ? message : message.withMedia());
      }
    }
    return request.withMessages(messages);
  }

  private Message showing(List<Media> files, Message message, Consumer<String> onLeftOut) {
    StringBuilder text = new StringBuilder(References.addedTo(message.text(), files));
    List<Media> spared = files.stream().filter(this::isSpared).toList();
    for (Media file : spared) {
      String why = model.name() + " cannot take " + file + ", so it is not shown.";
      text.append("\n(").append(why).append(')');
      onLeftOut.accept(why);
    }
    return message
        .withText(text.toString())
        .withMedia(files.stream().filter(file -> !spared.contains(file)).toList());
  }

  /**
   * A file that the model cannot take fails the call, unless it is for another agent: a router only
   * passes it on, and an earlier turn's image must not shut a branch out of the conversation.
   */
  private boolean isSpared(Media file) {
    return !model.supports(ChatModel.Feature.toTake(file.kind()))
        && (scope.agent().spec().loop().onlyHandsOver()
            || (scope.chain().size() > 1 && scope.files().isOnlyOfHistory(file)));
  }
}
