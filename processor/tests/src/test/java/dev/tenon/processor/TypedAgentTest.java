package dev.tenon.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.RunFailedException;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Interfaces with {@code @Prompt} methods, over an agent with a scripted model. */
class TypedAgentTest {
  @TempDir static Path folder;
  private static Build build;

  @BeforeAll
  static void compile() {
    build =
        new Build(folder)
            .source(
                "Desk",
                Case.IMPORTS
                    + """
                    interface Lookup<T> { @Prompt("Find {name}.") T find(String name); }
                    public interface Desk extends Lookup<Desk.Task> {
                      record Task(String title, @Max(5) int stars) {}
                      enum Answer { YES, NO }
                      @Prompt("Rate {{{task}}} on {day}, {n} times, as {mood}: 100% $L")
                      List<? extends Task> rate(Task task, LocalDate day, int n, @Param(name = "mood") Answer a);
                      @Prompt("Count {words}") int count(String... words);
                      @Prompt("Is it {what}?") Optional<Answer> decide(String what);
                      @Prompt("Say {text}") String say(String text, @Param(fromContext = true) UUID tenant);
                      @Prompt("Go") void go(dev.tenon.tool.ToolContext context);
                      @Prompt("Go") dev.tenon.agent.Outcome attempt();
                      default Object rateOne() { return rate(new Task("t", 1), LocalDate.EPOCH, 2, Answer.NO); }
                      @Override String toString();
                    }""")
            .succeed();
  }

  @Test
  void theTemplateIsFilledAndTheAnswerIsReadIntoItsType() throws Exception {
    ScriptedModel model = ScriptedModel.saying("[{\"title\":\"a\",\"stars\":\"4\"}]");

    assertThat(call(desk(model), "rateOne")).hasToString("[Task[title=a, stars=4]]");
    assertThat(model.prompt(0))
        .contains(
            "Rate {{\"title\":\"t\",\"stars\":1}} on 1970-01-01, 2 times, as NO: 100% $L",
            "\"maximum\":5");
  }

  @Test
  void anAnswerThatDoesNotFitGoesBackToTheModel() throws Exception {
    ScriptedModel model =
        ScriptedModel.saying("{\"title\":\"a\",\"stars\":9}", "{\"title\":\"a\",\"stars\":5}");

    assertThat(call(desk(model), "find", "a")).hasToString("Task[title=a, stars=5]");
    assertThat(model.prompt(1)).contains("stars: expected at most 5, but got 9.");
  }

  @Test
  void anAnswerThatNeverFitsIsThrownAndNeverReturned() {
    ScriptedModel model = ScriptedModel.answering(request -> Message.assistant("many"));

    assertThatThrownBy(() -> call(desk(model), "count", (Object) new String[] {"a"}))
        .cause()
        .isInstanceOf(RunFailedException.class);
  }

  @Test
  void scalarsOptionalsAndOutcomesAreAnswersToo() throws Exception {
    Object desk = desk(ScriptedModel.saying("2", "yes", "null", "fine", "fine"));

    assertThat(call(desk, "count", (Object) new String[] {"a", "b"})).isEqualTo(2);
    assertThat(call(desk, "decide", "so")).hasToString("Optional[YES]");
    assertThat(call(desk, "decide", "so")).isEqualTo(Optional.empty());
    assertThat(call(desk, "go", ToolContext.empty())).isNull();
    assertThat(((Outcome) call(desk, "attempt")).text()).isEqualTo("fine");
  }

  @Test
  void aContextParameterReachesTheToolsAndNotTheModel() throws Exception {
    UUID tenant = new UUID(0, 7);
    AtomicReference<UUID> seen = new AtomicReference<>();
    Toolset tools =
        Toolset.of(
            ToolSpec.builder("look").build(),
            (arguments, context) -> {
              seen.set(context.find(UUID.class).orElseThrow());
              return ToolResult.done();
            });
    ScriptedModel model = ScriptedModel.calling("look", "{}").thenSays("hello");
    Object desk =
        build
            .load("DeskAgent")
            .getMethod("of", Agent.class)
            .invoke(null, ReActAgent.builder(model).tools(tools).build());

    assertThat(call(desk, "say", "hi", tenant)).isEqualTo("hello");
    assertThat(seen).hasValue(tenant);
    assertThat(model.prompt(1)).doesNotContain(tenant.toString());
  }

  @Test
  void callsInOneConversationSeeEachOther() throws Exception {
    ScriptedModel model = ScriptedModel.saying("first answer", "second answer");
    Object desk =
        build
            .load("DeskAgent")
            .getMethod("of", Agent.class, String.class)
            .invoke(null, ReActAgent.builder(model).build(), "c1");

    call(desk, "say", "one", new UUID(0, 0));
    call(desk, "say", "two", new UUID(0, 0));

    assertThat(model.prompt(1)).contains("Say one", "first answer", "Say two");
  }

  private static Object desk(ScriptedModel model) throws Exception {
    return build
        .load("DeskAgent")
        .getMethod("of", Agent.class)
        .invoke(null, ReActAgent.builder(model).build());
  }

  private static Object call(Object desk, String name, Object... arguments) throws Exception {
    return Arrays.stream(desk.getClass().getMethods())
        .filter(method -> method.getName().equals(name))
        .findFirst()
        .orElseThrow()
        .invoke(desk, arguments);
  }
}
