package dev.tenon.tests.peers;

import static dev.tenon.tests.peers.ScriptedApi.Turn.says;

import dev.langchain4j.service.AiServices;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.langchain4j.LangChain4jTools;
import dev.tenon.model.Message;
import dev.tenon.springai.SpringAiTools;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tests.peers.ScriptedApi.Turn;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.Toolset;
import java.util.List;
import org.springframework.ai.chat.client.ChatClient;

/** A way for a model, or a client, to reach a toolset. Each is opened once, for all the calls. */
interface Route extends AutoCloseable {
  /** Makes one call, and gives the text that comes back to whoever asked for it. */
  String call(String tool, String arguments) throws Exception;

  @Override
  default void close() {}

  static Route reAct(Toolset tools) {
    return (tool, arguments) -> {
      ScriptedModel model = ScriptedModel.calling(tool, arguments).thenSays("Done");
      ReActAgent.builder(model).tools(tools).build().run("Go").text();
      return lastOf(model.requests().get(1).messages()).text();
    };
  }

  /** A plan that is refused goes back to the planner, and one that runs to the solver. */
  static Route reWoo(Toolset tools) {
    return (tool, arguments) -> {
      String plan =
          "{\"steps\":[{\"id\":\"E1\",\"plan\":\"Call\",\"tool\":\"%s\",\"input\":%s}]}"
              .formatted(tool, arguments);
      ScriptedModel model = ScriptedModel.saying(plan, "{\"steps\":[]}", "Done");
      ReWooAgent.builder(model).tools(tools).onToolError(OnToolError.PASS_ON).build().run("Go");
      return lastOf(model.requests().get(1).messages()).text();
    };
  }

  static Route router(Toolset tools) {
    return (tool, arguments) -> {
      ScriptedModel model =
          ScriptedModel.saying("{\"branch\":\"bank\"}").thenCalls(tool, arguments).thenSays("Done");
      RouterAgent.builder(model)
          .branch(ReActAgent.builder(model).name("shop").description("Sells.").build())
          .branch(ReActAgent.builder(model).name("bank").description("Banks.").tools(tools).build())
          .build()
          .run("Go")
          .text();
      return lastOf(model.requests().get(2).messages()).text();
    };
  }

  static Route langChain4j(Toolset tools) {
    ScriptedApi server = new ScriptedApi(Api.OPENAI);
    Assistant assistant =
        AiServices.builder(Assistant.class)
            .chatModel(Clients.langChain4j(server))
            .toolProvider(LangChain4jTools.of(tools))
            .build();
    return new OverHttp(server, () -> assistant.chat("Go"));
  }

  static Route springAi(Toolset tools) {
    ScriptedApi server = new ScriptedApi(Api.OPENAI);
    ChatClient client = ChatClient.create(Clients.springAi(server));
    return new OverHttp(
        server, () -> client.prompt("Go").tools(SpringAiTools.of(tools)).call().content());
  }

  private static Message lastOf(List<Message> messages) {
    return messages.get(messages.size() - 1);
  }

  interface Assistant {
    String chat(String message);
  }

  /** A peer's own loop, over its real client and a scripted server. */
  record OverHttp(ScriptedApi server, Runnable ask) implements Route {
    @Override
    public String call(String tool, String arguments) {
      ToolCall call = ToolCall.of("call_0", tool, arguments);
      server.plays(new Turn("", List.of(call), ScriptedApi.Ending.WHOLE), says("Done"));
      ask.run();
      return server.toolResults().get(0);
    }

    @Override
    public void close() {
      server.close();
    }
  }
}
