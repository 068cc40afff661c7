package dev.tenon.server;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Task;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.server.TurnIndex.Entry;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The routes of the chats whose history the server keeps. */
final class ConversationRoutes {
  static final String PATH = "/v1/conversations";
  private static final int PAGE_SIZE = 20;
  private static final int LONGEST_KEY = 200;
  private static final List<String> FIELDS = List.of("content", "key");

  private final Settings settings;
  private final Journals journals;
  private final Conversations conversations;
  private final Roles roles;
  private final RunAccess access;

  ConversationRoutes(
      Settings settings,
      Journals journals,
      Conversations conversations,
      Roles roles,
      RunAccess access) {
    this.settings = settings;
    this.journals = journals;
    this.conversations = conversations;
    this.roles = roles;
    this.access = access;
  }

  void list(Exchange exchange) {
    String cursor = exchange.query("cursor").orElse("");
    if (!cursor.matches("|\\d{21}-[0-9a-f-]{36}")) {
      throw HttpError.invalid("cursor must be the next_cursor of the page before.");
    }
    List<Entry> found =
        conversations.of(roles.requireOwner(exchange.headers())).stream()
            .map(last -> Map.entry(cursorOf(last), last))
            .filter(one -> cursor.isEmpty() || one.getKey().compareTo(cursor) < 0)
            .sorted(comparing(Map.Entry<String, Entry>::getKey).reversed())
            .limit(PAGE_SIZE + 1)
            .map(Map.Entry::getValue)
            .toList();
    ObjectNode body = Json.object();
    ArrayNode page = body.putArray("conversations");
    found.stream().limit(PAGE_SIZE).forEach(last -> page.add(summaryOf(last)));
    if (found.size() > PAGE_SIZE) {
      body.put("next_cursor", cursorOf(found.get(PAGE_SIZE - 1)));
    }
    exchange.send(body);
  }

  void show(String id, Exchange exchange) {
    StoredRun last = find(id, exchange);
    Turn turn = last.turn().orElseThrow();
    ObjectNode body = Json.object().put("id", id).put("title", titleOf(conversations.upTo(turn)));
    ArrayNode runs = body.put("yours", roles.owns(exchange.headers(), turn)).putArray("runs");
    for (String earlier : turn.runIdsSoFar().subList(0, turn.number())) {
      journals
          .index()
          .answered(earlier)
          .or(() -> journals.findIfReadable(earlier).map(run -> access.jsonOf(run, exchange)))
          .ifPresent(run -> runs.add(run.put("conversation", id)));
    }
    runs.add(access.jsonOf(last, exchange).put("conversation", id));
    exchange.send(body);
  }

  void begin(Exchange exchange) {
    JsonNode body = exchange.object(settings.bodyLimits());
    Turn first = Turn.first(roles.requireOwner(exchange.headers()), keyIn(body));
    Optional<Turn> last = conversations.lastTurn(first.conversation()).flatMap(StoredRun::turn);
    // The key made the id, so a conversation that has it was begun by this request.
    last.ifPresentOrElse(
        known -> add(known, first.key(), body, exchange), () -> start(first, body, exchange));
  }

  void addTurn(String id, Exchange exchange) {
    JsonNode body = exchange.object(settings.bodyLimits());
    add(findOwn(id, exchange), keyIn(body), body, exchange);
  }

  void delete(String id, Exchange exchange) {
    conversations.delete(findOwn(id, exchange));
    exchange.send(204, "text/plain", "");
  }

  private void add(Turn last, String key, JsonNode body, Exchange exchange) {
    conversations
        .startedBy(key, last)
        .ifPresentOrElse(run -> accept(run, exchange), () -> start(last.next(key), body, exchange));
  }

  private void start(Turn turn, JsonNode body, Exchange exchange) {
    Task task = Tasks.ofTurn(body);
    settings.bodyLimits().checkText(task.input().length());
    Requester requester = settings.requesterOf(exchange.headers());
    accept(conversations.start(turn, task, requester, exchange), exchange);
  }

  private void accept(StoredRun run, Exchange exchange) {
    ObjectNode body = Json.object().put("conversation", run.turn().orElseThrow().conversation());
    exchange.send(202, body.set("run", access.jsonOf(run, exchange)));
  }

  private ObjectNode summaryOf(Entry last) {
    String id = last.turn().conversation();
    List<Entry> turns = conversations.upTo(last.turn());
    ObjectNode json =
        Json.object()
            .put("id", id)
            .put("title", titleOf(turns))
            .put("status", statusOf(last).word())
            .put("updated", last.updated().toString())
            .put("turns", last.turn().number() + 1);
    ArrayNode effects = json.putArray("effects");
    turns.stream().flatMap(turn -> turn.effects().stream()).distinct().forEach(effects::add);
    return json;
  }

  private static String titleOf(List<Entry> turns) {
    return turns.stream().map(Entry::title).filter(it -> !it.isEmpty()).findFirst().orElse("");
  }

  /** A turn that had not ended may have gone on in another process, so it is read again. */
  private RunStatus statusOf(Entry last) {
    if (journals.live(last.runId()).isPresent()) {
      return RunStatus.RUNNING;
    } else if (last.status().isOver()) {
      return last.status();
    }
    RunStatus status =
        journals
            .currentIfReadable(last.runId())
            .map(run -> Entry.of(last.turn(), run))
            .orElse(last)
            .status();
    return status == RunStatus.UNFINISHED ? RunStatus.STOPPED : status;
  }

  /** Sorts as the time does. */
  private static String cursorOf(Entry last) {
    Instant time = last.updated();
    return String.format(
        Locale.ROOT,
        "%012d%09d-%s",
        time.getEpochSecond(),
        time.getNano(),
        last.turn().conversation());
  }

  /** Its last turn. To anyone who may not read it, a conversation does not exist. */
  private StoredRun find(String id, Exchange exchange) {
    return conversations
        .lastTurn(id)
        .filter(run -> roles.mayRead(exchange.headers(), run))
        .orElseThrow(
            () ->
                new HttpError(
                    404,
                    "not_found",
                    "There is no such conversation that you may read. One that is not used is kept only for a time."));
  }

  private Turn findOwn(String id, Exchange exchange) {
    Turn last = find(id, exchange).turn().orElseThrow();
    if (!roles.owns(exchange.headers(), last)) {
      throw new HttpError(
          403, "not_yours", "Only whoever began a conversation may add to it or delete it.");
    }
    return last;
  }

  private static String keyIn(JsonNode body) {
    for (Iterator<String> names = body.fieldNames(); names.hasNext(); ) {
      String name = names.next();
      if (!FIELDS.contains(name)) {
        throw HttpError.invalid(Names.unknown("field", name, FIELDS));
      }
    }
    JsonNode key = body.path("key");
    if (!body.hasNonNull("key")) {
      return Journals.newId();
    } else if (!key.isTextual() || key.asText().isEmpty() || key.asText().length() > LONGEST_KEY) {
      throw HttpError.invalid("key must be a string of 1 to " + LONGEST_KEY + " characters.");
    }
    return Turn.digest("key", key.asText());
  }
}
