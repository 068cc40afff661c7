package dev.tenon.samples.ownloop;

import dev.tenon.agent.Loop;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.PromptTemplate;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Run;
import dev.tenon.agent.ToolFormatter;
import dev.tenon.agent.react.Decision;
import dev.tenon.agent.react.OutputParser;
import dev.tenon.agent.react.StepFormatter;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import java.util.Map;
import java.util.function.Function;

/** The whole loop. Limits, safe tool errors and one trace come with the {@link Run}. */
record OwnLoop(Function<Run, ChatRequest> opening, OutputParser parser, StepFormatter steps)
    implements Loop {
  private static final PromptTemplate XML_PROMPT =
      PromptTemplate.of(
          """
          You can use these tools:
          {tools}
          Call one with <tool>name</tool><tool_input>input</tool_input>, and wait for its <observation>.
          When you know the answer, give it as <final_answer>answer</final_answer>.""");

  @Override
  public String answer(Run run) {
    ChatRequest request = opening.apply(run);
    while (true) {
      ChatReply reply = run.ask(request);
      Decision decision = parser.parse(reply.message(), run.tools());
      if (decision instanceof Decision.Finish finish) {
        return finish.answer();
      } else if (decision instanceof Decision.Action action) {
        request = request.followedBy(steps.format(action, run.callAll(action.calls())));
      } else if (decision instanceof Decision.Fault fault) {
        request = request.followedBy(Prompts.correction(reply.text(), fault.feedback()));
      } else {
        throw run.fail(Outcome.Status.DECLINED, "The model gave up.");
      }
    }
  }

  /** Tools are described in the prompt, and called in XML. */
  static OwnLoop inXml() {
    return new OwnLoop(
        run -> {
          String system =
              XML_PROMPT.render(Map.of("tools", ToolFormatter.xml().format(run.tools())));
          return ChatRequest.of(Message.system(system), Message.user(run.input()));
        },
        OutputParser.xml(),
        StepFormatter.xml());
  }

  /** Tools are given to the provider, and called natively. */
  static OwnLoop withNativeCalls() {
    return new OwnLoop(
        run -> ChatRequest.of(Message.user(run.input())).withTools(run.tools()),
        OutputParser.nativeCalls(),
        StepFormatter.nativeCalls());
  }
}
