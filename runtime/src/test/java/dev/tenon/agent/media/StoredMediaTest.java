package dev.tenon.agent.media;

import static dev.tenon.agent.media.Studio.BACK;
import static dev.tenon.agent.media.Studio.FRONT;
import static dev.tenon.agent.media.Studio.SHOT;
import static dev.tenon.agent.media.Studio.given;
import static dev.tenon.agent.media.Studio.shownIn;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.Hold;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.TurnJson;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Journals and conversations keep each file once, and give it back. */
class StoredMediaTest {
  private final Studio studio = new Studio();
  private final List<String> turns = new ArrayList<>();
  private final ConversationStore asJson =
      new ConversationStore() {
        @Override
        public List<Message> load(String id) {
          return turns.stream().flatMap(turn -> TurnJson.read(turn).stream()).toList();
        }

        @Override
        public void append(String id, List<Message> turn) {
          turns.add(TurnJson.write(turn));
        }

        @Override
        public void delete(String id) {
          turns.clear();
        }
      };

  @Test
  void aResumedRunHasItsFilesAndWritesNoneAgain(@TempDir Path folder) {
    Journal journal = Journal.file(folder.resolve("run.jsonl"));
    Task task = Task.of("Publish").withMedia(SHOT, SHOT.withName("copy")).withLabel("media", "x");
    react(ScriptedModel.calling("photo", "{}").thenCalls("publish", given(FRONT)))
        .run(task.withConversation("c").withJournal(journal));
    assertThat(approve(journal).display()).contains("front.png");

    ScriptedModel later = ScriptedModel.calling("photo", "{}").thenSays("See " + SHOT);
    assertThatRun(react(later).resume(journal)).answered("See " + SHOT);

    assertThat(studio.taken).singleElement().extracting(Media::base64).isEqualTo(FRONT.base64());
    assertThat(shownIn(later.requests().get(0)))
        .containsExactly(SHOT, SHOT.withName("copy"), FRONT);
    assertThat(react(later).resume(journal).media()).containsExactly(SHOT);
    assertOnceIn(journal.read(), SHOT, FRONT);
  }

  @Test
  void aFileThatALoopMadeItselfOutlastsAPause() {
    Journal journal = Journal.inMemory();
    Agent agent =
        Agent.builder(
                ScriptedModel.saying("Good"),
                run -> {
                  run.ask(ChatRequest.of(Message.user("Good?").withMedia(BACK)));
                  return run.await(run.startCall(ToolCall.of("publish", given(BACK)))).text();
                })
            .tools(studio.tools())
            .build();
    agent.run(Task.of("Go").withJournal(journal));
    approve(journal);

    assertThatRun(agent.resume(journal)).answered("done");
    assertThat(studio.taken).containsExactly(BACK);
  }

  @Test
  void laterTurnsSeeAndUseEarlierFiles() {
    ScriptedModel model =
        ScriptedModel.calling("photo", "{}")
            .thenSays("Seen")
            .thenCalls("print", given(SHOT))
            .thenSays("Printed " + SHOT);
    Journal journal = Journal.inMemory();

    react(model).run(Task.of("").withMedia(SHOT).withConversation("c"));
    react(model).run(Task.of("Print it").withConversation("c").withJournal(journal));

    assertThat(shownIn(model.requests().get(3))).containsExactly(SHOT, FRONT);
    assertThat(studio.taken).containsExactly(SHOT);
    assertOnceIn(turns, SHOT, FRONT);
    assertOnceIn(journal.read(), SHOT, FRONT);
    assertThat(turns.get(0)).startsWith("{\"format\":2");
  }

  @Test
  void aFileThatWasTheAnswerCanBeUsedInTheNextTurn() {
    String draws = "{\"steps\":[{\"id\":\"E1\",\"tool\":\"draw\",\"input\":{}}]}";
    ReWooAgent.builder(ScriptedModel.saying(draws))
        .tools(studio.tools())
        .conversations(asJson)
        .build()
        .run(Task.of("Draw").withConversation("c"));
    ScriptedModel model = ScriptedModel.calling("print", given(BACK)).thenSays("ok");

    react(model).run(Task.of("Print it").withConversation("c"));

    assertThat(studio.taken).containsExactly(BACK);
    assertThat(shownIn(model.requests().get(0))).isEmpty();
  }

  @Test
  void aHistoryKeepsTheNewestFilesAndSaysWhichAreGone() {
    List<Message> history = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      history.addAll(List.of(Message.user("").withMedia(studio.large(i)), Message.assistant("ok")));
    }
    ScriptedModel model = ScriptedModel.saying("ok");

    react(model).run(Task.of("And?").withHistory(history));

    assertThat(shownIn(model.requests().get(0)))
        .containsExactly(history.get(2).media().get(0), history.get(4).media().get(0));
    assertThat(model.prompt(0)).containsOnlyOnce("too old to show");
  }

  @Test
  void anApproverMayChooseAnotherOfTheRunsFiles() {
    Journal journal = Journal.inMemory();
    react(ScriptedModel.calling("publish", given(SHOT)))
        .run(Task.of("Publish").withMedia(SHOT, BACK).withJournal(journal));
    SavedRun saved = SavedRun.read(journal);
    saved.approve(saved.waiting().get(0).id(), "Ada", given(BACK));

    assertThatRun(react(ScriptedModel.saying("ok")).resume(journal)).answered("ok");
    assertThat(studio.taken).containsExactly(BACK);
  }

  @Test
  void conversationsInMemoryLoseTheOldestFilesAndKeepTheirWords() {
    ConversationStore store = ConversationStore.inMemory();
    Media file = studio.large(1);
    for (int i = 0; i < 18; i++) {
      store.append("c" + i, List.of(Message.user("Read").withMedia(file)));
    }

    assertThat(store.load("c0").get(0).media()).isEmpty();
    assertThat(store.load("c0").get(0).text()).contains("Read", "too old to show");
    assertThat(store.load("c1").get(0).media()).containsExactly(file);
  }

  private Agent react(ChatModel model) {
    return ReActAgent.builder(model).tools(studio.tools()).conversations(asJson).build();
  }

  private static Hold approve(Journal journal) {
    SavedRun saved = SavedRun.read(journal);
    Hold hold = saved.waiting().get(0);
    saved.approve(hold.id(), "Ada");
    return hold;
  }

  private static void assertOnceIn(List<String> lines, Media... files) {
    for (Media file : files) {
      Pattern bytes = Pattern.compile(file.base64(), Pattern.LITERAL);
      assertThat(bytes.matcher(String.join("\n", lines)).results()).as("%s", file).hasSize(1);
    }
  }
}
