package dev.tenon.provider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Json;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However a stream cuts up its calls, each call that the model meant comes once. */
class StreamedCallsTest {
  @AutoClose private final Stub stub = new Stub();

  private String callsIn(String model, List<String> events) {
    stub.send(Stub.events(events.toArray(String[]::new)));
    ChatRequest request = ChatRequest.of(Message.user("Pay"));
    return String.join(
        " ",
        stub.model(model).chat(request, Stub.into(new ArrayList<>())).message().toolCalls().stream()
            .map(call -> call.name() + call.arguments().replace("\"", ""))
            .toList());
  }

  /** A piece is its index, id, name and arguments, with a dash for what it lacks. */
  private static String chunk(String pieces, boolean last) {
    List<String> calls = new ArrayList<>();
    for (String piece : pieces.split(" & ", -1)) {
      String[] part = piece.strip().split(" ", 4);
      calls.add(
          "{'index':%s,'id':%s,'function':{'name':%s,'arguments':%s}}"
              .formatted(
                  part[0].replace("-", "null"), value(part[1]), value(part[2]), value(part[3])));
    }
    return "{'choices':[{'delta':{'tool_calls':%s},'finish_reason':%s}]}"
        .formatted(calls, last ? "'tool_calls'" : "null");
  }

  private static String value(String text) {
    return text.equals("-") ? "null" : "'" + text + "'";
  }

  private String chat(String script) {
    String[] chunks = script.split(";", -1);
    List<String> events = new ArrayList<>();
    for (int i = 0; i < chunks.length; i++) {
      events.add(chunk(chunks[i], i == chunks.length - 1));
    }
    return callsIn("compatible:m", events);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          said again          | 0 x pay {`n`:; 0 - - 1}; 0 x pay {`n`:1}                  | pay{n:1}
          again, respaced     | 0 x pay {`n`:1,`m`:2}; 0 x pay {`m`: 2, `n`: 1}           | pay{n:1,m:2}
          again, unnamed      | 0 x pay {`n`:1}; 0 - - {`n`:1}                            | pay{n:1}
          again, new index    | 0 x pay {`n`:1}; 1 x pay {`n`:1}                          | pay{n:1}
          again, no id        | 0 - pay {`n`:; 0 - - 1}; 0 - pay {`n`:1}                  | pay{n:1}
          again, no marks     | - - pay {`n`:1}; - - pay {`n`:1}                          | pay{n:1}
          again, with an id   | 0 - pay {`n`:1}; 0 x pay {`n`:1}                          | pay{n:1}
          all again           | 0 x a {}; 0 y b {`n`:1}; 0 x a {} & 0 y b {`n`:1}         | a{} b{n:1}
          whole after a part  | 0 x pay {`n; 0 x pay {`n`:1}                              | pay{n:1}
          opens empty         | 0 x pay {}; 0 - - {`n`:; 0 - - 1}                         | pay{n:1}
          opens empty, named  | 0 x pay {}; 0 x pay {`n`:1}                               | pay{n:1}
          closes empty        | 0 x pay {`n`:1}; 0 x pay {}                               | pay{n:1}
          empty twice         | 0 x now {}; 0 x now {}                                    | now{}
          cumulative          | 0 x pay {; 0 - - {`n`:; 0 - - {`n`:{; 0 - - {`n`:{`n`:1}} | pay{n:{n:1}}
          empty, cumulative   | 0 x pay {}; 0 x pay {`n; 0 x pay {`n`:1}; 0 x pay {`n`:1} | pay{n:1}
          closed each time    | 0 x pay {`n`:1}; 0 x pay {`n`:12}; 0 x pay {`n`:12,`m`:3} | pay{n:12,m:3}
          a new id each time  | 0 x pay {`n`; 0 y pay :; 0 z pay 1}                       | pay{n:1}
          a new index each    | 0 x pay {`n`; 1 - - :; 2 x - 1}                           | pay{n:1}
          name in pieces      | 0 x pa -; 0 - y -; 0 - - {`n`:1}                          | pay{n:1}
          name last           | 0 x - {`n`:1}; 0 - pay -                                  | pay{n:1}
          inner object        | 0 x pay {`n`:; 0 x pay {`n`:1}; 0 x pay }                 | pay{n:{n:1}}
          broken stays broken | 0 x pay {`a`:; 0 - - {`n`:1}                              | pay{a:{n:1}
          whose is unknown    | 0 x pay {`n`:1}{`n`:12}                                   | pay{n:1}{n:12}
          twins by id         | 0 x pay {`n`:1}; 0 y pay {`n`:1}                          | pay{n:1} pay{n:1}
          twins by index      | 0 - pay {`n`:1}; 1 - pay {`n`:1}                          | pay{n:1} pay{n:1}
          twins in one chunk  | 0 - pay {`n`:1} & 0 - pay {`n`:1}                         | pay{n:1} pay{n:1}
          index 0, no ids     | 0 - pay {`n`:1}; 0 - pay -; 0 - - {`n`:12}                | pay{n:1} pay{n:12}
          index 0, in pieces  | 0 x pay -; 0 - - {`n`:1}; 0 y pay -; 0 - - {`n`:2}        | pay{n:1} pay{n:2}
          index 0, id first   | 0 x a {}; 0 y - -; 0 - b {`n`:2}                          | a{} b{n:2}
          index 0, woven      | 0 x a {`n`:; 0 y b {`n`:; 0 x - 1}; 0 y - 2}              | a{n:1} b{n:2}
          woven, one tool     | 0 x a {`n`:; 0 y a {`n`:; 0 x - 1}; 0 y - 2}              | a{n:1} a{n:2}
          one id for all      | 0 x pay {`n`:1}; 1 x pay {`n`:12}                         | pay{n:1} pay{n:12}
          one id and index    | 0 x pay {`n`:1}; 0 x pay {`n`:2}                          | pay{n:1} pay{n:2}
          """)
  void chatCompletions(String way, String chunks, String calls) {
    assertThat(chat(chunks)).as(way).isEqualTo(calls);
  }

  @Test
  void argumentsSurviveAnyCutsWhetherPiecesAreNewOrCumulative() {
    String arguments = "{`a`:{`a`:{}},`b`:[{`a`:`}{`},{}],`c`:10}";
    Random random = new Random(15);
    for (int round = 0; round < 40; round++) {
      boolean cumulative = round % 2 == 0;
      List<String> chunks = new ArrayList<>(List.of(round % 3 == 0 ? "0 x f {}" : "0 x f -"));
      for (int from = 0, to; from < arguments.length(); from = to) {
        to = Math.min(arguments.length(), from + 1 + random.nextInt(9));
        chunks.add("0 x f " + arguments.substring(cumulative ? 0 : from, to));
      }
      if (round % 5 < 2) {
        chunks.add("0 x f " + arguments);
      }
      assertThat(chat(String.join(";", chunks)))
          .as("%s", chunks)
          .isEqualTo("f" + arguments.replace("`", ""));
    }
  }

  @Test
  void anthropic() {
    String start =
        "{'type':'content_block_start','index':%d,"
            + "'content_block':{'type':'tool_use','id':'%s','name':'pay','input':%s}}";
    String delta = "{'type':'content_block_delta','index':%d,'delta':{'partial_json':'%s'}}";
    List<String> events =
        List.of(
            start.formatted(0, "x", "{}"),
            delta.formatted(0, "{}"),
            delta.formatted(0, "{`n`:1}"),
            start.formatted(0, "x", "{}"),
            start.formatted(1, "y", "{'n':1}"),
            delta.formatted(1, "{`n`:1}"),
            start.formatted(2, "z", "{}"),
            delta.formatted(2, "{`n"),
            delta.formatted(2, "{`n`:3}"),
            start.formatted(3, "x", "{'n':1}"),
            "{'type':'message_stop'}");

    assertThat(callsIn("anthropic:m", events)).isEqualTo("pay{n:1} pay{n:1} pay{n:3}");
  }

  @Test
  void responses() {
    String item = "{'type':'function_call','call_id':'%s','name':'pay','arguments':'%s'}";
    String done = "{'type':'response.output_item.done','output_index':%d,'item':" + item + "}";
    String end = "{'type':'response.completed','response':{'output':[%s]}}";
    List<String> events =
        List.of(
            done.formatted(0, "x", "{`n`:1}"),
            done.formatted(0, "x", "{`n`:1}"),
            done.formatted(1, "y", "{}{`n`:1}"),
            "{'type':'response.function_call_arguments.delta','output_index':2,'delta':'{`n`:3}'}",
            done.formatted(2, "z", ""),
            done.formatted(2, "z", ""),
            done.formatted(3, "x", "{`n`:1}"),
            end.formatted(item.formatted("x", "{`n`:1}")));
    List<String> onlyAtTheEnd =
        List.of(
            "{'type':'response.output_item.done','item':{'type':'reasoning'}}",
            end.formatted(item.formatted("x", "{`n`:1}")));

    assertThat(callsIn("openai-responses:m", events)).isEqualTo("pay{n:1} pay{n:1} pay{n:3}");
    assertThat(callsIn("openai-responses:m", onlyAtTheEnd)).isEqualTo("pay{n:1}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x 1; x 1      | pay{n:1}
          x -; x 1      | pay{n:1}
          - 1; - 1      | pay{n:1}
          x 1; y 1      | pay{n:1} pay{n:1}
          - 1; - 2      | pay{n:1} pay{n:2}
          - 1 & - 1     | pay{n:1} pay{n:1}
          x 1; y 2; x 1 | pay{n:1} pay{n:2}
          """)
  void gemini(String script, String calls) {
    String[] chunks = script.split("; ", -1);
    List<String> events = new ArrayList<>();
    for (int i = 0; i < chunks.length; i++) {
      List<String> parts =
          Stream.of(chunks[i].split(" & ", -1))
              .map(
                  call ->
                      "{'functionCall':{'id':%s,'name':'pay','args':%s}}"
                          .formatted(
                              value(call.substring(0, 1)),
                              call.endsWith("-") ? "{}" : "{'n':" + call.substring(2) + "}"))
              .toList();
      events.add(
          "{'candidates':[{'content':{'parts':%s},'finishReason':%s}]}"
              .formatted(parts, i == chunks.length - 1 ? Json.quote("STOP") : "null"));
    }

    assertThat(callsIn("gemini:m", events)).isEqualTo(calls);
  }
}
