package dev.tenon.tests.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** One unchanged tool class, the same calls by every route, and the same words back. */
class OneToolClassTest {
  private static final String ACCOUNTS = "'from':{'number':'GB1'},'to':{'number':'DE2'}";

  /** A call, whether its method runs, and words that its outcome must have. */
  private record Case(String tool, String arguments, boolean runs, List<String> words) {
    Case(String tool, String arguments, boolean runs, String... words) {
      this(tool, arguments.replace('\'', '"'), runs, List.of(words));
    }

    static Case quote(String more, boolean runs, String... words) {
      return new Case("quote", "{" + ACCOUNTS + more + "}", runs, words);
    }
  }

  private static final List<Case> CASES =
      List.of(
          Case.quote(",'amount':12345678901234567.89", true, "12345678901234568.89", "STANDARD"),
          Case.quote(",'amount':0.10,'days':null", true, "1.10", "\"days\":2"),
          Case.quote(
              ",'amount':'5','days':3.0,'speed':'same day','on':'2026-03-04'",
              true,
              "{\"total\":6,\"days\":3,\"speed\":\"SAME_DAY\",\"on\":\"2026-03-04\"}"),
          new Case("branch", "{'town':'Zürich 東京'}", true, "1 High Street, Zürich 東京"),
          new Case("branch", "{'town':'Atlantis'}", true, "There is no branch in Atlantis"),
          Case.quote(",'amount':5,'days':5.7", false, "days", "5.7"),
          Case.quote(",'amount':5,'days':4294967297", false, "days", "4294967297"),
          Case.quote(",'amount':-5,'days':31", false, "amount", "-5", "days", "30"),
          Case.quote(",'amount':5,'on':'03/04/2026'", false, "03/04/2026"),
          Case.quote(",'amount':5,'speed':'fast'", false, "fast", "SAME_DAY"),
          Case.quote(",'amout':5", false, "amout", "amount"),
          new Case("quote", "{'from':{'number':'x'},'to':{},'amount':5}", false, "to.number"),
          new Case("branch", "{'town':null}", false, "town"));

  @TestFactory
  Stream<DynamicTest> reAct() {
    return calls(Route::reAct);
  }

  @TestFactory
  Stream<DynamicTest> reWoo() {
    return calls(Route::reWoo, /* inAPrompt= */ true);
  }

  @TestFactory
  Stream<DynamicTest> router() {
    return calls(Route::router);
  }

  @TestFactory
  Stream<DynamicTest> langChain4j() {
    return calls(Route::langChain4j);
  }

  @TestFactory
  Stream<DynamicTest> springAi() {
    return calls(Route::springAi);
  }

  @TestFactory
  Stream<DynamicTest> mcpClient() {
    return calls(McpRoute::new);
  }

  /** Every case, by a route that gives back exactly what a direct call does. */
  static Stream<DynamicTest> calls(Function<Toolset, Route> open) {
    return calls(open, /* inAPrompt= */ false);
  }

  private static Stream<DynamicTest> calls(Function<Toolset, Route> open, boolean inAPrompt) {
    Bank bank = new Bank();
    Route route = open.apply(BankToolset.of(bank));
    return DynamicTest.stream(
            CASES.stream(),
            one -> one.tool() + " " + one.arguments(),
            one -> {
              ToolResult direct = BankToolset.of(new Bank()).call(one.tool(), one.arguments());
              bank.ran.clear();

              String text = route.call(one.tool(), one.arguments());

              assertThat(direct.text()).contains(one.words());
              if (inAPrompt) {
                assertThat(text).containsSubsequence(direct.text().lines().toList());
              } else {
                assertThat(text).isEqualTo(direct.text());
              }
              assertThat(bank.ran).isEqualTo(one.runs() ? List.of(one.tool()) : List.of());
            })
        .onClose(route::close);
  }
}
