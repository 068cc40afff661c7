package dev.tenon.samples.shop;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;
import static org.springframework.http.MediaType.TEXT_EVENT_STREAM_VALUE;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.journal.JournalStore;
import dev.tenon.tool.ToolCall;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.Principal;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.databind.json.JsonMapper;

/** A customer's side: one conversation for each, with answers streamed as server-sent events. */
@RestController
class ChatController {
  static final String CUSTOMER = "customer";
  private static final Logger LOG = LoggerFactory.getLogger(ChatController.class);

  record Chat(@Nullable String message) {}

  /** A failure's reason is for the log alone. The effects say what asking again would repeat. */
  record Result(String run, Outcome.Status status, @Nullable String answer, List<String> effects) {
    static Result of(String run, Outcome outcome) {
      return new Result(
          run,
          outcome.status(),
          outcome.isAnswered() ? outcome.text() : null,
          outcome.effects().stream().map(ToolCall::name).toList());
    }
  }

  private final Agent assistant;
  private final JournalStore journals;
  private final JsonMapper json;

  ChatController(Agent assistant, JournalStore journals, JsonMapper json) {
    this.assistant = assistant;
    this.journals = journals;
    this.json = json;
  }

  /** The run stays on the request's thread, which has the customer's security context. */
  @PostMapping(path = "/chat", consumes = APPLICATION_JSON_VALUE)
  void chat(@RequestBody Chat chat, Principal customer, HttpServletResponse response) {
    if (chat.message() == null || chat.message().isBlank()) {
      throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "A message is required.");
    }
    String run = UUID.randomUUID().toString();
    response.setContentType(TEXT_EVENT_STREAM_VALUE);
    Outcome outcome =
        assistant.run(
            Task.of(chat.message())
                .withConversation(customer.getName())
                .withJournal(journals.journal(run))
                .withLabel(CUSTOMER, customer.getName())
                .withAnswerStream(
                    piece -> send(response, "text", Map.of("text", piece)),
                    remark -> send(response, "remark", Map.of("text", remark))));
    if (!outcome.isAnswered()) {
      LOG.info("Run {} has no answer. {}", run, outcome);
    }
    boolean leftEffects = !outcome.isAnswered() && !outcome.effects().isEmpty();
    if (!leftEffects && outcome.status() != Outcome.Status.WAITING) {
      journals.delete(run); // Nobody has anything to decide, resume or look up.
    }
    send(response, "end", Result.of(run, outcome));
  }

  /** Where a customer finds the answer of a run that had to wait. */
  @GetMapping("/chat/{run}")
  ResponseEntity<Result> result(@PathVariable String run, Principal customer) {
    return own(run, customer)
        .outcome()
        .map(outcome -> ResponseEntity.ok(Result.of(run, outcome)))
        .orElseGet(() -> ResponseEntity.accepted().build());
  }

  /** Goes on with a run that failed, and places none of its orders again. */
  @PostMapping(path = "/chat/{run}", consumes = APPLICATION_JSON_VALUE)
  Result resume(@PathVariable String run, Principal customer) {
    own(run, customer);
    return Result.of(run, assistant.resume(journals.journal(run)));
  }

  private SavedRun own(String run, Principal customer) {
    SavedRun saved = SavedRun.read(journals.journal(run));
    if (saved.label(CUSTOMER).filter(customer.getName()::equals).isEmpty()) {
      throw new ResponseStatusException(HttpStatus.NOT_FOUND, "You have no such run.");
    }
    return saved;
  }

  /** It throws once the customer has gone, which cancels the run. */
  private void send(HttpServletResponse response, String event, Object data) {
    String frame = "event: " + event + "\ndata: " + json.writeValueAsString(data) + "\n\n";
    try {
      response.getOutputStream().write(frame.getBytes(StandardCharsets.UTF_8));
      response.flushBuffer();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
