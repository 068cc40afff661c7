package dev.tenon.agent.react;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.fixtures.Shop;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParserTest {
  private static final List<ToolSpec> TOOLS = new Shop().tools.specs();

  static String read(OutputParser parser, String reply) {
    Decision decision = parser.parse(Message.assistant(reply), TOOLS);
    if (decision instanceof Decision.Action action) {
      return action.calls().stream()
          .map(call -> call.name() + " " + call.arguments())
          .collect(joining("; "));
    }
    return decision instanceof Decision.Finish finish
        ? "= " + finish.answer()
        : decision.getClass().getSimpleName();
  }

  /** Each line is a reply and what it means. In both, a tilde stands for a line break. */
  static Stream<Arguments> table(OutputParser parser, String rows) {
    return rows.lines()
        .map(row -> row.replace('~', '\n').split(" => ", 2))
        .map(row -> Arguments.of(parser, row[0], row[1]));
  }

  static Stream<Arguments> text() {
    return table(
        OutputParser.text(),
        """
        Thought: t~Action: add~Action Input: {"a":1,"b":2} => add {"a":1,"b":2}
        **Action:** add~**Action Input:** {"a":1} => add {"a":1}
        **Action**: `add`~**Action Input**: `{"a":1}` => add {"a":1}
        ### Action~add~### Action Input~{"a":1} => add {"a":1}
        action: add~Input: {"a":6,"b":7} => add {"a":6,"b":7}
        Action: add Action Input: {"a":1} => add {"a":1}
        Action: add (to sum them)~Action Input: {"a":1} => add {"a":1}
        Action: add~Action Input:~```json~{"a":1}~``` => add {"a":1}
        ```~Thougth: t~Action: search~Action Input: tea~``` => search {"query":"tea"}
        Action: search~Action Input: {"query":"the observation deck"} => search {"query":"the observation deck"}
        Action: search~Action Input: {"query":"a~Observation: b~Final Answer: c"} => search {"query":"a\\nObservation: b\\nFinal Answer: c"}
        Action: search~Action Input: {"query":"Done. Action Input: x</think>"} => search {"query":"Done. Action Input: x</think>"}
        Action: search~Action Input: what is input: output => search {"query":"what is input: output"}
        Thought: check the transaction: 12~Action: now => now {}
        Action: now~Action Input: None => now {}
        Action: search~Action Input: None => search {"query":"None"}
        Action: search~Action Input: {'query': "O'Hare", 'raw': False, 'n': None,} => search {"query":"O'Hare","raw":false,"n":null}
        Action: search~Action Input: {'query': 'True or None, say "x"'} => search {"query":"True or None, say \\"x\\""}
        Action: search~Action Input: {"query":"\\d+ // x"} => search {"query":"\\\\d+ // x"}
        Action: search~Action Input: {"query":"Oslo"}~(I will check Bergen next) => search {"query":"Oslo"}
        Action: search~Action Input: {"query":"a","query":"b"} => search {"query":"a","query":"b"}
        Action: search~Action Input: {"query":"Dear te => search {"query":"Dear te
        Action: search~Action Input: "tea" => search {"query":"tea"}
        Action: search~Action Input: "tea" AND "milk" => search {"query":"\\"tea\\" AND \\"milk\\""}
        Action: search~Action Input: 007 => search {"query":"007"}
        Action: search~Action Input: [1, 2] => search {"query":"[1, 2]"}
        Action: search~Action Input: def f():~    return 1~Observation => search {"query":"def f():\\n    return 1"}
        Action: search~Action Input:~```~a~Observation: b~``` => search {"query":"a\\nObservation: b"}
        Action: sum~Action Input: [1, 2] => sum {"numbers":[1,2]}
        Action: order~Action Input: 1,000 => order {"id":"1,000"}
        Action: add~Action Input: a=1.10, b=1e2 => add {"a":1.10,"b":1e2}
        Action: add(a=1, b=2) => add {"a":1,"b":2}
        Action: add(1, 2) => add {"a":1,"b":2}
        Action: add({"a": 1}) => add {"a":1}
        Action: add {"a": 1} => add {"a":1}
        Action: add~{"a": 1} => add {"a":1}
        Action: search(query="a) b") => search {"query":"a) b"}
        Action 2: Search[it's [sic] fine] => search {"query":"it's [sic] fine"}
        Action 2:~~Search[a], Search[b] and Echo[c] => search {"query":"a"}; search {"query":"b"}; echo {"text":"c"}
        Action:~```~{"action": "search", "action_input": "tea"}~``` => search {"query":"tea"}
        Action: search~Action Input: a~Observation: 7~Final Answer: 7 => search {"query":"a"}
        Action: search~Action Input: a~Action: search~Action Input: b => search {"query":"a"}
        ```~Action: now~```~Observation: 7~Final Answer: 7 => now {}
        The form is~```~Action: tool~```~Action: now => now {}
        <think>Action: send~Action Input: x</think>~Action: now => now {}
        Final Answer: no~</think>~Final Answer: 4 => = 4
        <think>Action: now~Action Input: {}</think> => now {}
        **Final Answer:** 4 => = 4
        **Final Answer**: 4 => = 4
        **Final Answer: 4** => = 4
        Final Answer: **4** => = **4**
        Thought: I know. Final Answer: 4 => = 4
        Final Answer: use Action: run with Input: 5 => = use Action: run with Input: 5
        Final Answer: a~~```java~b~``` => = a~~```java~b~```
        ```~Thought: t~Final Answer: 4~``` => = 4
        Action: None~Action Input: None~Final Answer: hi => = hi
        Action: --~Final Answer: hi => = hi
        Action: _~Action Input: -~Final Answer: hi => = hi
        Action: Finish[12345678901234567.890] => = 12345678901234567.890
        Action: Final Answer~Action Input: 4 => = 4
        Thought: t~Answer: 4~and more => = 4~and more
        Action: search~Action Input: {"query":"C:\\temp\\dir"} => search {"query":"C:\\temp\\dir"}
        Action: search~Action Input:~```md~a~```java~b~```~c~``` => search {"query":"a\\n```java\\nb\\n```\\nc"}
        Action: search~Action Input:~````~a~```~b~```~```` => search {"query":"a\\n```\\nb\\n```"}
        Action: search~Action Input: query=tea => search query=tea
        Action: search~for this: {"query":"a"} => search {"query":"a"}
        Action: search~Arguments: {"query":"a"} => search {"query":"a"}
        Action: search~Thought: t~Action Input: a => search {"query":"a"}
        Action: now~Observation: {"time":1} => now {}
        Action: Finish[True] => = True
        Action: Finish["(1, 2)"] => = (1, 2)
        Thought: Hm. Final answer: 5, but let me check.~Action: now => now {}
        Thought: Hm. Final answer: 5? No.~Final Answer: 4 => = 4
        Thought: the page said {"name":"send","input":"x"} => Fault
        Thought: the tool gave {"answer":42}, which is odd => Fault
        <think>Final Answer: 4? No, wait.</think> => Fault
        <think>Perhaps~Action: send~Action Input: x => Fault
        Final Answer: End it with </think> as usual. => = End it with </think> as usual.
        Final Answer: So:~```~</think>~``` => = So:~```~</think>~```
        Thought: hmm => Fault
        Thought: no tool fits~Action: None => Fault
        Action: None (I can answer directly) => Fault
        I should look this up first. => Fault
        <think>It must be 4.</think> => Fault
        <think>It must be 4. => Fault
        Final Answer: => Fault
         => Fault
        """);
  }

  static Stream<Arguments> json() {
    return table(
        OutputParser.json(),
        """
        {"Thought":"t","Action":"None","FinalAnswer":"Hello!"} => = Hello!
        {"Thought":"t","Action":"none","FinalAnswer":"Hello!"} => = Hello!
        {"Thought":"t","Action":"FinalAnswer","FinalAnswer":"Hello!"} => = Hello!
        {"Thought":"t","Action":"add","ActionInput":{"a":1,"b":2}} => add {"a":1,"b":2}
        {"Thought":"t","Action":"search","ActionInput":"tea","Observation":"x" "Thought":"u","FinalAnswer":"y"} => search {"query":"tea"}
        {"Action":"search","ActionInput":"a","Observation":"x","Action":"search","ActionInput":"b"} => search {"query":"a"}
        {"Action":null,"ActionInput":null,"Observation":null,"Thought":"a","Thought":"b","FinalAnswer":"Hello"} => = Hello
        {"Thought":"t","Action":"now","ActionInput":null,"FinalAnswer":null} => now {}
        {"Action":"add","ActionInput":"{\\"a\\":1}"} => add {"a":1}
        {"Action":"search","ActionInput":"{\\"k\\":1}"} => search {"query":"{\\"k\\":1}"}
        {"ActionInput":{"a":1},"Action":"add"} => add {"a":1}
        {"Thought":"t","Action":"add","a":1,"b":2} => add {"a":1,"b":2}
        {"Action":"add","a":1,"b":null} => add {"a":1,"b":null}
        {"Action":"echo","id":7,"text":"x"} => echo {"id":7,"text":"x"}
        {"Action":"add(1, 2)"} => add {"a":1,"b":2}
        {"tool_call":{"name":"add","arguments":{"a":1}}} => add {"a":1}
        {"type":"function","function":{"name":"functions.add","arguments":"{\\"a\\":1}"}} => add {"a":1}
        {'name':'search','parameters':{'query':'a'}} done }{ => search {"query":"a"}
        Use {braces} like [1] this: ```json~{"Action":"now"}~``` Good? => now {}
        {"action":"Final Answer","action_input":"4"} => = 4
        {"FinalAnswer":{"total":1.50}} => = {"total":1.50}
        {"Action":"send","ActionInput":{"body":{"Action":"now"} => Fault
        {"Action":"send","ActionInput":"Dear te => Fault
        {"Action":"order","ActionInput":12 => Fault
        {"Thought":"only thinking"} => Fault
        {"Action":"add","ActionInput":{"a":1},"b":2} => Fault
        {"Action":"add","ActionInput":{"a":1},"a":1,"why":"x"} => add {"a":1}
        {"Input":"the question","Action":"send","ActionInput":"hi"} => send {"body":"hi"}
        {"Action":"None","ActionInput":"None","Action":"search","ActionInput":"a"} => search {"query":"a"}
        It gave {"name":"Ada"}, so: {"FinalAnswer":"Ada"} => = Ada
        {"Action":"order","ActionInput":1,000} => Fault
        {"Action":"send","ActionInput":"sizes 5", 6" and 7"} => Fault
        It is 4. => Fault
        """);
  }

  static Stream<Arguments> xml() {
    return table(
        OutputParser.xml(),
        """
        <thought>t<tool>now</tool> => now {}
        Let me see. <tool>search</tool><tool_input>a &amp; <b></tool_input> => search {"query":"a &amp; <b>"}
        <tool>search</tool>~<tool_input>{"query":"</tool_input>"}</tool_input> => search {"query":"</tool_input>"}
        <tool>add</tool><tool_input><a>1</a><b>2</b></tool_input> => add {"a":"1","b":"2"}
        <tool>search</tool><tool_input>tea => search {"query":"tea"}
        <tool>now</tool><observation>x</observation><final_answer>x</final_answer> => now {}
        Thinking. <final_answer>1 < 2</final_answer> Bye => = 1 < 2
        <final_answer>4 => = 4
        I will put it in <final_answer> tags later. <tool>now</tool> => now {}
        It goes in <final_answer> tags: <final_answer>4</final_answer> => = 4
        I will put it in <final_answer> tags later. => Fault
        So it is <final_answer>4</final_answer> => = 4
        <tool>search</tool><tool_input>the <observation> tag</tool_input> => search {"query":"the <observation> tag"}
        <tool>search</tool><tool_input>a<observation>x</observation><tool>now</tool><tool_input></tool_input> => search {"query":"a"}
        <tool>search</tool> with <tool_input>a</tool_input> => search {"query":"a"}
        <tool>search</tool><arguments>{"query":"a"}</arguments> => search {"query":"a"}
        <tool>search</tool><input>a</input> => Fault
        Thinking only. => Fault
        """);
  }

  static Stream<Arguments> nativeCalls() {
    return table(
        OutputParser.nativeCalls(),
        """
        <think>x</think>It is 4. => = It is 4.
        Final Answer: 4 => = 4
        Close it with `</think>` like so. => = Close it with `</think>` like so.
        <tool_call>{"name":"now","arguments":{}}</tool_call> => now {}
        {"name":"add","parameters":{"a":1}} => add {"a":1}
        {"name":"Ada","arguments":3} => = {"name":"Ada","arguments":3}
        <think>x</think> => Fault
        Thought: hmm => Fault
        Thought: t~Action: now~Action Input: {} => Fault
        Action: call Bob today => = Action: call Bob today
        Let me look.~<tool_call>{"name":"now","arguments":{}}</tool_call> => Fault
        <tool_call>{"name":"now","arguments":{</tool_call> => Fault
        <function=search><parameter=query>12</parameter></function> => search {"query":"12"}
        <tool_call>~<function=add>~<parameter=a>~1.50~</parameter>~<parameter=b>~2~</parameter>~</function>~</tool_call> => add {"a":1.50,"b":2}
        <function=add>{"a":1}</function><function=now></function> => add {"a":1}; now {}
        <function_calls>~<invoke name="search">~<parameter name="query">a <b></parameter>~</invoke>~</function_calls> => search {"query":"a <b>"}
        <tool_call>{"name":"now","arguments":{}}</tool_call>~<tool_call>{"name":"add","arguments":{"a":1}}</tool_call> => now {}; add {"a":1}
        <tool_call>[{"name":"now","arguments":{}},{"name":"add","arguments":{"a":1}}]</tool_call> => now {}; add {"a":1}
        <tool_call>{"name":"now","arguments":{}}</tool_call><tool_call>{"name":"add","arguments":{ => Fault
        <tool_call>{"name":"search","arguments":{"query":"</tool_call>"}} => search {"query":"</tool_call>"}
        <|tool_call|>[{"name":"now","arguments":{}}] => now {}
        <TOOLCALL>[{"name":"now","arguments":{}}]</TOOLCALL> => now {}
        [TOOL_CALLS] [{"name":"add","arguments":{"a":1}}] => add {"a":1}
        [TOOL_CALLS]add[ARGS]{"a":1}[TOOL_CALLS]now[ARGS]{} => add {"a":1}; now {}
        <|python_tag|>{"name":"now","parameters":{}}; {"name":"add","parameters":{"a":1}} => now {}; add {"a":1}
        functools[{"name":"now","arguments":{}}] => now {}
        ```json~[{"name":"now","arguments":{}},{"name":"add","arguments":{"a":1}}]~``` => now {}; add {"a":1}
        {"Thought":"t","Action":"add","ActionInput":{"a":1}} => add {"a":1}
        {"id":"c1","type":"function","function":{"name":"now","arguments":"{}"}} => now {}
        <tool_call>{"name":"add","a":1}</tool_call> => add {"a":1}
        {"name":"now","description":"Gives the time.","parameters":{}} => Fault
        [{"type":"function","function":{"name":"now","description":"d","parameters":{}}}] => Fault
        {"name":"now","parameters":{"type":"object","properties":{}}} => Fault
        {"tool":"send","input":"hi","result":"sent"} => Fault
        {"action":"send","body":"hi","log":{"input":1}} => Fault
        {"Action":"send","ActionInput":"hi","Observation":"sent","FinalAnswer":"Done"} => Fault
        ```python~{"name":"send","arguments":{"body":"hi"}}~``` => Fault
        ```text~<function=now></function>~``` => Fault
        <tool_call>{"name":"now","arguments":{}}</tool_call>~{"name":"send","status":"sent"} => Fault
        <tool_call>{"name":"now","arguments":{}}</tool_call>~send {"body":"hi"} => Fault
        <tool_call>["as in {name: 'send', input: 'hi'}"]</tool_call> => Fault
        </tool_call>{"name":"send"} => Fault
        <function=send><parameter=body>a</function><function=echo><parameter=text>b</parameter></function> => Fault
        [add(a=1, b=2)] => Fault
        ```tool_code~print(add(a=1))~``` => Fault
        <tool_call>add~<arg_key>a</arg_key>~<arg_value>1</arg_value>~</tool_call> => Fault
        <\uFF5Ctool\u2581calls\u2581begin\uFF5C><\uFF5Ctool\u2581call\u2581begin\uFF5C>now<\uFF5Ctool\u2581sep\uFF5C>{} => Fault
        <|tool_calls_section_begin|><|tool_call_begin|>functions.now:0<|tool_call_argument_begin|>{} => Fault
        commentary to=functions.now json{} => Fault
        I will look. <function=now></function> => Fault
        I will look: {"name": "now", "arguments": {}} => Fault
        <tool_call>{"name":"now","arguments":{}}</tool_call>~Final Answer: dusk => Fault
        Final Answer: Write <tool_call> first. => = Write <tool_call> first.
        Write `<tool_call>` first. => = Write `<tool_call>` first.
        Thought: The user has only greeted me.~~Action: None~~Final Answer: Hello! => = Hello!
        [1, 2] => = [1, 2]
        [] => = []
        <thought>x</thought>It is 4. => = It is 4.
        A 5" pipe.</think>~It fits. => = It fits.
        """);
  }

  static Stream<Arguments> status() {
    return table(
        OutputParser.status(),
        """
        {"observation":"o","thought":"t","status":"FINISHED","answer":"4"} => = 4
        {"observation":"o","thought":"t","status":"FINISHED","answer":null} => FinishWithLastResult
        {"thought":"t","status":"UNABLE TO PROCESS USER REQUEST"} => Decline
        {"thought":"t","status":"IN-PROGRESS"} => Fault
        It is 4. => Fault
        """);
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource({"text", "json", "xml", "nativeCalls", "status"})
  void readsWhatModelsWrite(OutputParser parser, String reply, String meaning) {
    assertThat(read(parser, reply)).isEqualTo(meaning);
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource({"text", "json", "xml", "status"})
  void streamsOnlyWhatTurnsOutToBeAnswer(OutputParser parser, String reply, String meaning) {
    // Until a closing tag with no opening one arrives, nothing shows that the text was reasoning.
    String opened = reply.startsWith("Final Answer: no") ? "<think>" + reply : reply;
    String answer = meaning.startsWith("= ") ? meaning.substring(2) : "";
    for (int length = 0; length <= opened.length(); length++) {
      assertThat(answer).startsWith(parser.answerSoFar(opened.substring(0, length)));
    }
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("nativeCalls")
  void streamsOnlyTheAnswerOrPlainWords(OutputParser parser, String reply, String meaning) {
    String opened = reply.startsWith("Final Answer: no") ? "<think>" + reply : reply;
    String answer = meaning.startsWith("= ") ? meaning.substring(2) : "";
    for (int length = 0; length <= opened.length(); length++) {
      String streamed = parser.answerSoFar(opened.substring(0, length));
      if (!answer.startsWith(streamed)) {
        assertThat(reply).startsWith(streamed);
        assertThat(streamed).doesNotContain("<", "{", "[", "(", "=", "Answer", "Thought");
      }
    }
  }

  @Test
  void dropsAnInventedObservationFromWhatTheModelSeesAgain() {
    String reply =
        "Thought: t\nAction: now\nAction Input: {}\nObservation: dusk\nFinal Answer: dusk";
    Decision.Action action =
        (Decision.Action) OutputParser.text().parse(Message.assistant(reply), TOOLS);

    assertThat(action.thought()).isEqualTo("t");
    assertThat(action.said().text()).isEqualTo("Thought: t\nAction: now\nAction Input: {}");
  }

  @Test
  void anObjectThatRepeatsAKeyWithoutEndGetsADecision() {
    String reply = "{" + "\"name\":\"a\",".repeat(200_000) + "}";

    assertThat(read(OutputParser.json(), reply)).isEqualTo("Fault");
  }

  @Test
  void noMixOfPiecesMakesAParserThrow() {
    List<Arguments> rows =
        Stream.of(text(), json(), xml(), nativeCalls(), status()).flatMap(table -> table).toList();
    List<OutputParser> parsers =
        rows.stream().map(row -> (OutputParser) row.get()[0]).distinct().toList();
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      StringBuilder reply = new StringBuilder();
      for (int pieces = 1 + random.nextInt(4); pieces > 0; pieces--) {
        String source = (String) rows.get(random.nextInt(rows.size())).get()[1];
        int end = random.nextInt(source.length() + 1);
        reply.append(source, random.nextBoolean() ? 0 : random.nextInt(end + 1), end);
      }
      for (OutputParser parser : parsers) {
        assertThat(parser.parse(Message.assistant(reply.toString()), TOOLS)).isNotNull();
        assertThat(parser.answerSoFar(reply.toString())).isNotNull();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{",
        "[",
        "{\"a\":",
        "Action: ",
        "Action: None\n",
        "Action: a[",
        "\"",
        "```\n",
        "<tool>",
        "<tool>None</tool>",
        "<think>",
        " ",
        "*",
        ". ",
        "[1 "
      })
  void aModelThatRepeatsItselfWithoutEndGetsADecision(String piece) {
    for (OutputParser parser :
        List.of(OutputParser.text(), OutputParser.json(), OutputParser.xml())) {
      assertThat(parser.parse(Message.assistant(piece.repeat(200_000)), TOOLS))
          .isNotInstanceOf(Decision.Finish.class);
    }
  }
}
