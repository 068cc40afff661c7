package dev.tenon.agent.guard;

import dev.tenon.agent.Event;
import dev.tenon.agent.Guardrail;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.annotations.Tool;
import dev.tenon.model.ChatModel;
import dev.tenon.tool.Media;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tools that note what they were asked, and guardrails about card numbers. */
final class Till {
  static final String CARD = "4111-1111";
  static final Guardrail<String> MASK =
      (text, context) ->
          text.contains(CARD) ? Verdict.rewrite(text.replace(CARD, "[card]")) : Verdict.allow();
  static final Guardrail<String> BLOCK =
      (text, context) -> text.contains(CARD) ? Verdict.block("No cards.") : Verdict.allow();
  static final Guardrail<String> SEND_BACK =
      (text, context) ->
          text.contains(CARD) ? Verdict.sendBack("Leave out " + CARD) : Verdict.allow();

  final List<String> done = new CopyOnWriteArrayList<>();

  /** Pays. */
  @Tool
  String pay(int amount) {
    done.add("pay " + amount);
    return "paid " + amount;
  }

  /** Refunds. */
  @Tool(requiresApproval = true)
  String refund(int amount) {
    done.add("refund " + amount);
    return "refunded " + amount;
  }

  /** Files a receipt. */
  @Tool
  String file(Media receipt, LocalDate day, Optional<BigDecimal> sum) {
    done.add(receipt.size() + " " + day + " " + sum.orElse(BigDecimal.ZERO));
    return "filed";
  }

  /** Issues a card. */
  @Tool(returnDirect = true)
  String issue() {
    return "Yours is " + CARD;
  }

  ReActAgent.Builder react(ChatModel model) {
    return ReActAgent.builder(model).tools(TillToolset.of(this));
  }

  static List<String> verdictsIn(Outcome outcome) {
    return outcome.events(Event.Note.class).stream()
        .filter(note -> note.path().endsWith("/guardrail"))
        .map(note -> note.kind() + " " + note.text())
        .toList();
  }
}
