package dev.tenon.agent.rewoo;

import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.annotations.Tool;
import dev.tenon.internal.Json;
import dev.tenon.journal.Journal;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Seeded programs with every kind of step, on a scripted model. */
class RandomProgramsTest {
  private static final Pattern SWAPPABLE =
      Pattern.compile("E\\d+|\\bitem\\b|\\.(?:id|total|late|name)\\b|\\b\\d+\\b| [-+*>] ");

  static final class Store {
    record Row(int id, BigDecimal total, boolean late, String name) {}

    final List<String> paid = new CopyOnWriteArrayList<>();

    @Tool(value = "d", readOnly = true)
    List<Row> rows(BigDecimal seed) {
      int n = Math.floorMod(seed.intValue(), 97);
      return IntStream.range(n, n + n % 5)
          .mapToObj(i -> new Row(i, BigDecimal.valueOf(i * 37L % 1000, 2), i % 3 == 0, "#E1 " + i))
          .toList();
    }

    @Tool("d")
    BigDecimal pay(BigDecimal amount, String note) {
      paid.add(plain(amount) + " " + note);
      return amount.add(BigDecimal.ONE);
    }
  }

  /** An expression, and what it comes to. */
  private record Term<T>(String text, T value) {}

  /** Writes a program, and takes its steps one by one in plain Java as it goes. */
  private static final class Author {
    final Store store = new Store();
    final List<ObjectNode> steps = new ArrayList<>();
    final List<Term<BigDecimal>> numbers = new ArrayList<>();
    final List<Term<List<Store.Row>>> lists = new ArrayList<>();
    final Random random;

    Author(Random random) {
      this.random = random;
      addRows(newStep(), literal());
      for (int i = 2 + random.nextInt(10); i > 0; i--) {
        switch (random.nextInt(5)) {
          case 0 -> addRows(newStep(), number());
          case 1 -> addExtraction();
          case 2 -> addConditionalPayment();
          default -> addLoop();
        }
      }
    }

    String plan(String answer) {
      List<ObjectNode> shuffled = new ArrayList<>(steps);
      Collections.shuffle(shuffled, random);
      ObjectNode plan = Json.object().set("steps", Json.array().addAll(shuffled));
      return Json.write(plan.put("answer", answer));
    }

    private void addRows(ObjectNode step, Term<BigDecimal> seed) {
      ObjectNode input = step.put("tool", "rows").putObject("input");
      input.put("seed", seed.text.contains("E") ? "#{" + seed.text + "}" : plain(seed.value));
      List<Store.Row> rows = store.rows(seed.value);
      lists.add(new Term<>(id(), rows));
      numbers.add(new Term<>("size(" + id() + ")", BigDecimal.valueOf(rows.size())));
    }

    private void addExtraction() {
      Term<BigDecimal> number = number();
      newStep()
          .put("input", "It is #{" + number.text + "}")
          .putObject("extract")
          .put("type", "number");
      numbers.add(new Term<>(id(), number.value));
    }

    private void addConditionalPayment() {
      Term<BigDecimal> left = number();
      Term<BigDecimal> right = number();
      Term<BigDecimal> amount = number();
      ObjectNode step =
          newStep().put("tool", "pay").put("when", "#{" + left.text + " > " + right.text + "}");
      step.putObject("input").put("amount", "#{" + amount.text + "}").put("note", id());
      boolean holds = left.value.compareTo(right.value) > 0;
      numbers.add(
          new Term<>(
              "(%s == null ? 0 : %1$s)".formatted(id()),
              holds ? store.pay(amount.value, id()) : BigDecimal.ZERO));
    }

    private void addLoop() {
      Term<List<Store.Row>> list = pick(lists);
      Term<BigDecimal> more = number();
      Term<BigDecimal> least = literal();
      boolean filtered = random.nextBoolean();
      boolean tested = random.nextBoolean();
      ObjectNode step = newStep().put("tool", "pay");
      step.put("forEach", "#{" + list.text + (filtered ? ".filter(r, !r.late)}" : "}"));
      step.putObject("input")
          .put("amount", "#{item.total + " + more.text + "}")
          .put("note", "<#{item.name}>");
      if (tested) {
        step.put("when", "#{item.id > " + least.text + "}");
      }
      List<BigDecimal> results = new ArrayList<>();
      for (Store.Row row : list.value) {
        if (!(filtered && row.late) && (!tested || row.id > least.value.intValue())) {
          results.add(store.pay(row.total.add(more.value), "<" + row.name + ">"));
        }
      }
      numbers.add(
          new Term<>(id() + ".sum()", results.stream().reduce(BigDecimal.ZERO, BigDecimal::add)));
      numbers.add(new Term<>("size(" + id() + ")", BigDecimal.valueOf(results.size())));
      if (!results.isEmpty()) {
        int index = random.nextInt(results.size());
        numbers.add(new Term<>(id() + "[" + index + "]", results.get(index)));
      }
    }

    private Term<BigDecimal> number() {
      Term<BigDecimal> a = pick(numbers);
      Term<BigDecimal> b = random.nextBoolean() ? pick(numbers) : literal();
      return switch (random.nextInt(4)) {
        case 0 -> new Term<>("(" + a.text + " + " + b.text + ")", a.value.add(b.value));
        case 1 -> new Term<>("(" + a.text + " - " + b.text + ")", a.value.subtract(b.value));
        case 2 -> new Term<>("(" + a.text + " * 0.5)", a.value.multiply(new BigDecimal("0.5")));
        default -> a;
      };
    }

    private Term<BigDecimal> literal() {
      int value = random.nextInt(97);
      return new Term<>("" + value, BigDecimal.valueOf(value));
    }

    private ObjectNode newStep() {
      steps.add(Json.object());
      return steps.get(steps.size() - 1).put("id", id());
    }

    private String id() {
      return "E" + steps.size();
    }

    private <T> T pick(List<T> choices) {
      return choices.get(random.nextInt(choices.size()));
    }
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  /** The extractor gives the last word of its text if that is a number, and otherwise 1. */
  private static Outcome run(String plan, Store store, Random random) {
    ScriptedModel model =
        ScriptedModel.answering(
            request -> {
              String asked = lastText(request);
              String number = asked.matches("It is [-\\d.]+") ? asked.substring(6) : "1";
              return Message.assistant(asked.equals("q") ? plan : number);
            });
    ReWooAgent.Builder agent =
        ReWooAgent.builder(model)
            .tools(RandomProgramsTest_StoreToolset.of(store))
            .replyAttempts(1)
            .maxConcurrentCalls(1 + random.nextInt(8));
    Task task = Task.of("q");
    switch (random.nextInt(4)) {
      case 0 -> agent.startEarly();
      case 1 -> agent.toolsOnCallerThread();
      case 2 -> task = task.withJournal(Journal.inMemory());
      default -> {}
    }
    return agent.build().run(task);
  }

  @Test
  void aProgramGivesWhatItsStepsGiveOneByOne() {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      Author author = new Author(random);
      String plan = author.plan("#{" + author.numbers.stream().map(Term::text).toList() + "}");
      Store store = new Store();

      Outcome outcome = run(plan, store, random);

      assertThat(outcome.status()).as("%s: %s", plan, outcome).isEqualTo(Status.ANSWERED);
      assertThat(Json.parse(outcome.text()).valueStream().map(it -> plain(it.decimalValue())))
          .as(plan)
          .isEqualTo(author.numbers.stream().map(term -> plain(term.value)).toList());
      assertThat(store.paid).as(plan).containsExactlyInAnyOrderElementsOf(author.store.paid);
    }
  }

  /** One token of a sound program is changed, which mostly breaks it. */
  @Test
  void aProgramThatPassesItsCheckMeetsNoTypeFault() {
    List<Status> endings = new ArrayList<>();
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      String plan = mutated(new Author(random).plan("done"), random);
      Store store = new Store();

      Outcome outcome = run(plan, store, random);

      endings.add(outcome.status());
      if (outcome.status() == Status.UNUSABLE_REPLY) {
        assertThat(store.paid).as(plan).isEmpty();
      } else if (outcome.status() == Status.TOOL_FAILED) {
        assertThat(outcome.reason())
            .as(plan)
            .containsPattern("has no (item at that index|#E\\d+\\[)");
      } else {
        assertThatRun(outcome).answered("done");
      }
    }
    assertThat(Collections.frequency(endings, Status.UNUSABLE_REPLY)).isGreaterThan(50);
    assertThat(Collections.frequency(endings, Status.ANSWERED)).isGreaterThan(50);
  }

  private static String mutated(String plan, Random random) {
    // Only inside expressions: a step under another id, or a literal, says nothing of types.
    List<MatchResult> tokens =
        SWAPPABLE
            .matcher(plan)
            .results()
            .filter(it -> plan.lastIndexOf("#{", it.start()) > plan.lastIndexOf('}', it.start()))
            .toList();
    MatchResult token = tokens.get(random.nextInt(tokens.size()));
    List<String> others =
        switch (token.group().charAt(0)) {
          case '.' -> List.of(".id", ".total", ".late", ".name", "");
          case ' ' -> List.of(" + ", " * ", " > ", " == ", " && ", " in ");
          default -> List.of("E1", "E2", "E3", "E4", "size(E1)", "item.id", "item.late");
        };
    return plan.substring(0, token.start())
        + others.get(random.nextInt(others.size()))
        + plan.substring(token.end());
  }
}
