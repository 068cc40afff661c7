package dev.tenon.spring;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;

final class Fixtures {
  static final ApplicationContextRunner APPLICATION =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(TenonAutoConfiguration.class));

  private Fixtures() {}

  static ScriptedModel calling(String tool, String arguments) {
    return ScriptedModel.calling(tool, arguments).thenSays("ok");
  }

  /** The result of a call that a scripted model makes, in an agent that knows nothing of Spring. */
  static ToolResult call(Toolset tools, String tool, String arguments) {
    return resultOf(ReActAgent.builder(calling(tool, arguments)).tools(tools).build());
  }

  static ToolResult resultOf(Agent agent) {
    return agent.run("Go").events(Event.ToolEnded.class).get(0).result();
  }

  static void logIn(String user, String role) {
    SecurityContextHolder.getContext()
        .setAuthentication(new TestingAuthenticationToken(user, "", "ROLE_" + role));
  }
}
