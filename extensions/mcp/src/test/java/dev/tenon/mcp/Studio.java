package dev.tenon.mcp;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AskUser;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.annotations.Tool;
import dev.tenon.mcp.server.McpServerBuilder;
import dev.tenon.mcp.server.McpToolServer;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Media;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Served tools that give files, report and ask. */
public final class Studio {
  static final Media IMAGE = Media.of(new byte[] {1, 2, 3}, "image/png").withName("my chart.png");
  static final Media AUDIO = Media.of(new byte[] {4, 5}, "audio/wav");
  static final Media PDF = Media.of(new byte[] {6}, "application/pdf").withName("bill.pdf");

  final AtomicInteger bookings = new AtomicInteger();

  record Folder(String title, List<Media> files) {}

  public static void main(String[] arguments) {
    new Studio().server().serveStdio();
  }

  McpServerBuilder server() {
    Agent host = calling("host", AskUser.tool(), "ask_user", "{\"question\":\"Which day?\"}");
    return McpToolServer.builder().port(0).tools(StudioToolset.of(this)).agent(host);
  }

  /** A scripted agent that makes one call, and answers with its result. */
  static Agent calling(String name, Toolset tools, String tool, String arguments) {
    ScriptedModel model =
        ScriptedModel.answering(
            request -> {
              Message last = request.messages().get(request.messages().size() - 1);
              return last.role() == Message.Role.TOOL
                  ? Message.assistant(last.text())
                  : Message.assistant("", List.of(ToolCall.of("c1", tool, arguments)));
            });
    return ReActAgent.builder(model).name(name).description("Helps.").tools(tools).build();
  }

  @Tool("Draws.")
  Media draw() {
    return IMAGE;
  }

  @Tool("Gives a folder.")
  Folder folder() {
    return new Folder("All", List.of(IMAGE, AUDIO, PDF));
  }

  @Tool("Weighs a file.")
  int weigh(Media file) {
    return file.size();
  }

  @Tool("Counts.")
  void count(int to, ToolContext context) {
    context.progress("Starting");
    for (int i = 1; i <= to; i++) {
      context.progress(i, to, "rows");
    }
    context.progress(1, 2, "again");
  }

  @Tool("Books a room, and then asks for how many and in whose name.")
  String book(ToolContext context) {
    bookings.incrementAndGet();
    Answer guests =
        context.ask(
            Question.form(
                "How many?",
                "{\"type\":\"object\",\"properties\":{\"guests\":{\"type\":\"integer\"}}}"));
    return guests.isAccepted()
        ? guests.text() + " " + context.ask("Whose name?").text()
        : guests.kind().name();
  }
}
